"""The real daemon, stepped on one thread against a practice board, on a clock that jumps over the idle hours."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from email.message import EmailMessage
from typing import Protocol

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from conteur.boards.engines import open_board
from conteur.clock import FastClock
from conteur.mail.mailbox import MailAccount, Mailbox
from conteur.service.chapters.waiting import chapter_dates
from conteur.service.collect.sources import EAGER_POLL, SECOND, source_keys
from conteur.service.config import Config
from conteur.service.contacts.nudges import appointments
from conteur.service.contacts.outside import outside_workers
from conteur.service.context import ACTIVE_GAMES, Context
from conteur.service.deliver.outbox import UNSENT, is_for_courier
from conteur.service.process.daemon import Daemon
from conteur.service.process.workers import BoardWorker, MailWorker, Worker
from conteur.service.rooms.keeper import untended_rooms
from conteur.service.route.inbox import PENDING
from conteur.service.season.publishing import is_pending
from conteur.service.table import Table
from conteur.service.turns.questions import recall_time
from conteur.service.turns.reminders import reminder_time
from conteur.store.database import Database
from conteur.store.masters import CoMaster
from conteur.store.tables import Outgoing, Source

_UNSENT = select(Outgoing).where(Outgoing.status.in_(UNSENT), Outgoing.status != "draft")
_SOUGHT_MASTERS = select(CoMaster.id).filter_by(game_id=bindparam("game"), member_id=None)
_READING_RETRIES = select(Source.key, Source.retry_at)


class PostOffice(Protocol):
    @property
    def account(self) -> MailAccount: ...

    @property
    def sent(self) -> list[EmailMessage]: ...

    def deliver(self, raw: bytes) -> None: ...


class Rehearsal:
    def __init__(self, config: Config, clock: FastClock, password: str, post_office: PostOffice | None) -> None:
        self.clock = clock
        self.context = Context(config, Database(config.database, durable=False), clock)
        workers: list[Worker] = []
        for name, board in config.boards.items():
            workers.append(BoardWorker(self.context, name, open_board(board.engine, board.account(password), clock)))
        if post_office:
            workers.append(MailWorker(self.context, Mailbox(post_office.account, clock)))
        self.daemon = Daemon(self.context, [*workers, *outside_workers(self.context)])

    def close(self) -> None:
        self.context.database.close()

    def advance(self, limit: datetime) -> None:
        """One step, at the next moment when the daemon has something to do, or else at `limit`."""
        now = self.clock.now()
        self.clock.advance_to(max(min([limit, *self._appointments(now)]), now + SECOND))
        self.daemon.step()

    def run_until(self, moment: datetime) -> None:
        while self.clock.now() < moment:
            self.advance(moment)

    def has_more_to_say(self) -> bool:
        with self.context.database.transaction() as session:
            return bool(_sending_retries(session) or untended_rooms(session) or self._owes_xp(session))

    def _owes_xp(self, session: Session) -> bool:
        return any(is_pending(session, board) for board in self.context.config.boards)

    def _appointments(self, now: datetime) -> list[datetime]:
        soon = now + EAGER_POLL + SECOND
        with self.context.database.transaction() as session:
            moments = [max(retry_at or soon, soon) for retry_at in _sending_retries(session)]
            games = session.scalars(ACTIVE_GAMES).all()
            polled = {key for game in games for key in source_keys(self.context.config, game)}
            # A retry may have fallen due during the last step. Skipped, it would make an outage of the idle hours.
            retries = session.execute(_READING_RETRIES)
            moments += [at if at > now else soon for key, at in retries if at and (at > now or key in polled)]
            moments += [max(room.retry_at or soon, soon) for room in untended_rooms(session)]
            moments += [moment for moment in chapter_dates(self.context, session) if moment > now]
            if self._owes_xp(session):
                moments.append(soon)
            if session.scalars(PENDING).first():
                moments.append(now + self.context.config.timing.poll)
            for game in games:
                moments += [moment for moment in _dates(Table(self.context, session, game)) if moment and moment > now]
        return moments


def _sending_retries(session: Session) -> list[datetime | None]:
    """What waits for the game master to paste it is not the daemon's to do."""
    rows = session.scalars(_UNSENT)
    return [row.retry_at for row in rows if is_for_courier(row) or (row.game and row.game.mode == "shadow")]


def _dates(table: Table) -> Iterator[datetime | None]:
    questions, poll = table.open_questions(), table.timing.poll
    yield from (question.default_at or recall_time(table, question) for question in questions)
    if table.game.stage == "preparing" or any(holder.wanted and not holder.problem for holder in table.game.seats):
        yield table.now + poll
    if table.session.scalars(_SOUGHT_MASTERS, {"game": table.game.id}).first():
        yield table.now + poll
    yield table.game.greeting_ends_at
    yield from appointments(table)
    if table.game.paused_at:
        return
    for timer in table.state.timers.values():
        yield reminder_time(table, timer)
        if timer.running and not any(question.holds == timer.name for question in questions):
            due = table.cutoff(timer) + SECOND
            yield due if due > table.now else table.now + timedelta(minutes=1)
