"""Keeps which scenes a game has told, for its later chapters and for the next game on that board."""

from collections import Counter

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.store.tables import Game, Mark
from conteur.story.scenes import Repertoire

_TOLD = "scene "


def load_repertoire(session: Session, game: Game) -> Repertoire:
    earlier = select(Game.id).filter_by(board=game.board, rules=game.rules).where(Game.id < game.id)
    last = session.scalar(earlier.where(Game.began_at.is_not(None)).order_by(Game.id.desc()).limit(1))
    return Repertoire(_told_in(session, game.id), Counter() if last is None else _told_in(session, last))


def keep_repertoire(session: Session, game: Game, repertoire: Repertoire) -> None:
    """A mark for each time that a variant was told."""
    kept = _told_in(session, game.id)
    for variant, times in repertoire.this_game.items():
        session.add_all(Mark(game_id=game.id, key=f"{_TOLD}{variant} {nth}") for nth in range(kept[variant], times))
    session.flush()


def _told_in(session: Session, game_id: int) -> Counter[str]:
    keys = session.scalars(select(Mark.key).filter_by(game_id=game_id).where(Mark.key.startswith(_TOLD)))
    return Counter(key.removeprefix(_TOLD).rpartition(" ")[0] for key in keys)
