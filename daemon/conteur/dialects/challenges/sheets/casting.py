"""Makes the rules' sheets of what was written, in the light of the chronicle and its players."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from conteur.dialects.challenges.sheets.entry import Entry
from conteur.dialects.challenges.sheets.flaws import BrokenSheet, Flaw, shown
from conteur.dialects.challenges.sheets.words import LEVELS, key_of, meaning
from conteur.game.values import MASTER, Seat
from conteur.reading.words import lowered
from conteur.rules.challenges.sheets import NATURES, Ability, Sheet
from conteur.rules.challenges.state import Chronicle

Names = Mapping[Seat, Sequence[str]]


def sheet_of(entry: Entry, state: Chronicle, names: Names, own_words: Path | None, *, amends: bool = False) -> Sheet:
    """If it `amends`, what the entry leaves out stays as it was. A character never loses its player by omission."""
    sheets = (character.sheet for character in state.characters.values())
    former = next((sheet for sheet in sheets if key_of(sheet.name) == key_of(entry.name)), None)
    kept = former if amends else None
    levels = ({level: getattr(kept, level) for level in LEVELS} if kept else {}) | dict(entry.levels)
    flaws = [Flaw("missing", entry.name, nature) for nature in NATURES if nature not in levels]
    seat = _seat_of(entry.player, state, names, own_words) if entry.player else former.seat if former else MASTER
    if seat is None:
        flaws.append(Flaw("unknown_player", entry.name, value=shown(entry.player)))
    elif not entry.player and not former and _seat_of(entry.name, state, names, own_words) not in (None, MASTER):
        flaws.append(Flaw("no_player", entry.name))
    if flaws or seat is None:
        raise BrokenSheet(*flaws)
    return Sheet(
        former.name if former else entry.name,
        seat,
        levels["physical"],
        levels["social"],
        levels["mental"],
        levels.get("celerity", 0),
        _abilities(entry, former, kept),
        entry.gender or (kept.gender if kept else None),
    )


def check_together(sheet: Sheet, earlier: Sequence[Sheet], names: Names) -> None:
    """`earlier` are the other sheets that the chronicle would then have."""
    for other in earlier:
        if key_of(other.name) == key_of(sheet.name):
            raise BrokenSheet(Flaw("two_sheets", sheet.name))
        if other.seat == sheet.seat != MASTER:
            raise BrokenSheet(Flaw("two_characters", sheet.name, names[sheet.seat][0], other.name))


def untouched(state: Chronicle, entries: Sequence[Entry]) -> list[Sheet]:
    entered = {key_of(entry.name) for entry in entries}
    return [character.sheet for character in state.characters.values() if key_of(character.name) not in entered]


def _seat_of(player: str, state: Chronicle, names: Names, own_words: Path | None) -> Seat | None:
    """Accents and punctuation count only between two members who differ in nothing else."""
    seated = {seat: known_as for seat, known_as in names.items() if seat in (*state.seats, MASTER)}
    for form in (lowered, key_of):
        if seats := [seat for seat, known_as in seated.items() if form(player) in map(form, known_as)]:
            return seats[0] if len(seats) == 1 else None
    return MASTER if meaning(player, own_words) == "storyteller" else None


def _abilities(entry: Entry, former: Sheet | None, kept: Sheet | None) -> tuple[Ability, ...]:
    """One that the character had keeps its spelling, under which its spent points are counted."""
    spellings = {key_of(name): name for name in former.points} if former else {}
    given = {spellings.get(key_of(name), name): points for name, points in entry.abilities.items()}
    return tuple(Ability(name, points) for name, points in ((kept.points if kept else {}) | given).items() if points)
