"""Excused absences. A player's costs him no card; the whole table's makes deadlines step over it."""

from collections.abc import Sequence
from datetime import UTC, timedelta

from sqlalchemy import bindparam, delete, select

from conteur.game.cards import Debt
from conteur.game.commands import MoveDeadline, Spare
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.service.table import BY_MASTER, Table
from conteur.store.overrules import Absence
from conteur.store.tables import Mark

_ABSENCES = select(Absence).filter_by(game_id=bindparam("game")).order_by(Absence.begins_at, Absence.id)


def absences_of(table: Table) -> Sequence[Absence]:
    """Past ones too."""
    return table.session.scalars(_ABSENCES, {"game": table.game.id}).all()


def forget_absences(table: Table, seat: Seat) -> None:
    table.session.execute(delete(Absence).filter_by(game_id=table.game.id, seat=seat))


def has_turns(table: Table) -> bool:
    """If not, each deadline concerns a few players, and a player who is away is waited for."""
    return table.rules.deals_roles


def absent_from(table: Table, timer: Timer) -> set[Seat]:
    """Away at the deadline, or in the last hours before it, when he would have been reminded."""
    last_hours = timer.due - min(table.timing.remind_before, timer.length)
    return {
        each.seat
        for each in absences_of(table)
        if each.seat
        if (each.timer == timer.name if each.timer else each.begins_at <= timer.due and last_hours < each.ends_at)
    }


def owing(table: Table, timer: Timer) -> list[Debt]:
    absent = absent_from(table, timer) if has_turns(table) else set()
    return [debt for debt in table.rules.debts(table.state, timer) if debt.seat not in absent]


def spare_absent(table: Table, timer: Timer) -> None:
    """Only at the close: until then the deadline may move, or she may cancel."""
    if has_turns(table) and (seats := absent_from(table, timer) - set(timer.spared)):
        table.apply(Spare(timer.name, tuple(sorted(seats)), whole_turn=True), BY_MASTER)


def step_over_absences(table: Table) -> None:
    for absence in absences_of(table):
        if absence.timer or (absence.seat and has_turns(table)):
            continue
        # The latest first, so that none has to push the next one along.
        for timer in sorted(table.state.timers.values(), key=lambda timer: timer.due, reverse=True):
            if timer.running and (absence.seat is None or absence.seat in (timer.concerns or ())):
                _step_over(table, timer, absence)


def keep_deadline(table: Table, timer: Timer) -> None:
    """She chose it knowing of these absences."""
    for absence in absences_of(table):
        table.first_time(_key(absence, timer))
        table.first_time(f"{_key(absence, timer)}:{timer.due.isoformat()}")


def _step_over(table: Table, timer: Timer, absence: Absence) -> None:
    """The turn gains as many days as it loses, and so keeps its hour."""
    zone, opened_at = table.state.options.zone, timer.opened_at or timer.set_at
    if timer.due < absence.begins_at or absence.ends_at <= opened_at:
        return
    is_new = table.first_time(_key(absence, timer))
    is_kept = table.session.get(Mark, (table.game.id, f"{_key(absence, timer)}:{timer.due.isoformat()}"))
    if is_kept or not (is_new or timer.due < absence.ends_at):
        return
    lost_from = max(absence.begins_at, opened_at) if is_new else timer.due
    days: timedelta = absence.ends_at.astimezone(zone).date() - lost_from.astimezone(zone).date()
    table.apply(MoveDeadline(timer.name, (timer.due.astimezone(zone) + days).astimezone(UTC)))


def _key(absence: Absence, timer: Timer) -> str:
    return f"stepped:{absence.seat}:{absence.begins_at.isoformat()}:{absence.ends_at.isoformat()}:{timer.name}"
