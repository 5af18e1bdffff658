"""Looks for the chapter that she posts from her own account. It may be in a scene's topic, or after the game's end."""

from sqlalchemy import select

from conteur.boards.board import Board, Post, Topic
from conteur.service.chapters import notices
from conteur.service.chapters.held import HELD, awaiting_her
from conteur.service.chapters.releasing import settle
from conteur.service.collect import sources
from conteur.service.context import Context
from conteur.service.people.masters import masters_of
from conteur.service.table import Table, open_table
from conteur.store.chapters import Chapter
from conteur.store.tables import Outgoing, Source

POLLS_BEFORE = 3
"""She may post just after saying that she will, before her message has been read."""
_HERS = HELD.where(Chapter.hers_since.is_not(None), Chapter.settled_at.is_(None))


def source_key(chapter: Chapter) -> str:
    return f"chapter:{chapter.id}"


def find_own_chapters(context: Context, name: str, board: Board) -> None:
    login = sources.login_key(name)
    with context.database.transaction() as session:
        due = [
            chapter
            for chapter in session.scalars(_HERS).all()
            if chapter.row.board == name
            if sources.is_due(context, sources.row_for(session, Source, source_key(chapter)), [])
        ]
    for chapter in due:
        with sources.recording_failure(context, source_key(chapter), login):
            sources.check_login(context, login)
            _look_for(context, board, chapter)


def _look_for(context: Context, board: Board, wanted: Chapter) -> None:
    with open_table(context, wanted.game_id) as table:
        link = wanted.row.recipient or table.game.topic_url
        told = select(Outgoing.remote_id).filter_by(game_id=wanted.game_id, kind="post", recipient=wanted.row.recipient)
        earlier = told.where(Outgoing.sent_at < wanted.drafted_at, Outgoing.remote_id.is_not(None))
        from_post = table.session.scalar(earlier.order_by(Outgoing.id.desc()).limit(1))
    topic = board.read_topic(board.find_topic(link), from_post)
    with open_table(context, wanted.game_id) as table:
        sources.note_success(table.session, source_key(wanted), table.now, topic.as_of)
        # She may have changed her mind meanwhile.
        for chapter in awaiting_her(table.session, table.game):
            if (chapter.id, chapter.hers_since) == (wanted.id, wanted.hers_since):
                _take(table, chapter, _her_post(table, chapter, topic))


def _her_post(table: Table, chapter: Chapter, topic: Topic) -> Post | None:
    assert chapter.hers_since
    masters = {master.remote_id for master in masters_of(table.session, table.game)}
    lead = topic.as_of - table.now
    hers = [
        post
        for post in topic.posts
        if post.author.id in masters and post.sent_at + post.leeway >= chapter.drafted_at + lead
    ]
    if chapter.her_post:
        return next((post for post in hers if post.id == chapter.her_post), None)
    taken = set(table.session.scalars(select(Chapter.her_post).filter_by(game_id=table.game.id)))
    since = chapter.hers_since + lead - POLLS_BEFORE * table.timing.poll
    return next((post for post in hers if post.sent_at + post.leeway >= since and post.id not in taken), None)


def _take(table: Table, chapter: Chapter, post: Post | None) -> None:
    if post:
        chapter.her_post, chapter.her_post_at = post.id, post.sent_at
        settle(table, chapter)
    elif chapter.her_post:
        chapter.her_post = chapter.hers_since = None
        table.tell(notices.OwnChapterNotFound(chapter.id))
