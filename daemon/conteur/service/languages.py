"""The language that a game is played in."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.reading.vocabulary import LANGUAGES
from conteur.resources import outside_rules
from conteur.rules import find_rules
from conteur.store.tables import Game, JournalEntry


def game_language(session: Session, game: Game) -> str:
    """As `Table.language`, but without opening the state, which may be what is broken."""
    option = select(JournalEntry.state["options"]["language"].as_string()).filter_by(game_id=game.id)
    chosen: str | None = session.scalars(option.order_by(JournalEntry.sequence.desc()).limit(1)).first()
    return chosen or find_rules(game.rules).language


def languages_of(rules: str) -> list[str]:
    """A rule set from another package has its own, and each that it brings a folder for."""
    outside = outside_rules(rules)
    return [each for each in LANGUAGES if not outside or each == outside.language or (outside.folder / each).is_dir()]
