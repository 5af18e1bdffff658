"""Reads a short answer to a question that the daemon asked: "sí", "la seconde", "Marco"."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from conteur.errors import UserError
from conteur.files import read_table
from conteur.game.actions import Action
from conteur.reading.names import Roster
from conteur.reading.readings import Ordered
from conteur.reading.words import Phrases, tokenize
from conteur.resources import shipped_folder

LONGEST_REPLY = 120
FILE = "replies.toml"
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}


@dataclass(frozen=True)
class Asked:
    """The question: the orders that it offered and, if only a name was missing, the action that wants one."""

    options: Sequence[Ordered] = ()
    action: Action | None = None


@dataclass(frozen=True)
class Declined:
    """He meant none of them."""


def read_reply(text: str, asked: Asked, roster: Roster, extra: Path | None = None) -> Ordered | Declined | None:
    """None unless the whole text is an answer, and a clear one. It is then read like any other message."""
    if len(text) > LONGEST_REPLY or "?" in text:
        return None
    said, rest = _take_apart(text, extra)
    if rest or not said:
        return _by_name(text, rest, asked, roster) if said <= {"yes"} else None
    if asked.options and roster.spelt_out_at(tokenize(text), 0):
        return None  # A player is called "Uno", or "Vale".
    if said == {"no"}:
        return Declined() if asked.options else None
    if said == {"yes"}:
        return asked.options[0] if len(asked.options) == 1 else None
    chosen = said - {"yes"}
    place = _PLACES.get(chosen.pop()) if len(chosen) == 1 else None
    return asked.options[place] if place is not None and max(place, 0) < len(asked.options) else None


def is_yes(text: str, extra: Path | None = None) -> bool:
    """Only a yes and nothing more: "sí, pero..." and "si quieres" are not."""
    return len(text) <= LONGEST_REPLY and "?" not in text and _take_apart(text, extra) == ({"yes"}, "")


def _take_apart(text: str, extra: Path | None) -> tuple[set[str], str]:
    """The kinds of answer that it holds, and the stretch of text that is neither answer nor padding."""
    tokens, words = tokenize(text), reply_words(extra)
    said, unknown, index = set(), [], 0
    while index < len(tokens):
        length, kind = words.at(tokens, index) or (1, None)
        if kind is None and tokens[index].is_word:
            unknown.append(tokens[index])
        elif kind not in (None, "pads"):
            said.add(str(kind))
        index += length
    return said, text[unknown[0].start : unknown[-1].end] if unknown else ""


def _by_name(text: str, rest: str, asked: Asked, roster: Roster) -> Ordered | None:
    # The whole text first: a name may begin with a word that looks like padding, as "La Fouine" does.
    key = roster.match(text.strip(" .!\n")).key or (roster.match(rest).key if rest else None)
    if key is None:
        return None
    naming = [option for option in asked.options if key in option.targets]
    if naming:
        # A name that every option shares settles nothing, unless there is one option and it names nobody else.
        is_decisive = len(asked.options) > 1 or naming[0].targets == (key,)
        return naming[0] if len(naming) == 1 and is_decisive else None
    action = asked.action
    return Ordered(action.name, (key,)) if action and action.targets == 1 and not action.takes_text else None


@cache
def reply_words(extra: Path | None) -> Phrases[str]:
    paths = [shipped_folder("config") / "vocabulary" / FILE, *(extra.glob(FILE) if extra else [])]
    kinds = ("yes", "no", *_PLACES, "pads")
    entries = []
    for path in paths:
        for kind, phrases in read_table(path).items():
            if kind not in kinds or not isinstance(phrases, list) or not all(isinstance(each, str) for each in phrases):
                raise UserError(f'{path}: {kind}: write one of {", ".join(kinds)}, as a list such as ["vale", "ok"].')
            entries += [(phrase, kind) for phrase in phrases]
    return Phrases(entries)
