"""Takes a game to another topic. Posts keep their ids wherever they go, so none is read twice."""

from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from conteur.boards.board import Board, Topic
from conteur.service.collect.sources import row_for, topic_key
from conteur.service.context import ACTIVE, log
from conteur.service.deliver.outbox import UNSENT, drop_unsent
from conteur.service.people.members import remember
from conteur.service.table import Table
from conteur.service.topics import notices
from conteur.store.chapters import TopicMove
from conteur.store.signups import SignupTopic
from conteur.store.tables import Game, Outgoing, SeenPost, Source

FAREWELL_LASTS = timedelta(hours=1)


def move_of(session: Session, game: Game) -> TopicMove:
    move = session.get(TopicMove, game.id) or TopicMove(game_id=game.id)
    session.add(move)
    return move


def has_own_topic(session: Session, game: Game) -> bool:
    if game.stage not in ("signups", "preparing"):
        return True
    signups = session.get(SignupTopic, game.id)
    return game.stage != "signups" and not (signups and signups.is_leaving)


def is_taken(session: Session, game: Game, topic_id: str) -> bool:
    others = select(Game.id).filter_by(board=game.board, topic_id=topic_id).where(Game.id != game.id)
    return session.scalar(others.where(Game.stage.in_(ACTIVE))) is not None


def enter_topic(table: Table, board: Board, topic_id: str, topic: Topic, old_is_open: bool) -> None:
    """It may be the topic that the game is already in: she then accepts it as it now is."""
    session, game, old_url = table.session, table.game, table.game.topic_url
    is_another = topic_id != game.topic_id
    game.topic_id, game.topic_url = topic_id, board.topic_url(topic_id)
    move_of(session, game).moved_at = table.now
    source = row_for(session, Source, topic_key(game))
    source.cursor = source.read_at = None
    # Those that are in this topic are found again by the next reading, and the rest are not deleted.
    session.execute(update(SeenPost).filter_by(game_id=game.id, room=None).values(gone=True))
    if is_another:
        _pass_over_history(table, topic)
        _redirect_unsent(table, old_url)
        table.tell(notices.GameArrived())
        log.info("%s: now in %s", game.name, game.topic_url)
    _bring_the_count(table, topic)
    if is_another and old_is_open:
        table.tell(notices.GameLeft(old_url, game.topic_url))
        farewell = update(Outgoing).filter_by(game_id=game.id, label=notices.GameLeft.__name__, status="pending")
        session.execute(farewell.values(expires_at=table.now + FAREWELL_LASTS))


def _pass_over_history(table: Table, topic: Topic) -> None:
    """What was said there before this turn was not said in the game."""
    session, game, timer = table.session, table.game, table.state.next_timer()
    since = timer.opened_at if timer and timer.opened_at else table.now
    known = set(session.scalars(select(SeenPost.post_id).filter_by(game_id=game.id)))
    for post in topic.posts:
        if post.sent_at < since and post.id not in known:
            author = remember(session, game.board, post.author)
            seen = SeenPost(game_id=game.id, post_id=post.id, member_id=author.id, sent_at=post.sent_at, gone=True)
            seen.html, seen.checked_at = post.html, table.now
            session.add(seen)


def _redirect_unsent(table: Table, old_url: str) -> None:
    ours = Outgoing.game_id == table.game.id
    drop_unsent(table.session, ours, Outgoing.label == notices.GameArrived.__name__)
    for row in table.session.scalars(select(Outgoing).where(ours, Outgoing.status.in_(UNSENT)).filter_by(kind="post")):
        if row.recipient in (None, old_url):
            row.recipient = row.retry_at = row.error = None


def _bring_the_count(table: Table, topic: Topic) -> None:
    """The open vote's running post is made anew, unless it is there already or has yet to go."""
    timer = table.state.next_timer()
    if timer is None or not timer.running or timer.closes != "posts":
        return
    running = select(Outgoing).where(Outgoing.game_id == table.game.id, Outgoing.running_post.is_not(None))
    latest = table.session.scalar(running.order_by(Outgoing.id.desc()).limit(1))
    if latest is None:
        return
    its_versions = running.filter_by(running_post=latest.running_post)
    post = table.session.scalar(its_versions.filter_by(kind="post").order_by(Outgoing.id.desc()).limit(1))
    if post is None or post.status in UNSENT or post.remote_id in {each.id for each in topic.posts}:
        return
    drop_unsent(table.session, Outgoing.game_id == table.game.id, Outgoing.running_post == latest.running_post)
    same = ("board", "game_id", "label", "subject", "text", "priority", "running_post")
    table.session.add(Outgoing(kind="post", created_at=table.now, **{name: getattr(latest, name) for name in same}))
