"""A standing sign-up topic serves game after game."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.store.signups import SignupTopic, Wish
from conteur.store.tables import Game


def last_use(session: Session, game: Game) -> SignupTopic | None:
    """Sign-ups that were cancelled are passed over: whoever joined them is still waiting for a game."""
    uses = select(SignupTopic).join(Game).where(Game.board == game.board, SignupTopic.topic_id == game.topic_id)
    closed = uses.where(SignupTopic.closed_at.is_not(None))
    return session.scalars(closed.order_by(SignupTopic.closed_at.desc())).first()


def first_post_to_read(session: Session, game: Game) -> str | None:
    """A full reading need not go back through the sign-ups of earlier games."""
    signups = session.get_one(SignupTopic, game.id)
    if signups.from_post or (earlier := last_use(session, game)) is None:
        return signups.from_post
    posts = session.scalars(select(Wish.post_id).filter_by(game_id=earlier.game_id))
    return max(filter(None, posts), key=int, default=None)
