"""One worker for each board and one for the mailbox. Only they touch the network."""

from datetime import datetime, timedelta
from typing import Protocol

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from conteur.boards.board import Board
from conteur.mail.mailbox import Mailbox
from conteur.service import seating, sources
from conteur.service.collect_messages import InboxCollector, collect_mail
from conteur.service.collect_topic import collect_topic
from conteur.service.contacts.profiles import read_contacts
from conteur.service.context import ACTIVE_GAMES, Context
from conteur.service.deliver_board import BoardCourier
from conteur.service.deliver_mail import deliver_mail
from conteur.service.modes.keeping import Understudy
from conteur.service.modes.onlooker import board_for
from conteur.service.rooms.keeper import RoomKeeper
from conteur.service.season.publishing import publish_season
from conteur.store.tables import Game, JournalEntry, Login, Source

HEARD_AFTER_THE_END = timedelta(days=14)
"""A game master may still undo the last verdict, or ask for the export."""
_LAST_MOVE = (
    select(JournalEntry.at).filter_by(game_id=Game.id).order_by(JournalEntry.sequence.desc()).limit(1).scalar_subquery()
)
_JUST_ENDED = select(Game).where(Game.stage == "ended", bindparam("since", type_=JournalEntry.at.type) < _LAST_MOVE)


class Worker(Protocol):
    name: str

    def step(self) -> None:
        """Does whatever is due, and is safe to repeat."""


def _just_ended(session: Session, now: datetime) -> list[Game]:
    return list(session.scalars(_JUST_ENDED, {"since": now - HEARD_AFTER_THE_END}))


class BoardWorker:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self.login = sources.login_key(name)
        self.courier = BoardCourier(context, name, board)
        self.inbox = InboxCollector(context, name, board)
        self.keeper = RoomKeeper(context, name, board)
        self.understudy = Understudy(context, name, board)
        self._was_refused = False

    def step(self) -> None:
        self._heed_retry_login()
        self.understudy.step()
        self.keeper.step()
        self.courier.deliver()
        context, inbox_key = self.context, sources.inbox_key(self.name)
        with context.database.transaction() as session:
            games = [game for game in session.scalars(ACTIVE_GAMES) if game.board == self.name]
            due = [
                (game, room)
                for game in games
                for room in (None, *sources.watched_rooms(game))
                if sources.is_due(context, sources.row_for(session, Source, sources.topic_key(game, room)), [game])
            ]
            inbox_is_due = self._inbox_is_due(session, games)
        for game, room in due:
            with sources.recording_failure(context, sources.topic_key(game, room), self.login):
                sources.check_login(context, self.login)
                board = board_for(context, self.board, game)
                collect_topic(context, board, game if room else seating.look_up(context, board, game.id), room)
        if inbox_is_due:
            with sources.recording_failure(context, inbox_key, self.login):
                sources.check_login(context, self.login)
                self.inbox.collect()
        read_contacts(context, self.name, self.board)
        publish_season(context, self.name, self.board)

    def _inbox_is_due(self, session: Session, games: list[Game]) -> bool:
        """A shadow game's master sends her commands there. Nobody writes there for a paste game."""
        inbox = sources.row_for(session, Source, sources.inbox_key(self.name))
        if not sources.is_due(self.context, inbox, [game for game in games if game.mode == "live"]):
            return False
        if self.context.config.boards[self.name].hosts or any(game.mode != "paste" for game in games):
            return True
        ended = _just_ended(session, self.context.clock.now())
        return any(game.board == self.name and game.mode != "paste" for game in ended)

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

    def step(self) -> None:
        context = self.context
        deliver_mail(context, self.mailbox)
        with context.database.transaction() as session:
            games = session.scalars(ACTIVE_GAMES).all() or _just_ended(session, context.clock.now())
            is_due = games and sources.is_due(context, sources.row_for(session, Source, self.name), games)
        if is_due:
            with sources.recording_failure(context, self.name, self.name):
                sources.check_login(context, self.name)
                collect_mail(context, self.mailbox, since=min(game.created_at for game in games))
