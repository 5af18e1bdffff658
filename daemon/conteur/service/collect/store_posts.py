"""Puts in the inbox what has changed in a topic, with the times between which it happened."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conteur.boards.board import Post, Topic
from conteur.service.collect.dating import Window, windows
from conteur.service.collect.merging import parts_of, split_off
from conteur.store.tables import Game, Incoming, Member, Outgoing, SeenPost


@dataclass(frozen=True)
class Dated:
    post: Post
    sent: Window
    complete_by: datetime
    """Nothing can have been appended to it after this."""


def date_posts(
    session: Session, game: Game, topic: Topic, cursor: str | None, last_read: datetime | None, seen_by: datetime
) -> list[Dated]:
    """`cursor` was the last post at `last_read`."""
    ours: dict[str, Window] = {}
    if any(post.leeway for post in topic.posts):
        times = select(Outgoing.remote_id, func.min(Outgoing.sent_at), func.max(Outgoing.sent_at))
        sent = times.filter_by(game_id=game.id, status="sent").where(Outgoing.kind.in_(("post", "room")))
        rows = session.execute(sent.group_by(Outgoing.remote_id))
        ours = {post_id: Window(first, last) for post_id, first, last in rows if post_id and first and last}
    absent_at = {post.id: last_read for post in topic.posts if cursor and last_read and int(post.id) > int(cursor)}
    found = windows(topic.posts, ours, absent_at, seen_by)
    following = [*(window.latest for window in found[1:]), topic.as_of]
    return [
        Dated(post, window, max(window.latest, min(end, topic.as_of)))
        for post, window, end in zip(topic.posts, found, following, strict=False)
    ]


def _is_another(post: Post, member: Member, seen: SeenPost) -> bool:
    """A rough date may shift, and so may an exact one when the account's zone is changed."""
    if post.leeway or seen.sent_by or post.sent_at <= seen.sent_at:
        return False
    return member.id != seen.member_id or post.html != seen.html


@dataclass(frozen=True)
class PostStore:
    session: Session
    game: Game
    room: str | None
    as_of: datetime
    now: datetime
    merges: bool

    def store(self, dated: Dated, member: Member, seen: SeenPost | None) -> SeenPost:
        seen = seen or self.session.get(SeenPost, (self.game.id, dated.post.id))
        if seen and _is_another(dated.post, member, seen):
            # Some boards give the next post the id of the last one, once that is deleted.
            if not seen.gone:
                self.note_absence(seen.post_id, is_deleted=True)
            self.session.delete(seen)
            self.session.flush()
            seen = None
        if seen is None:
            seen = self._first_sight(dated, member)
        elif seen.html != dated.post.html:
            head, appended = split_off(dated.post.html, seen.html) if self.merges else (dated.post.html, [])
            if head != seen.html:
                self._add(seen, "edit", head, Window(seen.checked_at, self.as_of), seen.html)
            for part in appended:
                self._add(seen, "edit", part, Window(seen.checked_at, self.as_of).not_after(dated.complete_by))
            seen.html = dated.post.html
        seen.gone = False
        return seen

    def note_absence(self, post_id: str, is_deleted: bool) -> None:
        """A post that a moderator has moved keeps its vote."""
        seen = self.session.get(SeenPost, (self.game.id, post_id))
        if seen is None:
            # The game has left its sign-up topic meanwhile.
            return
        seen.gone = True
        if is_deleted:
            self._add(seen, "deletion", "", Window(seen.checked_at, self.as_of), seen.html)

    def _first_sight(self, dated: Dated, member: Member) -> SeenPost:
        post, sent = dated.post, dated.sent
        seen = SeenPost(
            game_id=self.game.id,
            post_id=post.id,
            member_id=member.id,
            sent_at=sent.earliest,
            sent_by=sent.latest if sent.latest > sent.earliest else None,
            html=post.html,
            checked_at=self.now,
            room=self.room,
        )
        self.session.add(seen)
        first, *appended = parts_of(post.html) if self.merges and post.edit_marked else [post.html]
        # Edited before it was ever seen: its text may be as old as the post, or brand new.
        since = Window(sent.earliest, dated.complete_by if appended else self.as_of)
        item = self._add(seen, "post", first, since if post.edit_marked else sent)
        if not (post.edit_marked or seen.sent_by):
            item.not_before = None
        for part in appended:
            self._add(seen, "edit", part, since)
        return seen

    def _add(self, post: SeenPost, kind: str, body: str, when: Window, previous: str | None = None) -> Incoming:
        """An edit with nothing `previous` is a text that was appended."""
        item = Incoming(
            kind=kind,
            board=self.game.board,
            game_id=self.game.id,
            room=post.room,
            remote_id=post.post_id,
            member_id=post.member_id,
            body=body,
            previous=previous,
            not_before=when.earliest,
            sent_at=when.latest,
            seen_at=self.now,
        )
        self.session.add(item)
        return item
