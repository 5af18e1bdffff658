"""One worker for each board and one for the mailbox. Only they touch the network."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Protocol

from sqlalchemy import ColumnElement, bindparam, exists, select
from sqlalchemy.orm import Session

from conteur.boards.board import Board, NotAllowed
from conteur.mail.mailbox import Mailbox
from conteur.service.chapters.own_posts import find_own_chapters
from conteur.service.collect import sources
from conteur.service.collect.messages import InboxCollector, collect_mail
from conteur.service.collect.topic import collect_topic
from conteur.service.contacts.profiles import read_contacts
from conteur.service.context import ACTIVE_GAMES, Context
from conteur.service.deliver.board import BoardCourier
from conteur.service.deliver.mail import deliver_mail
from conteur.service.health.urgent import send_urgent
from conteur.service.letters.listening import idle_inbox_is_due, idle_mail_since
from conteur.service.modes.keeping import StandInCourier
from conteur.service.modes.last_messages import may_have_unread
from conteur.service.modes.onlooker import board_for
from conteur.service.modes.read_only import may_write
from conteur.service.process.resting import TOTAL_CHANGES, Glance, Rest
from conteur.service.restoring.survey import Surveyor
from conteur.service.rooms.keeper import RoomKeeper
from conteur.service.season.publishing import publish_season
from conteur.service.starting import seating
from conteur.service.topics.following import follow_topic
from conteur.store.tables import Game, Login, Outgoing, RoomTopic, Source

LONGEST_REST = timedelta(seconds=10)
"""By this much a retry may be late, unless it is that of a reading or of a text in the outbox."""
_ON_BOARD = ACTIVE_GAMES.where(Game.board == bindparam("board"))
_SOURCES = select(Source).where(Source.key.in_(bindparam("keys", expanding=True)))


class Worker(Protocol):
    name: str

    def step(self) -> None:
        """One round of the work that is due. A second call does no harm."""


class _Watch:
    """Skips a worker's round while the database is as it was, its outbox is empty and no source falls due."""

    def __init__(self, context: Context, *its_rows: ColumnElement[bool]) -> None:
        self.context = context
        unsent = exists().where(Outgoing.status.in_(("pending", "held")), *its_rows)
        self._news = Glance(select(TOTAL_CHANGES, unsent))
        self._rest: Rest | None = None
        self._coming: list[tuple[Source, Sequence[Game]]] = []

    def run(self, work: Callable[[], None]) -> None:
        ((changes, has_unsent),), now = self._news.rows(self.context), self.context.clock.now()
        rests = self._rest and self._rest.lasts(changes, now) and not has_unsent
        if rests and not any(sources.is_due(self.context, source, games) for source, games in self._coming):
            return
        self._rest, self._coming = None, []
        work()
        self._rest = Rest(changes, now, now + min(LONGEST_REST, self.context.config.timing.poll))

    def is_due(self, source: Source, games: Sequence[Game]) -> bool:
        """If it is not, the rest ends as soon as it is."""
        if sources.is_due(self.context, source, games):
            return True
        self._coming.append((source, games))
        return False


class BoardWorker:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self.login = sources.login_key(name)
        self.courier = BoardCourier(context, name, board)
        self.inbox = InboxCollector(context, name, board)
        self.keeper = RoomKeeper(context, name, board)
        self.surveyor = Surveyor(context, name, board)
        self.stand_in = StandInCourier(context, name, board)
        self._was_refused, self._is_guest = False, not may_write(context, name)
        self._watch = _Watch(context, Outgoing.board == name, Outgoing.kind != "mail")

    def step(self) -> None:
        send_urgent(self.context, self.name, self.board)
        self._watch.run(self._work)

    def _work(self) -> None:
        self._heed_retry_login()
        self.surveyor.step()
        self.stand_in.step()
        self.keeper.step()
        self.courier.deliver()
        context, inbox_key = self.context, sources.inbox_key(self.name)
        with context.database.transaction() as session:
            games = session.scalars(_ON_BOARD, {"board": self.name}).all()
            due = self._due_topics(session, games)
            inbox_is_due = self._inbox_is_due(session, games)
        for game, room in due:
            if context.stopping.is_set():
                return
            with sources.recording_failure(context, sources.topic_key(game, room), self.login):
                sources.check_login(context, self.login)
                board = board_for(context, self.board, game)
                if room:
                    collect_topic(context, board, game, room)
                else:
                    follow_topic(context, board, seating.look_up(context, board, game.id))
        find_own_chapters(context, self.name, self.board)
        if context.stopping.is_set():
            return
        if inbox_is_due:
            with sources.recording_failure(context, inbox_key, self.login):
                sources.check_login(context, self.login)
                self._collect_inbox(is_needed=any(game.mode == "live" for game in games))
        read_contacts(context, self.name, self.board)
        publish_season(context, self.name, self.board)

    def _due_topics(self, session: Session, games: Sequence[Game]) -> list[tuple[Game, RoomTopic | None]]:
        places = {
            sources.topic_key(game, room): (game, room)
            for game in games
            for room in (None, *sources.watched_rooms(game))
        }
        known = {source.key: source for source in session.scalars(_SOURCES, {"keys": list(places)})}
        return [
            (game, room)
            for key, (game, room) in places.items()
            if self._watch.is_due(known.get(key) or sources.row_for(session, Source, key), [game])
        ]

    def _inbox_is_due(self, session: Session, games: Sequence[Game]) -> bool:
        """A shadow game's master sends her commands there. Nobody writes there for a paste game."""
        live = [game for game in games if game.mode == "live"]
        if self._is_guest and not live:
            return False
        if not self._watch.is_due(sources.row_for(session, Source, sources.inbox_key(self.name)), live):
            return False
        is_idle = all(game.mode == "paste" and not may_have_unread(session, game) for game in games)
        return not is_idle or idle_inbox_is_due(self.context, session, self.name)

    def _collect_inbox(self, is_needed: bool) -> None:
        try:
            self.inbox.collect()
        except NotAllowed:
            if is_needed:
                raise
            self._is_guest = True

    def _heed_retry_login(self) -> None:
        with self.context.database.transaction() as session:
            refused = sources.row_for(session, Login, self.login).refusal is not None
        if self._was_refused and not refused:
            self.board.forget_refusal()
        self._was_refused = refused


class MailWorker:
    name = sources.MAIL

    def __init__(self, context: Context, mailbox: Mailbox) -> None:
        self.context, self.mailbox = context, mailbox
        self._watch = _Watch(context, Outgoing.kind == "mail")

    def step(self) -> None:
        self._watch.run(self._work)

    def _work(self) -> None:
        context = self.context
        deliver_mail(context, self.mailbox)
        with context.database.transaction() as session:
            games = session.scalars(ACTIVE_GAMES).all()
            since = min(game.created_at for game in games) if games else idle_mail_since(context, session)
            is_due = self._watch.is_due(sources.row_for(session, Source, self.name), games)
        if since and is_due and not context.stopping.is_set():
            with sources.recording_failure(context, self.name, self.name):
                sources.check_login(context, self.name)
                collect_mail(context, self.mailbox, since=since)
