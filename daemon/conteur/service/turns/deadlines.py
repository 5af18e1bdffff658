"""Closes a turn, once every channel has been read past its deadline. An outage may delay it, and costs no vote."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import func, or_, select

from conteur.game.commands import Expire, MoveDeadline
from conteur.game.timers import Timer, next_minute
from conteur.service import notices
from conteur.service.collect.sources import sources_of, time_down
from conteur.service.context import log
from conteur.service.modes.closing import may_close
from conteur.service.table import Table
from conteur.service.turns import hours
from conteur.service.turns.absences import spare_absent
from conteur.service.turns.deadline_marks import forced_key, review_key
from conteur.service.turns.doubts import question_cards
from conteur.store.tables import Incoming, Mark, Source

LAST_HOUR = timedelta(hours=1)


def close_if_due(table: Table) -> None:
    timer = table.state.next_timer()
    if timer is None or not timer.running or table.now <= (cutoff := table.cutoff(timer)):
        return
    sources = sources_of(table.session, table.context.config, table.game)
    awaited = [source for source in sources if source.read_at is None or source.read_at <= cutoff]
    if table.session.get(Mark, (table.game.id, forced_key(timer))):
        awaited = [source for source in awaited if source.failing_since is None]
    if awaited or _has_unread(table, cutoff):
        return
    if table.game.mode != "live" and not may_close(table, timer, review_key(timer)):
        return
    if table.first_time(review_key(timer)):
        if _lost_time(table, timer, sources) >= min(table.timing.outage_limit, timer.length):
            _extend(table, timer)
            return
        question_cards(table, timer, disrupted=table.now - cutoff >= table.timing.outage_limit)
    if any(question.holds == timer.name for question in table.open_questions()):
        if table.first_time(f"delayed:{timer.name}:{timer.due.isoformat()}"):
            table.tell(notices.Delayed(timer.turn))
        return
    spare_absent(table, table.state.timers[timer.name])
    table.apply(Expire(timer.name))
    log.info("%s: %s closed", table.game.name, timer.name)


def _has_unread(table: Table, cutoff: datetime) -> bool:
    unread = select(Incoming.id).where(
        Incoming.status == "pending",
        func.coalesce(Incoming.not_before, Incoming.sent_at) <= cutoff,
        or_(Incoming.game_id == table.game.id, Incoming.game_id.is_(None)),
    )
    return table.session.scalars(unread).first() is not None


def _lost_time(table: Table, timer: Timer, sources: Sequence[Source]) -> timedelta:
    return time_down(table.session, sources, max(timer.due - LAST_HOUR, timer.set_at), timer.due)


def _extend(table: Table, timer: Timer) -> None:
    start = hours.when_awake(table.now, table.state.options.zone, table.timing)
    due = next_minute(start + min(timer.length, table.timing.outage_extension))
    table.apply(MoveDeadline(timer.name, due))
    log.info("%s: %s is extended after an outage", table.game.name, timer.name)
