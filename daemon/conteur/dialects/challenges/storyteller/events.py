"""What the storyteller is told about her own messages. `to` is always `MASTER`."""

from dataclasses import dataclass
from typing import Literal

from conteur.dialects.challenges.sheets.flaws import Flaw
from conteur.game.events import PrivateEvent, Refusal
from conteur.rules.challenges.records import Request

Cause = Literal[
    "no_command",
    "unclear_move",  # `word` is her character
    "incomplete",  # it lacks a part that `verb` needs, or has one too many
    "unknown_word",  # `word`; `choices` are the names that could stand there
    "unknown_character",  # `word`, `choices`
    "unknown_scene",  # `word`, `choices`
    "no_sheet",  # `word` is a player
    "several_names",  # `word`, `choices`
    "name_or_sign",  # `word`
    "misspelt_ability",  # `word`, `choices`
    "bad_link",
    "short_link",
    "broken_sheet",  # `flaws`
    "unclear_answer",  # a bare yes or no could answer several things; `choices` are those who await approval
    "nothing_to_confirm",
    "rules",  # their refusal comes next
]


@dataclass(frozen=True)
class StorytellerHelp(PrivateEvent):
    pass


@dataclass(frozen=True)
class LineRefused(Refusal):
    """Nothing in her message was done."""

    number: int | None
    """None if the message had only this line."""
    line: str
    cause: Cause
    verb: str | None = None
    word: str = ""
    choices: tuple[str, ...] = ()
    flaws: tuple[Flaw, ...] = ()


@dataclass(frozen=True)
class WhichMeant(PrivateEvent):
    """Her message waits for a name."""

    line: str
    what: Literal["scene", "action", "request"]
    choices: tuple[str, ...]
    requests: tuple[Request, ...] = ()


@dataclass(frozen=True)
class ConfirmationWanted(PrivateEvent):
    ends_scenario: bool
    ends_chronicle: bool
    scenes: tuple[str, ...]
    """Those that would close."""
    dropped: tuple[str, ...]
    """The characters whose sheets would go."""


@dataclass(frozen=True)
class NotConfirmed(PrivateEvent):
    pass


class BadLine(Exception):
    def __init__(self, cause: Cause, word: str = "", choices: tuple[str, ...] = ()) -> None:
        super().__init__(cause)
        self.cause, self.word, self.choices = cause, word, choices
