"""Finding out what an account could do on a board, without doing it."""

from datetime import timedelta
from typing import Protocol

from conteur.boards.board import Board, Topic


class Inspector(Board, Protocol):
    """It opens forms and leaves them unsent."""

    def clock_lead(self) -> timedelta:
        """How far the board's clock was ahead of ours at its last answer."""

    def read_latest(self, topic_id: str) -> Topic:
        """Its newest page alone."""

    def may_reply(self, topic_id: str) -> bool: ...

    def may_start_topic(self, forum_id: str) -> bool: ...

    def may_send_messages(self) -> bool: ...

    def takes_messages(self, member_id: str) -> bool: ...

    def inbox_limit(self) -> int | None:
        """None if it has none, or the board does not tell."""

    def guest_can_read(self, forum_id: str) -> bool:
        """Even if only its titles."""

    def check_field(self, member_id: str, field: str) -> None:
        """Raises `NotAllowed` where `write_profile` would."""
