"""What is noted of a deadline while its turn is closing. A deadline that moves starts afresh."""

from conteur.game.timers import Timer


def review_key(timer: Timer) -> str:
    return f"reviewed:{timer.name}:{timer.due.isoformat()}"


def forced_key(timer: Timer) -> str:
    return f"forced:{timer.name}:{timer.due.isoformat()}"
