"""Stores private messages and mail as they came."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, select

from conteur.boards.board import Board, BoardError, LoginRefused, PrivateMessage
from conteur.mail.mailbox import Cursor, Mailbox
from conteur.service.collect.dating import Window
from conteur.service.collect.sources import MAIL, SECOND, inbox_key, note_success, row_for
from conteur.service.context import ACTIVE_GAMES, Context
from conteur.service.letters.listening import note_first_reading
from conteur.service.people.hosts import HostFinder
from conteur.service.people.members import remember
from conteur.store.tables import Incoming, Source

READING_TRIES = 3
RELEASE_TRIES = 5
_STORED = select(Incoming.remote_id, Incoming.kind).where(Incoming.key.in_(bindparam("keys", expanding=True)))


class InboxCollector:
    def __init__(self, context: Context, name: str, board: Board) -> None:
        self.context, self.name, self.board = context, name, board
        self._failures: Counter[str] = Counter()
        self._has_read = False
        self._hosts = HostFinder(context, name, board)

    def collect(self) -> None:
        for _ in range(RELEASE_TRIES):
            inbox = self.board.list_inbox()
            if not self._has_read:
                with self.context.database.transaction() as session:
                    # What she wrote once her game existed is meant for us, however late we first get to read it.
                    games = [game.created_at for game in session.scalars(ACTIVE_GAMES) if game.board == self.name]
                    note_first_reading(session, self.name, min([inbox.as_of, *games]))
                self._has_read = True
            self._store_new(inbox.message_ids, inbox.as_of)
            if not inbox.holding_back:
                with self.context.database.transaction() as session:
                    note_success(session, inbox_key(self.name), self.context.clock.now(), inbox.as_of)
                # A board that gives the bot an inbox lets it write to them.
                self._hosts.step()
                return
            stored = self._stored(inbox.message_ids)
            self.board.make_room([remote_id for remote_id, kind in stored.items() if kind == "message"])
        raise BoardError("the inbox is full and the board still holds messages back; raise the account's quota")

    def _key(self, remote_id: str) -> str:
        return f"message:{self.name}:{remote_id}"

    def _stored(self, remote_ids: Sequence[str]) -> dict[str, str]:
        with self.context.database.transaction() as session:
            rows = session.execute(_STORED, {"keys": list(map(self._key, remote_ids))})
            return {str(remote_id): kind for remote_id, kind in rows}

    def _store_new(self, remote_ids: Sequence[str], listed_at: datetime) -> None:
        stored, failure = self._stored(remote_ids), None
        for remote_id in remote_ids:
            if stored.get(remote_id) == "message":
                continue
            try:
                message = self.board.read_message(remote_id)
            except BoardError as error:
                if isinstance(error, LoginRefused) or error.retry_after:
                    raise
                if remote_id in stored:
                    continue
                self._failures[remote_id] += 1
                if self._failures[remote_id] < READING_TRIES:
                    failure = error
                else:
                    self._give_up(remote_id, error)
            else:
                self._failures.pop(remote_id, None)
                # It must not overtake one that may yet open: it could be the correction of that one.
                if failure is None:
                    self._store(remote_id, message, listed_at)
        if failure:
            raise failure

    def _store(self, remote_id: str, message: PrivateMessage | None, listed_at: datetime) -> None:
        with self.context.database.transaction() as session:
            given_up = session.scalars(select(Incoming).filter_by(key=self._key(remote_id))).first()
            item = given_up or self._item("message", remote_id)
            item.kind, item.status, item.outcome = "message", "pending", None
            if message is None:
                item.status, item.outcome = "done", "withdrawn"
            else:
                item.member_id = remember(session, self.name, message.author).id
                item.sent_at, item.subject, item.body = message.sent_at, message.subject, message.html
                if message.leeway:
                    absent_at = None if given_up else row_for(session, Source, inbox_key(self.name)).read_at
                    shown = Window(message.sent_at, message.sent_at + message.leeway)
                    item.not_before, item.sent_at = shown.not_before(absent_at).not_after(listed_at + SECOND)
            session.add(item)

    def _give_up(self, remote_id: str, error: BoardError) -> None:
        """It holds up no turn from now on, but stays on the board and is tried again at each poll."""
        del self._failures[remote_id]
        item = self._item("unreadable", remote_id)
        item.body = f"message {remote_id} in the bot's inbox could not be opened: {error}"
        with self.context.database.transaction() as session:
            session.add(item)

    def _item(self, kind: str, remote_id: str) -> Incoming:
        now = self.context.clock.now()
        return Incoming(
            kind=kind, key=self._key(remote_id), board=self.name, remote_id=remote_id, sent_at=now, seen_at=now
        )


def collect_mail(context: Context, mailbox: Mailbox, since: datetime) -> None:
    with context.database.transaction() as session:
        stored = row_for(session, Source, MAIL).cursor
    cursor, complete = Cursor(*json.loads(stored)) if stored else None, False
    while not complete:
        started = context.clock.now()
        fetched = mailbox.fetch(cursor, since)
        cursor, complete, now = fetched.cursor, fetched.complete, context.clock.now()
        with context.database.transaction() as session:
            for mail in fetched.arrivals:
                key = f"mail:{mail.digest}"
                if session.scalar(select(Incoming.id).where(Incoming.key == key)) is None:
                    session.add(Incoming(kind="mail", key=key, raw=mail.raw, sent_at=mail.arrived_at, seen_at=now))
            source = note_success(session, MAIL, now, started) if complete else row_for(session, Source, MAIL)
            source.cursor = json.dumps([cursor.uid_validity, cursor.last_uid])
