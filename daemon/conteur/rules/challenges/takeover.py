"""Carries on a chronicle that was begun by hand, between two rounds. The storyteller then opens its scenes."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from conteur.game.takeover import CHARACTER, GENDER, Column, Item, Line, TakeOver
from conteur.game.values import MASTER, Seat
from conteur.phrases import Phrase
from conteur.rules.challenges.sheets import (
    LONGEST_NAME,
    LONGEST_TEXT,
    MOST_KEPT,
    NATURES,
    Ability,
    Character,
    Gender,
    Sheet,
    folded,
)
from conteur.rules.challenges.state import Chronicle

GENDERS: dict[str | None, Gender] = {"f": "f", "m": "m"}


class ChallengesHandover:
    roles: Mapping[str, str] = {}
    turns: tuple[str, ...] = ("scenario",)
    has_deadline = False
    columns: tuple[Column, ...] = (
        Column("player", "name", Phrase('Player: the name on the board, or "NPC" for one of yours.'), required=True),
        Column("character", "name", CHARACTER.takes, required=True),
        Column(
            "physical", "gauge", Phrase('Physical: "5" if the pool is full, "3 of 5" if 3 are left.'), required=True
        ),
        Column("social", "gauge", Phrase("Social: likewise."), required=True),
        Column("mental", "gauge", Phrase("Mental: likewise."), required=True),
        Column("celerity", "gauge", Phrase("Celerity: its level, if any.")),
        Column("abilities", "gauges", Phrase('Abilities: as in "Brawl 1 of 2, Dodge 3", or in a column each.')),
        Column("wounds", "texts", Phrase("Wounds: in your words, with + between two.")),
        GENDER,
    )
    example: tuple[Phrase, ...] = (
        Phrase("Player; Character; Physical; Social; Mental; Celerity; Abilities; Wounds"),
        Phrase("Ana; Irène; 3 of 5; 4; 3; 1; Brawl 1 of 2, Dodge 3; broken arm"),
        Phrase("Bob; Victor; 4; 2 of 3; 6; 0; Hacking 2"),
        Phrase("NPC; Le Prince; 6; 7; 5; 2"),
    )

    def deal(self, lines: Sequence[Line]) -> dict[Seat, str]:
        return {}

    def resume(self, state: Chronicle, command: TakeOver, now: datetime) -> None:
        state.phase, state.scenario = "scenario", command.turn.number if command.turn else 1
        for line in command.lines:
            # A player may have no sheet yet.
            if not line.cells and line.seat != MASTER:
                continue
            character = _character(line)
            if state.character(character.name):
                raise line.refusal(Phrase("{name} is there twice.", name=character.name))
            state.characters[character.name] = character

    def describe(self, state: Chronicle, line: Line, names: Mapping[Seat, str]) -> Sequence[object]:
        character = state.character(line.word("character") or "")
        if character is None:
            return [Phrase("has no sheet yet")]
        sheet = character.sheet
        pools = {nature: f"{character.pool(nature)}/{sheet.pool(nature)}" for nature in NATURES}
        return [
            character.name,
            Phrase(
                "physical {physical}, social {social}, mental {mental}, Celerity {celerity}",
                celerity=sheet.celerity,
                **{str(nature): pool for nature, pool in pools.items()},
            ),
            *(f"{name} {character.points(name)}/{full}" for name, full in sheet.points.items()),
            *(Phrase("wound ({wound})", wound=wound) for wound in character.wounds),
        ]

    def public_facts(self, state: Chronicle) -> None:
        return None


def _character(line: Line) -> Character:
    name, abilities, wounds = line.word("character"), line.cells.get("abilities", ()), line.words("wounds")
    if name is None or not all(nature in line.cells for nature in NATURES):
        raise line.refusal(Phrase("a sheet needs a character's name and its three pools. Write 0 for an empty one."))
    if any(mark in name for mark in ",;:()") or not any(map(str.isalpha, name)):
        raise line.refusal(Phrase("a character's name needs a letter, and takes none of , ; : ( )"))
    longest_name = max(len(each) for each in (name, *line.words("abilities")))
    if longest_name > LONGEST_NAME or len(wounds) > MOST_KEPT or any(len(each) > LONGEST_TEXT for each in wounds):
        raise line.refusal(Phrase("a name or the wounds are too long. Shorten them."))
    spellings = [folded(ability.word) for ability in abilities]
    if twice := next((each.word for each in abilities if spellings.count(folded(each.word)) > 1), None):
        raise line.refusal(Phrase("{name} is there twice.", name=twice))
    pools = {nature: line.cells[nature][0] for nature in NATURES}
    sheet = Sheet(
        name,
        line.seat,
        pools["physical"].full,
        pools["social"].full,
        pools["mental"].full,
        line.cells.get("celerity", (Item(""),))[0].full,
        tuple(Ability(each.word, each.full) for each in abilities if each.full),
        GENDERS.get(line.word("gender")),
    )
    lost = {nature: pool.full - pool.count for nature, pool in pools.items() if pool.count < pool.full}
    spent = {each.word: each.full - each.count for each in abilities if each.count < each.full}
    return Character(sheet, lost, spent, wounds)
