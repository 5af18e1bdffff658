"""The names by which a table knows its players."""

from functools import lru_cache
from pathlib import Path

from sqlalchemy.orm import Session

from conteur.game.values import MASTER
from conteur.reading.names import Roster
from conteur.service.people.masters import masters_of
from conteur.store.tables import Game, Holder


def roster_of(session: Session, game: Game, own_words: Path | None) -> Roster:
    names = {holder.seat: names_of(holder) for holder in game.seats}
    seated = {holder.member_id for holder in game.seats}
    if hosts := [each.name for each in masters_of(session, game) if each.id not in seated]:
        names[MASTER] = hosts
    return _roster(tuple((key, tuple(known_as)) for key, known_as in names.items()), own_words)


def names_of(holder: Holder) -> list[str]:
    former = holder.member.former_names if holder.member else []
    return [holder.name, *former, *holder.nicknames, *([holder.character] if holder.character else [])]


@lru_cache(maxsize=32)
def _roster(names: tuple[tuple[str, tuple[str, ...]], ...], own_words: Path | None) -> Roster:
    return Roster(dict(names), own_words)
