"""Warns in private, at a waking hour, whoever is about to earn a card or owes an order."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.service import notices
from conteur.service.contacts.nudges import advance_nudges
from conteur.service.table import Table
from conteur.service.turns import hours
from conteur.service.turns.absences import owing
from conteur.store.tables import Outgoing

TIME_TO_ACT = timedelta(minutes=30)


def reminder_time(table: Table, timer: Timer) -> datetime:
    zone, timing = table.state.options.zone, table.timing
    opened_at = timer.opened_at or timer.set_at
    planned = max(timer.due - timing.remind_before, opened_at + (timer.due - opened_at) / 2)
    planned = opened_at + timer.remind_after if timer.remind_after else planned
    morning = hours.when_awake(planned, zone, timing)
    if morning == planned or morning <= timer.due - TIME_TO_ACT:
        return morning
    evening = hours.evening_before(planned, zone, timing)
    return evening if evening > opened_at else planned


def send_reminders(table: Table) -> None:
    timers = table.state.timers.values()
    closing = [timer for timer in timers if not timer.awaits and reminder_time(table, timer) <= table.now < timer.due]
    for timer in closing:
        # A vote that costs no card is recalled only to those who asked for it.
        debts = [debt for debt in owing(table, timer) if debt.costs_a_card or timer.secret]
        rows = _reminders(table, timer)
        for row in rows:
            if row.status == "pending" and row.seat not in {debt.seat for debt in debts}:
                row.status = "dropped"
        # One that gave a slightly earlier deadline will do: a tie or a slow verdict calls for no second.
        since = timer.due - table.timing.remind_before
        warned = {row.seat for row in rows if row.status != "dropped" and _states(row, since, timer.due)}
        for debt in debts:
            if debt.seat not in warned:
                table.tell(notices.Reminder(debt.seat, timer.turn, timer.due, debt, timer.tentative))
    advance_nudges(table, closing)


def reminded_in_time(table: Table, timer: Timer) -> set[Seat | None]:
    opened_at = timer.opened_at or timer.set_at
    latest = timer.due - min(TIME_TO_ACT / 2, (timer.due - opened_at) / 10)
    return {
        row.seat
        for row in _reminders(table, timer)
        if row.sent_at and row.sent_at <= latest and _states(row, opened_at, timer.due)
    }


def _states(reminder: Outgoing, earliest: datetime, latest: datetime) -> bool:
    return reminder.expires_at is not None and earliest <= reminder.expires_at <= latest


def _reminders(table: Table, timer: Timer) -> Sequence[Outgoing]:
    """Those to the seats' present holders."""
    rows = select(Outgoing).where(
        Outgoing.game_id == table.game.id, Outgoing.label == notices.Reminder.__name__, Outgoing.timer == timer.name
    )
    present = {holder.member.remote_id for holder in table.game.seats if holder.member}
    present |= {table.game.master.remote_id} if table.game.master else set()
    present |= {holder.address for holder in table.game.seats if holder.address}
    return table.session.scalars(rows.where(Outgoing.recipient.in_(present))).all()
