"""Stores a topic's new posts, edits and deletions. It interprets none of them."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from conteur.boards.board import Board, Post, Topic
from conteur.service.collect.sources import SECOND, note_success, row_for, topic_key
from conteur.service.collect.store_posts import PostStore, date_posts
from conteur.service.context import Context
from conteur.service.people.members import remember
from conteur.service.signups.reuse import first_post_to_read
from conteur.service.table import Table
from conteur.service.topics.notices import PostsSplitOff
from conteur.service.topics.watching import TopicInTrouble, last_announcement, topic_of, whereabouts
from conteur.store.tables import Game, Outgoing, RoomTopic, SeenPost, Source
from conteur.store.takeovers import Takeover

ANNOUNCEMENTS_REREAD = 4
"""A full reading goes back this many chapters and verdicts, so that it finds a post approved a day late."""
_SEEN_SINCE = select(SeenPost).where(SeenPost.game_id == bindparam("game"), SeenPost.sent_at >= bindparam("oldest"))
_SEEN_AMONG = select(SeenPost).where(
    SeenPost.game_id == bindparam("game"), SeenPost.post_id.in_(bindparam("ids", expanding=True))
)
ROOM_REREAD = timedelta(days=1)


def collect_topic(
    context: Context, board: Board, game: Game, room: RoomTopic | None = None, is_last: bool = False
) -> None:
    """The last reading of a topic that the game is leaving takes its posts, and vouches for nothing."""
    topic_id, key, place = room.topic_id if room else game.topic_id, topic_key(game, room), room.name if room else None
    assert topic_id is not None
    started = context.clock.now()
    with context.database.transaction() as session:
        source = row_for(session, Source, key)
        in_full = _needs_full_reading(context, source, game)
        from_post = cursor = source.cursor
        read_at = source.read_at
        if in_full:
            from_post = _room_anchor(session, room, started) if room else anchor(session, game)
        opening = None if room else last_announcement(session, game)
    topic = board.read_topic(topic_id, from_post)
    own_id, now = board.me().id, context.clock.now()
    # The first page may have been edited while the last was being fetched.
    checked_at = topic.as_of - (now - started)
    with context.database.transaction() as session:
        known = _known_posts(session, game, place, topic, in_full)
        last_read = max(filter(None, [read_at, *(seen.checked_at for seen in known.values())]), default=None)
        dated = date_posts(session, game, topic, cursor, last_read, topic.as_of + (now - started) + SECOND)
        dated = [each for each in dated if each.post.author.id != own_id]
        # Before any post is touched, since each query would write out what had changed so far.
        authors = dict.fromkeys(each.post.author for each in dated)
        members = {author: remember(session, game.board, author) for author in authors}
        # A sign-up is read whole, whatever was appended to it.
        merges = board.abilities.merges_posts and game.stage != "signups"
        store = PostStore(session, game, place, topic.as_of, now, merges)
        for each in dated:
            store.store(each, members[each.post.author], known.pop(each.post.id, None)).checked_at = checked_at
        absent = (seen for seen in known.values() if not seen.gone and _comes_after(seen, topic.posts[0]))
        missing = [seen.post_id for seen in absent] if in_full and not is_last else []
    if opening and in_full:
        _check_opening(board, topic_id, topic, opening, bool(missing))
    elsewhere = whereabouts(board, topic_id, missing) if game.stage == "playing" and not room else {}
    with context.database.transaction() as session:
        for post_id in missing:
            replace(store, session=session).note_absence(post_id, is_deleted=post_id not in elsewhere)
        for other in dict.fromkeys(elsewhere.values()):
            table = Table(context, session, session.get_one(Game, game.id))
            if table.first_time(f"split:{other}"):
                table.tell(PostsSplitOff(board.topic_url(other)))
        if not topic.locked and not is_last:
            source = note_success(session, key, now, checked_at if in_full else None)
            # If the last post that was read is gone, more may be: with no cursor, the next reading is a full one.
            is_intact = in_full or any(post.id == from_post for post in topic.posts)
            source.cursor = topic.posts[-1].id if topic.posts and is_intact else None
    if topic.locked:
        raise TopicInTrouble("locked")


def _comes_after(seen: SeenPost, first: Post) -> bool:
    """One from the same second as the first post read may just be on the page before."""
    return int(seen.post_id) > int(first.id) if first.leeway else seen.sent_at > first.sent_at


def _check_opening(board: Board, topic_id: str, topic: Topic, opening: str, others_are_missing: bool) -> None:
    """Players may have followed the post that opened the turn. If it alone was deleted, they have nowhere to go."""
    if any(post.id == opening for post in topic.posts):
        return
    other = topic_of(board, opening)
    if other != topic_id and (other or others_are_missing):
        raise TopicInTrouble("split", board.topic_url(other) if other else None)


def _needs_full_reading(context: Context, source: Source, game: Game) -> bool:
    now, timing = context.clock.now(), context.config.timing
    if (
        source.failing_since
        or source.read_at is None
        or source.cursor is None
        or now - source.read_at >= timing.recheck
    ):
        return True
    # Just before a deadline too, so that few edits could fall on either side of it.
    due = game.next_due
    return due is not None and now >= due - 2 * timing.poll and source.read_at <= due + timing.grace


def anchor(session: Session, game: Game) -> str | None:
    if game.stage == "signups":
        return first_post_to_read(session, game)
    announcements = select(Outgoing.remote_id).where(
        Outgoing.game_id == game.id,
        Outgoing.kind == "post",
        Outgoing.status.in_(("sent", "kept")),
        Outgoing.signal.is_not(None),
        Outgoing.remote_id.is_not(None),
    )
    latest = session.scalars(announcements.order_by(Outgoing.id.desc()).limit(ANNOUNCEMENTS_REREAD)).all()
    taken = session.get(Takeover, game.id)
    if taken and taken.from_post and len(latest) < ANNOUNCEMENTS_REREAD:
        return taken.from_post
    return latest[-1] if latest else None


def _room_anchor(session: Session, room: RoomTopic, now: datetime) -> str | None:
    old = select(SeenPost.post_id).filter_by(game_id=room.game_id, room=room.name)
    return session.scalars(old.where(SeenPost.sent_at < now - ROOM_REREAD).order_by(SeenPost.sent_at.desc())).first()


def _known_posts(session: Session, game: Game, room: str | None, topic: Topic, in_full: bool) -> dict[str, SeenPost]:
    """Only a full reading looks for deleted posts. Any other goes by ids, so its cost does not grow with the topic."""
    if not topic.posts:
        return {}
    if in_full:
        oldest = min(post.sent_at - post.leeway for post in topic.posts)
        found = session.scalars(_SEEN_SINCE, {"game": game.id, "oldest": oldest})
    else:
        found = session.scalars(_SEEN_AMONG, {"game": game.id, "ids": [post.id for post in topic.posts]})
    return {seen.post_id: seen for seen in found if seen.room == room}
