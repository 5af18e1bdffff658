"""What can be wrong with a sheet. A template says it in the game's language, and `in_english` for the command line."""

from dataclasses import dataclass
from typing import Literal

from conteur.game.values import Value
from conteur.rules.challenges.sheets import HIGHEST_NUMBER, LONGEST_NAME

_LONGEST_SHOWN = 60

Cause = Literal[
    "no_name",
    "bad_name",
    "bad_ability",
    "bad_gender",
    "missing",
    "no_number",
    "not_a_number",
    "negative",
    "too_large",
    "twice",
    "misspelt",
    "two_sheets",
    "unknown_player",
    "no_player",
    "two_characters",
]

_ENGLISH: dict[Cause, str] = {
    "no_name": "the character has no name.",
    "bad_name": f"a name needs a letter, and has at most {LONGEST_NAME} characters, with none of , ; : ( ) in it.",
    "bad_ability": f'"{{value}}": an ability\'s name needs a letter, and has at most {LONGEST_NAME} characters.',
    "bad_gender": 'the gender "{value}" is not known. Write f or m, or leave it out.',
    "missing": "{field} is missing. Write 0 for an empty pool.",
    "no_number": '"{value}" needs a name and then a number, as in "Brawl 2".',
    "not_a_number": '{field} "{value}" is not a whole number.',
    "negative": '{field} "{value}" is negative.',
    "too_large": f'{{field}} "{{value}}" is too large. The most is {HIGHEST_NUMBER}.',
    "twice": "{field} is given twice.",
    "misspelt": 'is "{value}" meant for {field}? Correct it or, if it is an ability, give {field} too.',
    "two_sheets": "this character has two sheets. Keep one.",
    "unknown_player": 'the player "{value}" has no seat in this game. `conteur enrol` gives one.',
    "no_player": "a player has this name. Say who plays the character: that player, or NPC.",
    "two_characters": "{field} already plays {value}, and a player has one character.",
}


@dataclass(frozen=True)
class Flaw(Value):
    cause: Cause
    character: str = ""
    field: str = ""
    """One of `LEVELS`, or else as it was written."""
    value: str = ""

    def in_english(self) -> str:
        told = _ENGLISH[self.cause].format(field=self.field, value=self.value)
        return f"{self.character}: {told}" if self.character else told


class BrokenSheet(Exception):
    def __init__(self, *flaws: Flaw) -> None:
        super().__init__(*flaws)
        self.flaws = flaws


def shown(written: object) -> str:
    text = " ".join(str(written).split())
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
