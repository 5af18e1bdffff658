"""Who may be reminded of what. It depends on public facts alone, so that a reminder's existence tells nothing."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.service.table import Table
from conteur.service.turns.absences import absent_from, has_turns
from conteur.store.contacts import Nudge

OPENING, VOTE, DEADLINE = "opening", "vote", "deadline"
STILL_NEWS = timedelta(hours=2)
"""For how long the opening of a turn is worth telling."""


def occasions(table: Table, closing: Sequence[Timer]) -> Iterator[tuple[str, Timer]]:
    """`closing` holds the timers whose reminder is due."""
    timer = table.state.next_timer()
    if table.game.paused_at:
        return
    if table.overview.turn and timer and timer.running and table.now < timer.set_at + (timer.due - timer.set_at) / 2:
        yield OPENING, timer
    for timer in closing:
        yield DEADLINE if timer.secret else VOTE, timer


def concerned(table: Table, kind: str, timer: Timer) -> list[Seat]:
    debtors = {debt.seat for debt in table.rules.debts(table.state, timer)} if kind == VOTE else None
    seats = (seat for seat in table.overview.alive if timer.concerns is None or seat in timer.concerns)
    absent = absent_from(table, timer) if has_turns(table) else set()
    return [seat for seat in seats if (debtors is None or seat in debtors) and seat not in absent]


def turn_name(table: Table) -> str:
    turn = table.overview.turn
    return turn.name if turn else ""


def is_covered(table: Table, kind: str, timer: Timer, earlier: Nudge) -> bool:
    if earlier.kind != kind:
        return False
    if kind == OPENING:
        return earlier.turn == turn_name(table)
    # One that gave a slightly earlier deadline will do.
    return earlier.timer == timer.name and timer.due - table.timing.remind_before <= earlier.due <= timer.due


def still_holds(table: Table, nudge: Nudge) -> bool:
    timer, holder = table.state.timers.get(nudge.timer), table.holder_for(nudge.member_id)
    if table.game.stage != "playing" or table.game.paused_at or timer is None or holder is None:
        return False
    is_current = timer.due == nudge.due and table.now < nudge.expires_at
    return is_current and holder.seat in concerned(table, nudge.kind, timer)
