"""What a board answers for all that its adapter does not do."""

from collections.abc import Collection, Sequence
from datetime import datetime

from conteur.boards.board import Group, Inbox, Listed, Member, NotAllowed, Posted, PrivateMessage, Profile
from conteur.phrases import Phrase


class Unable:
    title: str
    """The engine's name, as its makers write it."""

    def unable(self) -> NotAllowed:
        return NotAllowed(Phrase("Conteur cannot do that on this kind of board ({engine}).", engine=self.title))

    def find_member(self, name: str) -> Member | None:
        raise self.unable()

    def reply(self, topic_id: str, text: str) -> Posted:
        raise self.unable()

    def edit(self, post_id: str, text: str) -> None:
        raise self.unable()

    def list_inbox(self) -> Inbox:
        raise self.unable()

    def read_message(self, message_id: str) -> PrivateMessage | None:
        raise self.unable()

    def make_room(self, message_ids: Collection[str]) -> None:
        raise self.unable()

    def send_message(self, member_id: str, subject: str, text: str) -> str:
        raise self.unable()

    def find_message(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        raise self.unable()

    def list_topics(self, forum_id: str) -> Sequence[Listed]:
        raise self.unable()

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        raise self.unable()

    def move_topics(self, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
        raise self.unable()

    def read_group(self, group_id: str) -> Group:
        raise self.unable()

    def add_to_group(self, group_id: str, member_ids: Collection[str]) -> None:
        raise self.unable()

    def remove_from_group(self, group_id: str, member_ids: Collection[str]) -> None:
        raise self.unable()

    def read_profile(self, member_id: str) -> Profile:
        raise self.unable()

    def write_profile(self, member_id: str, field: str, value: str) -> None:
        raise self.unable()

    def may_reply(self, topic_id: str) -> bool:
        raise self.unable()

    def may_start_topic(self, forum_id: str) -> bool:
        raise self.unable()

    def may_send_messages(self) -> bool:
        raise self.unable()

    def takes_messages(self, member_id: str) -> bool:
        raise self.unable()

    def inbox_limit(self) -> int | None:
        raise self.unable()

    def guest_can_read(self, forum_id: str) -> bool:
        raise self.unable()

    def check_field(self, member_id: str, field: str) -> None:
        raise self.unable()
