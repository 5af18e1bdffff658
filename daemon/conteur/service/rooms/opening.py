"""Makes a private forum safe for a game, and starts the game's topic in it."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import select

from conteur.boards.board import Board, Listed, NotAllowed
from conteur.game.rooms import WAITING_ROOM
from conteur.service.collect.sources import login_key
from conteur.service.context import Context
from conteur.service.deliver import flood
from conteur.service.rooms import notices
from conteur.service.rooms.groups import make_group_hold
from conteur.service.table import Table, open_table
from conteur.store.tables import Game, Outgoing, RoomTopic
from conteur.story import markup


class Blocked(Exception):
    def __init__(self, cause: notices.Cause, links: tuple[str, ...] = ()) -> None:
        self.cause, self.links = cause, links


def open_forum(context: Context, board: Board, room: RoomTopic) -> str | None:
    """The topic's id, or None if it is not the moment."""
    game, is_secret = room.game, room.name != WAITING_ROOM
    with open_table(context, game.id) as table:
        if not _is_our_turn(table, board, room):
            return None
        players = {holder.member.remote_id for holder in table.game.seats if holder.member}
        text = markup.write(table.draft(notices.RoomOpening(room.name, room.takes_orders)), board.abilities.markup)
    topics = [topic for topic in board.list_topics(room.forum_id) if not topic.pinned]
    ours = next((topic for topic in topics if _is_left_by_last_try(board, topic, game.name)), None)
    if is_secret:
        _clear(context, board, room, [topic for topic in topics if topic is not ours])
    with suppress(NotAllowed):
        leaders = {leader.id for leader in make_group_hold(board, room, ()).leaders}
        if is_secret and leaders & players:
            raise Blocked("leader_plays")
    return ours.id if ours else _start_topic(context, board, room, text)


def _is_left_by_last_try(board: Board, topic: Listed, title: str) -> bool:
    """One with replies is an earlier game's: a name can come back with a new database."""
    return (topic.title, topic.author_id) == (title, board.me().id) and len(board.read_topic(topic.id).posts) == 1


def _is_our_turn(table: Table, board: Board, room: RoomTopic) -> bool:
    on_board = Game.board == table.game.board
    users = select(RoomTopic.status).join(Game).where(on_board, RoomTopic.forum_id == room.forum_id)
    states = set(table.session.scalars(users))
    if "open" in states:
        raise Blocked("in_use")
    # A public post must find the flood clock free when its wait is over.
    posts = select(Outgoing.id).join(Game).where(on_board, Outgoing.kind == "post", Outgoing.status == "pending")
    is_free = table.session.scalars(posts.where(Outgoing.attempts == 0)).first() is None
    may_write = flood.may_write(table.session, login_key(table.game.board), board.abilities.flood_delay, table.now)
    return "closing" not in states and is_free and may_write


def _clear(context: Context, board: Board, room: RoomTopic, old: Sequence[Listed]) -> None:
    """Whoever enters could read what earlier games left there."""
    archive = context.config.boards[room.game.board].archive_forum
    # Never anybody else's: a mistyped number would empty a public forum.
    own = [topic.id for topic in old if topic.author_id == board.me().id]
    if own and archive:
        with suppress(NotAllowed):
            board.move_topics(room.forum_id, own, str(archive))
            old = [topic for topic in old if topic.id not in own]
    if old:
        raise Blocked("old_topics", tuple(board.topic_url(topic.id) for topic in old))


def _start_topic(context: Context, board: Board, room: RoomTopic, text: str) -> str:
    before = _own_posts(board)
    topic_id = board.start_topic(room.forum_id, room.game.name, text)
    flood.restart_clock(context, login_key(room.game.board), board.abilities.flood_delay)
    if room.name != WAITING_ROOM and _own_posts(board) > before:
        with open_table(context, room.game_id) as table:
            table.tell(notices.RoomCountsPosts(room.name))
    return topic_id


def _own_posts(board: Board) -> int:
    try:
        return board.read_profile(board.me().id).posts or 0
    except NotAllowed:
        return 0
