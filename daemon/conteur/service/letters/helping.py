"""Help by example, and what she may have meant."""

import tomllib
from functools import cache
from typing import Any

from conteur.phrases import Phrase
from conteur.reading.master.intents import INTENTS
from conteur.reading.master.lines import Line
from conteur.resources import shipped_folder
from conteur.service.letters.letter import Letter

LANGUAGES = ("es", "fr", "en")
MOST_SUGGESTED = 3
LONGEST_SHOWN = 80


@cache
def _help() -> dict[str, Any]:
    return tomllib.loads((shipped_folder("templates") / "help.toml").read_text("utf-8"))


def example_of(intent: str, language: str) -> str:
    return str(_help()["examples"][intent][LANGUAGES.index(language)])


def _listed(letter: Letter, intents: list[str]) -> list[object]:
    return [f"• {example_of(intent, letter.language)}" for intent in intents]


def all_help(letter: Letter) -> list[object]:
    return [Phrase("Write one command a line, such as:"), *_listed(letter, list(_help()["examples"]))]


def help_on(letter: Letter, about: str = "") -> list[object]:
    if near := _nearest(letter, about):
        verbs = {INTENTS[intent][0] for intent in near}
        kin = [intent for intent in _help()["examples"] if INTENTS[intent][0] in verbs]
        return [Phrase("Write one command a line, such as:"), *_listed(letter, kin), "", *_notes(kin)]
    return [
        Phrase("Write one command a line, such as:"),
        *_listed(letter, _usual(letter)),
        "",
        Phrase('I ask before anything that is final. For more: "help all", or "help deadline" for one command.'),
    ]


def _usual(letter: Letter) -> list[str]:
    return _help()["short"]["commands"] if letter.games else ["create", "signups", "take_over", "console", "address"]


def _notes(intents: list[str]) -> list[Phrase]:
    notes = {
        "deadline": Phrase('A time may also be "+6h", "Friday 20:00" or "31/01 22:00".'),
        "undo": Phrase('"history" numbers the steps. You see what would change before anything does.'),
        "order": Phrase("After the colon, write the order as that player would."),
        "excuse": Phrase("With no date, it is for the open turn."),
        "rewrite": Phrase("All the rest of your message is the story. The facts are added after it."),
        "answer": Phrase("If only one question is waiting, the answer alone will do."),
        "create": Phrase("Send just that line, and you get a form to fill in."),
    }
    return [notes[intent] for intent in intents if intent in notes]


def _nearest(letter: Letter, text: str) -> list[str]:
    return list(dict.fromkeys(intent for intent, _ in letter.grammar.nearest(text)))[:MOST_SUGGESTED]


def not_understood(letter: Letter, line: Line) -> list[object]:
    shown = line.text if len(line.text) <= LONGEST_SHOWN else f"{line.text[:LONGEST_SHOWN]}…"
    if line.hesitates:
        return [
            Phrase("I did nothing: «{line}» reads as a question, a doubt or a refusal.", line=shown),
            Phrase("To have it done, write the command alone. Put an unusual name in quotation marks."),
        ]
    said: list[object] = [Phrase("I did nothing, because I don't understand «{line}».", line=shown)]
    if near := _nearest(letter, line.text):
        return [*said, Phrase("The nearest commands:"), *_listed(letter, near)]
    usual = _listed(letter, _usual(letter))
    return [
        *said,
        Phrase("Write one command a line, such as:"),
        *usual,
        "",
        Phrase('Write "help" to see what I understand.'),
    ]
