"""What ends every turn: deaths, cards, scurvy, the Híbrido's change, and victory."""

from datetime import datetime

from conteur.game.cards import with_scurvy
from conteur.game.events import Event
from conteur.game.values import Turn
from conteur.rules.titanic.events import Aboard, Awakening, Epilogue, Transformed
from conteur.rules.titanic.records import Death
from conteur.rules.titanic.state import Ship

BLUE = ("sectaria", "hibrido", "asesino")


def aboard(ship: Ship) -> Aboard:
    return Aboard(ship.alive, tuple(ship.deaths), ship.shown_cards())


def bury_scurvy(ship: Ship) -> tuple[Death, ...]:
    return ship.bury(with_scurvy(ship.cards), "scurvy")


def find_winner(ship: Ship) -> str | None:
    roles = [ship.players[seat].role for seat in ship.alive]
    if not roles:
        return "nobody"
    if len(roles) == 1 and roles[0] in BLUE:
        return "blue"
    in_port = ship.turns_since_sectaria_died(ship.turn) == 0 and len(roles) == 2
    return "green" if in_port or not any(role in BLUE for role in roles) else None


def change_hibrido(ship: Ship, now: datetime) -> list[Event]:
    seat, turns = ship.holder("hibrido"), ship.turns_since_sectaria_died(ship.turn)
    if seat is None or seat not in ship.alive or turns is None:
        return []
    next_night = Turn("night", ship.round + 1)
    if turns > 0:
        ship.players[seat].role = "asesino"
        return [Transformed(seat, next_night)]
    ship.players[seat].role_since = now
    if ship.is_day:
        return [Awakening(seat, sits_out=next_night, first_kill=Turn("night", ship.round + 2))]
    return [Awakening(seat, sits_out=Turn("day", ship.round), first_kill=next_night)]


def end_game(ship: Ship) -> Epilogue:
    assert ship.winner is not None
    ship.phase = "over"
    ship.timers.clear()
    roles = tuple((seat, player.role) for seat, player in ship.players.items())
    return Epilogue(ship.winner, roles, aboard(ship), tuple(ship.nights), tuple(ship.days), tuple(ship.corrections))
