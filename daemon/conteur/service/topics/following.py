"""Reads a game's topic: after going where she points, or where a merge has taken it."""

from contextlib import suppress

from sqlalchemy import select

from conteur.boards.board import Board, TopicUnavailable
from conteur.service.collect.topic import anchor, collect_topic
from conteur.service.context import Context
from conteur.service.table import open_table
from conteur.service.topics import notices
from conteur.service.topics.moving import enter_topic, has_own_topic, is_taken, move_of
from conteur.service.topics.watching import TopicInTrouble, report_trouble, topic_of
from conteur.store.chapters import TopicMove
from conteur.store.tables import Game, Outgoing


def follow_topic(context: Context, board: Board, game: Game) -> None:
    with context.database.transaction() as session:
        move, is_own = session.get(TopicMove, game.id), has_own_topic(session, game)
    if move and move.wanted:
        game = _go_where_she_points(context, board, game, move.wanted)
    try:
        collect_topic(context, board, game)
    except TopicUnavailable as error:
        if not is_own:
            raise
        if not isinstance(error, TopicInTrouble) and (merged := _follow_merge(context, board, game)):
            collect_topic(context, board, merged)
            return
        with open_table(context, game.id) as table:
            report_trouble(table, error)
        raise


def _go_where_she_points(context: Context, board: Board, game: Game, link: str) -> Game:
    old_is_open = False
    with suppress(TopicUnavailable):
        try:
            # The last votes that were cast there. The turn still can't close, since the new topic is unread.
            collect_topic(context, board, game, is_last=True)
            old_is_open = True
        except TopicInTrouble as error:
            old_is_open = error.trouble != "locked"
    return _enter(context, board, game, link, old_is_open, merged=False) or game


def _follow_merge(context: Context, board: Board, game: Game) -> Game | None:
    """The topic is gone, and the bot's last post in it is now in another."""
    with context.database.transaction() as session:
        posts = select(Outgoing.remote_id).filter_by(game_id=game.id, kind="post", status="sent", recipient=None)
        last = session.scalar(posts.order_by(Outgoing.id.desc()).limit(1))
        waiting = select(Outgoing.id).filter_by(game_id=game.id, label=notices.GameArrived.__name__, status="pending")
        # Just after a move, that post is still in the topic that the game has left.
        if session.scalar(waiting):
            return None
    topic_id = topic_of(board, last) if last else None
    if topic_id is None or topic_id == game.topic_id:
        return None
    return _enter(context, board, game, board.topic_url(topic_id), old_is_open=False, merged=True)


def _enter(context: Context, board: Board, game: Game, link: str, old_is_open: bool, merged: bool) -> Game | None:
    with context.database.transaction() as session:
        from_post = anchor(session, game)
    topic_id = topic = None
    with suppress(TopicUnavailable):
        topic_id = board.find_topic(link)
        topic = board.read_topic(topic_id, from_post)
    with open_table(context, game.id) as table:
        move = move_of(table.session, table.game)
        if move.wanted == link:
            move.wanted = None
        objection: notices.Objection
        if topic_id is None or topic is None:
            objection = "gone"
        elif is_taken(table.session, game, topic_id):
            objection = "taken"
        elif topic.locked:
            objection = "locked"
        else:
            enter_topic(table, board, topic_id, topic, old_is_open)
            table.tell(notices.TopicChanged(merged))
            return table.game
        if not merged:
            table.tell(notices.TopicRefused(link, objection))
    return None
