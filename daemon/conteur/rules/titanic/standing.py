"""Where a player stands: what he owes, and what he is told when he has lost track."""

from conteur.game.cards import Debt
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.game.voting import day_debts
from conteur.rules.titanic.events import Standing
from conteur.rules.titanic.orders import night_debts, open_actions
from conteur.rules.titanic.state import Ship


def standing(ship: Ship, seat: Seat) -> Standing:
    player, alive = ship.players[seat], seat in ship.alive
    vote = ship.ballot.first_votes().get(seat) if ship.is_day else None
    return Standing(
        to=seat,
        role=player.role,
        alive=alive,
        findings=tuple(player.findings),
        cards=tuple(ship.cards_of(seat)),
        order=ship.standing_order(seat),
        allowed=open_actions(ship, seat),
        vote=vote.target if vote else None,
        may_answer=ship.whisper is not None and ship.whisper.to == seat,
        deadlines=ship.deadlines(),
    )


def debts(ship: Ship, timer: Timer) -> list[Debt]:
    if timer.turn.kind == "tiebreak":
        return []
    return day_debts(ship, timer) if timer.turn.kind == "day" else night_debts(ship, timer)
