"""The board's limits on how fast, how much and how often the same the bot may write."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.boards.board import Abilities
from conteur.service.collect.sources import SECOND, login_key, row_for
from conteur.service.context import Context
from conteur.store.tables import Login, Outgoing

HOUR = timedelta(hours=1)
MARGIN = timedelta(minutes=1)


def may_write(session: Session, login_key: str, delay: timedelta, now: datetime) -> bool:
    wrote_at = row_for(session, Login, login_key).wrote_at
    return not delay or wrote_at is None or not wrote_at <= now < wrote_at + delay + SECOND


def restart_clock(context: Context, login_key: str, delay: timedelta) -> None:
    if delay:
        with context.database.transaction() as session:
            row_for(session, Login, login_key).wrote_at = context.clock.now()


def message_delay(abilities: Abilities) -> timedelta:
    return abilities.flood_delay if abilities.message_delay is None else abilities.message_delay


def time_to_send(abilities: Abilities, messages: int) -> timedelta:
    """From the first of these messages to the last, if nothing else is sent."""
    hours, rest = divmod(max(messages - 1, 0), abilities.messages_per_hour or messages + 1)
    return max(hours * (HOUR + MARGIN) + rest * message_delay(abilities), (messages - 1) * message_delay(abilities))


class Pace:
    """Whether the board would take a post, or a message, just now."""

    def __init__(self, context: Context, board: str, abilities: Abilities) -> None:
        self.context, self.board, self.abilities = context, board, abilities

    def allows(self, session: Session, kind: str, now: datetime) -> bool:
        until = row_for(session, Login, self._lane(kind)).paused_until
        if (until and now < until) or not may_write(session, *self._clock(kind), now):
            return False
        cap = self.abilities.messages_per_hour
        if kind != "message" or not cap:
            return True
        sent = select(Outgoing.id).filter_by(board=self.board, kind=kind).where(Outgoing.first_tried_at.is_not(None))
        return len(session.scalars(sent.where(Outgoing.sent_at > now - HOUR - MARGIN)).all()) < cap

    def note_write(self, kind: str) -> None:
        restart_clock(self.context, *self._clock(kind))

    def pause(self, kind: str, length: timedelta) -> None:
        """A cap on messages holds up neither posts nor reading."""
        with self.context.database.transaction() as session:
            row_for(session, Login, self._lane(kind)).paused_until = self.context.clock.now() + length

    def vary_if_repeated(self, row_id: int) -> None:
        """One more space, which no page shows, makes another text of it."""
        if not self.abilities.repeat_delay:
            return
        with self.context.database.transaction() as session:
            row = session.get_one(Outgoing, row_id)
            since = self.context.clock.now() - self.abilities.repeat_delay - MARGIN
            recent = select(Outgoing.text).filter_by(board=self.board, kind=row.kind, recipient=row.recipient)
            sent = set(session.scalars(recent.where(Outgoing.sent_at > since)))
            while row.text in sent:
                row.text = row.text.replace(" ", "  ", 1) if " " in row.text else f"{row.text} ."

    def _lane(self, kind: str) -> str:
        return f"{'messages' if kind == 'message' else 'posts'}:{self.board}"

    def _clock(self, kind: str) -> tuple[str, timedelta]:
        if kind == "message" and self.abilities.message_delay is not None:
            return self._lane(kind), self.abilities.message_delay
        return login_key(self.board), self.abilities.flood_delay
