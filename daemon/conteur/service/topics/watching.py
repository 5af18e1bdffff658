"""Tells what a moderator did from what a player did, and says so when the game can't go on."""

from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.boards.board import Board, TopicUnavailable
from conteur.service.collect.sources import row_for, topic_key
from conteur.service.table import Table
from conteur.service.topics import notices
from conteur.store.chapters import TopicMove
from conteur.store.tables import Game, Outgoing, Source

REASONS = {
    "locked": "the topic is locked, so nobody can post",
    "split": "the topic was split, and the post that opened this turn is no longer in it",
}


class TopicInTrouble(TopicUnavailable):
    """It can be read, but not played in."""

    def __init__(self, trouble: notices.Trouble, link: str | None = None) -> None:
        super().__init__(REASONS[trouble])
        self.trouble, self.link = trouble, link


def topic_of(board: Board, post_id: str) -> str | None:
    """None if the post is deleted, or out of the account's sight."""
    with suppress(TopicUnavailable):
        return board.find_topic(board.post_url(post_id))
    return None


def whereabouts(board: Board, topic_id: str, missing: Collection[str]) -> dict[str, str]:
    """The other topic that each of these posts is now in, if it is in one."""
    found: dict[str, str] = {}
    for post_id in missing:
        if post_id not in found and (other := topic_of(board, post_id)) not in (None, topic_id):
            assert other
            # One reading finds all those that went with it.
            found |= {post.id: other for post in board.read_topic(other, post_id).posts if post.id in missing}
    return found


def last_announcement(session: Session, game: Game) -> str | None:
    """The post that opened this turn, if it was made in the topic that the game is now in."""
    move = session.get(TopicMove, game.id)
    posts = select(Outgoing).filter_by(game_id=game.id, kind="post", status="sent", recipient=None)
    last = session.scalar(posts.where(Outgoing.signal.is_not(None)).order_by(Outgoing.id.desc()).limit(1))
    if last is None or (move and move.moved_at and last.sent_at and last.sent_at <= move.moved_at):
        return None
    return last.remote_id


def report_trouble(table: Table, error: TopicUnavailable) -> None:
    """At the second failure, since a moderator may be in the middle of something."""
    source = row_for(table.session, Source, topic_key(table.game))
    # The mark is the one for any outage, which then needs no second report.
    if source.failing_since and table.first_time(f"down:{source.key}:{source.failing_since.isoformat()}"):
        trouble, link = (error.trouble, error.link) if isinstance(error, TopicInTrouble) else ("gone", None)
        table.tell(notices.TopicLost(trouble, link))
