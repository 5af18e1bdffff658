"""Who has earned what."""

from sqlalchemy.orm import Session

from conteur.game.experience import Earned, Record
from conteur.store.tables import Game


def records_of(session: Session, game: Game) -> tuple[Record, ...]:
    return ()


def credit(session: Session, game: Game, earned: tuple[Earned, ...]) -> None:
    pass
