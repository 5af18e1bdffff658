"""The practice board's contents, and what can be done to them directly: with no HTTP or flood delay."""

import itertools
import threading
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo

from conteur.clock import Clock
from conteur.practice.board.records import Group, Member, Message, Place, Post, Section, Topic


class Forum:
    def __init__(self, clock: Clock, url: str, flood_delay: float, inbox_limit: int, max_length: int) -> None:
        self.url = url
        self.flood_delay = flood_delay
        self.inbox_limit = inbox_limit
        self.max_length = max_length
        self.language = "en"
        # Not UTC, so that a reader who ignores the offset is caught.
        self.zone: tzinfo = timezone(timedelta(hours=1))
        self.bot: Member | None = None
        """People get a link that writes to him."""
        self.red_button = True
        self.censored: dict[str, str] = {}
        """Words, and what readers see in their place."""
        self.rows_per_page = 25
        """In a list of topics, or of a group's members."""
        self.profile_labels: set[str] = set()
        """The fields that the administration panel can set."""
        self.groups: dict[str, Group] = {}
        self.forums: dict[str, Section] = {}
        self.members: dict[str, Member] = {}
        self.topics: dict[str, Topic] = {}
        self.messages: dict[str, Message] = {}
        self.lock = threading.RLock()
        self._clock = clock
        self._post_ids = itertools.count(1)

    def now(self) -> datetime:
        return self._clock.now().replace(microsecond=0)

    def add_member(self, name: str, password: str = "secret") -> Member:
        with self.lock:
            # Number 1 is the guest.
            member = Member(str(len(self.members) + 2), name, password)
            self.members[member.id] = member
            return member

    def member_named(self, name: str) -> Member | None:
        return next((m for m in self.members.values() if m.name.casefold() == name.strip().casefold()), None)

    def add_group(self, name: str, leaders: Iterable[Member] = ()) -> Group:
        with self.lock:
            # As on a real board, a group and its forum have different numbers.
            group = Group(str(len(self.groups) + 101), name, set(leaders))
            self.groups[group.id] = group
            return group

    def add_forum(self, name: str, group: Group | None = None, counts_posts: bool = True) -> Section:
        with self.lock:
            forum = Section(str(len(self.forums) + 1), name, group, counts_posts)
            self.forums[forum.id] = forum
            return forum

    def topics_in(self, forum: Section) -> list[Topic]:
        """Oldest first."""
        with self.lock:
            return [topic for topic in self.topics.values() if topic.forum is forum]

    def can_read(self, member: Member | None, topic: Topic) -> bool:
        """None is a guest."""
        return member not in topic.closed_to and (topic.forum is None or topic.forum.admits(member))

    def post_count(self, member: Member) -> int:
        posts = (post for topic in self.topics.values() for post in topic.posts)
        return sum(post.author is member and post.approved and post.counted for post in posts)

    def new_topic(
        self, author: Member, title: str, text: str, forum: Section | None = None, pinned: bool = False
    ) -> Topic:
        with self.lock:
            topic_id = str(max(map(int, self.topics), default=0) + 1)
            topic = Topic(topic_id, title, f"{self.url}viewtopic.php?t={topic_id}", forum=forum, pinned=pinned)
            self.approve(self.post(author, topic, text))
            self.topics[topic_id] = topic
            return topic

    def post(self, member: Member, topic: Topic, text: str) -> Post:
        with self.lock:
            if not self.can_read(member, topic):
                raise PermissionError(f"{member.name} may not read the topic {topic.title!r}, so cannot post in it.")
            post = Post(str(next(self._post_ids)), topic, member, text, self.now(), not member.needs_approval)
            post.counted = topic.forum is None or topic.forum.counts_posts
            topic.posts.append(post)
            return post

    def post_numbered(self, post_id: str) -> Post | None:
        return next((post for topic in self.topics.values() for post in topic.posts if post.id == post_id), None)

    def edit_post(self, post: Post, text: str) -> None:
        """The edit is marked only if somebody has posted since."""
        with self.lock:
            post.text = text
            if any(later.approved and int(later.id) > int(post.id) for later in post.topic.posts):
                post.marked_edited_at = self.now()

    def delete_post(self, post: Post) -> None:
        """Also how a moderator turns down a post that waits for approval."""
        with self.lock:
            post.topic.posts.remove(post)

    def approve(self, post: Post) -> None:
        post.approved = True

    def send_message(self, sender: Member, recipient: Member, subject: str, text: str) -> Message:
        with self.lock:
            message = Message(str(len(self.messages) + 1), sender, recipient, subject, text, self.now())
            self.messages[message.id] = message
            return message

    def edit_message(self, message: Message, text: str) -> None:
        with self.lock:
            _check_on_its_way(message)
            message.text, message.edited_at = text, self.now()

    def withdraw_message(self, message: Message) -> None:
        with self.lock:
            _check_on_its_way(message)
            message.withdrawn, message.kept_by_sender = True, False

    def messages_to(self, member: Member) -> list[Message]:
        """Every message ever sent to him, oldest first."""
        with self.lock:
            return [message for message in self.messages.values() if message.recipient is member]

    def open_inbox(self, member: Member, *, release: bool = False) -> None:
        """Takes in his new messages. A batch that would overflow the inbox is held whole, unless the inbox is empty."""
        with self.lock:
            messages = self.messages_to(member)
            waiting = {Place.ON_ITS_WAY, Place.HELD} if release else {Place.ON_ITS_WAY}
            batch = [message for message in messages if message.place in waiting]
            present = sum(message.place is Place.INBOX for message in messages)
            overflows = present > 0 and present + len(batch) > self.inbox_limit
            for message in batch:
                message.place = Place.HELD if overflows else Place.INBOX

    def folder(self, member: Member, name: str) -> list[Message]:
        """Oldest first."""
        if name == "inbox":
            return [message for message in self.messages_to(member) if message.place is Place.INBOX]
        sent = [message for message in self.messages.values() if message.sender is member and message.kept_by_sender]
        if name == "outbox":
            return [message for message in sent if message.place is Place.ON_ITS_WAY]
        return [message for message in sent if message.place is not Place.ON_ITS_WAY][-self.inbox_limit :]


def _check_on_its_way(message: Message) -> None:
    if message.place is not Place.ON_ITS_WAY:
        raise ValueError("A message can only be changed until its recipient lists his inbox.")
