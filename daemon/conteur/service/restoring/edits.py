"""A chapter may quote a post that was edited or deleted since the backup. Nothing tells which of the two came first."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import select

from conteur.service.table import Table
from conteur.store.tables import Incoming, SeenPost


def earlier_texts(table: Table, moment: datetime) -> dict[str, str]:
    """Of the posts whose change was seen only after that moment."""
    changes = select(Incoming.remote_id, Incoming.previous).filter_by(game_id=table.game.id, room=None)
    changes = changes.where(Incoming.seen_at > moment).order_by(Incoming.id.desc())
    return {post: previous for post, previous in table.session.execute(changes) if post and previous}


@contextmanager
def posts_as_before(table: Table, moment: datetime) -> Iterator[None]:
    texts = earlier_texts(table, moment)
    changed = select(SeenPost).filter_by(game_id=table.game.id).where(SeenPost.post_id.in_(texts))
    present = {post: (post.html, post.gone) for post in table.session.scalars(changed)}
    for post in present:
        post.html, post.gone = texts[post.post_id], False
    yield
    for post, (html, gone) in present.items():
        post.html, post.gone = html, gone
