"""Which chapters the table has not read yet. While there is one, nothing else may show what it tells."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from conteur.service.config import Timing
from conteur.store.chapters import Chapter
from conteur.store.tables import Game, Outgoing

HELD = select(Chapter).join(Outgoing).where(Outgoing.status == "draft").order_by(Chapter.id)
_OF_GAME = HELD.where(Chapter.game_id == bindparam("game"))


def held_chapters(session: Session, game: Game) -> Sequence[Chapter]:
    return session.scalars(_OF_GAME, {"game": game.id}).all()


def awaiting_her(session: Session, game: Game) -> list[Chapter]:
    return [chapter for chapter in held_chapters(session, game) if chapter.settled_at is None]


def default_time(timing: Timing, now: datetime) -> datetime | None:
    return now + timing.answer_wait if timing.if_no_answer == "default" else None
