"""One worker for each board and one for the mailbox. Only they touch the network."""

from typing import Protocol

from conteur.boards.board import Board
from conteur.mail.mailbox import Mailbox
from conteur.service import seating, sources
from conteur.service.collect_messages import InboxCollector, collect_mail
from conteur.service.collect_topic import collect_topic
from conteur.service.contacts.profiles import read_contacts
from conteur.service.context import ACTIVE_GAMES, Context
from conteur.service.deliver_board import BoardCourier
from conteur.service.deliver_mail import deliver_mail
from conteur.service.rooms.keeper import RoomKeeper
from conteur.service.season.publishing import publish_season
from conteur.store.tables import Login, Source


class Worker(Protocol):
    name: str

    def step(self) -> None:
        """Does whatever is due, and is safe to repeat."""


class BoardWorker:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self.login = sources.login_key(name)
        self.courier = BoardCourier(context, name, board)
        self.inbox = InboxCollector(context, name, board)
        self.keeper = RoomKeeper(context, name, board)
        self._was_refused = False

    def step(self) -> None:
        self._heed_retry_login()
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
            inbox_is_due = games and sources.is_due(context, sources.row_for(session, Source, inbox_key), games)
        for game, room in due:
            with sources.recording_failure(context, sources.topic_key(game, room), self.login):
                sources.check_login(context, self.login)
                collect_topic(
                    context, self.board, game if room else seating.look_up(context, self.board, game.id), room
                )
        if inbox_is_due:
            with sources.recording_failure(context, inbox_key, self.login):
                sources.check_login(context, self.login)
                self.inbox.collect()
        read_contacts(context, self.name, self.board)
        publish_season(context, self.name, self.board)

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
            games = session.scalars(ACTIVE_GAMES).all()
            is_due = games and sources.is_due(context, sources.row_for(session, Source, self.name), games)
        if is_due:
            with sources.recording_failure(context, self.name, self.name):
                sources.check_login(context, self.name)
                collect_mail(context, self.mailbox, since=min(game.created_at for game in games))
