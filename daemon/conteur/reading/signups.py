"""Reads a post in a sign-up topic: does its author join, withdraw, hesitate, or only talk?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from conteur.reading.text import own_text
from conteur.reading.word_lists import ANY_KEY, read_lists
from conteur.reading.words import LONGEST_MESSAGE, Phrases, tokenize
from conteur.resources import shipped_folder

FILE = "signups.toml"
LISTS = (
    *("joins", "joins_alone", "echoes", "leaves", "leaves_alone", "hints", "others"),
    *("hedges", "conditions", "negations", "corrections", "breaks", "pads", "talk"),
)
Wanted = Literal["join", "leave", "unsure"]

_UNKNOWN = "unknown"
_NEGATION_REACH = 3
_CITED = re.compile(r'«[^«»\n]*»|“[^“”\n]*”|"[^"\n]*"')
_SMILEY = re.compile(r"(?<!\w)(?::[a-z_]+:|[:;=]-?[DPpOo3]|[xX][dD]+|<3)(?!\w)")
_DRAWN_OUT = re.compile(r"([^\W\d_])\1{2,}")
_SENTENCE = re.compile(r"[^.!?…\n]+[.!?…]*")
_CLAUSE_MARKS = frozenset(",;:()–—")

Clause = list[str]
"""For each of its phrases, the name of the list that holds it. Pads are left out."""


@dataclass(frozen=True)
class Signup:
    wish: Wanted | None = None
    for_another: bool = False
    """It also speaks for somebody else, who has to post for himself."""


def read_signup(html: str, extra: Path | None = None) -> Signup:
    text = _DRAWN_OUT.sub(r"\1", _SMILEY.sub(",", own_text(html)[:LONGEST_MESSAGE]))
    # Words between quotation marks are cited, unless they are all there is.
    if re.search(r"\w", uncited := _CITED.sub(" ", text)):
        text = uncited
    words = signup_words(extra)
    sentences = [(list(_clauses(each, words)), "?" in each) for each in _SENTENCE.findall(text)]
    everything = [clause for clauses, _ in sentences for clause in clauses]
    wishes: set[Wanted] = set()
    is_corrected = False
    for clauses, is_question in sentences:
        for clause in clauses:
            is_corrected = is_corrected or "corrections" in clause
            if wish := _wish(clause, clauses, everything, is_question, "<blockquote" in html):
                wishes, is_corrected = {wish} if is_corrected else wishes | {wish}, False
    return Signup(_settle(wishes, everything), any("others" in clause for clause in everything))


def _settle(wishes: set[Wanted], clauses: list[Clause]) -> Wanted | None:
    if len(wishes) > 1:
        return "unsure"
    if wishes == {"leave"}:
        return "leave"
    if any(_said(clause) == {"hedges"} for clause in clauses):
        return "unsure"
    if wishes:
        return wishes.pop()
    return "unsure" if any("hints" in clause and "others" not in clause for clause in clauses) else None


def _wish(clause: Clause, sentence: list[Clause], post: list[Clause], is_question: bool, quotes: bool) -> Wanted | None:
    said = _said(clause)
    # "Si ..." opens a condition; a "si" with nothing after it is a Spanish yes.
    is_open = is_question or any("conditions" in each[:-1] for each in sentence)
    is_hedged = any("hedges" in each for each in sentence)
    bare = said - {"hedges"}
    if "leaves" in said or bare == {"leaves_alone"}:
        is_plain = not said & {"hedges", "joins"} and not _is_negated(clause, "leaves")
        return "leave" if is_plain and not is_open else "unsure"
    if "joins" in said:
        return "unsure" if is_open or is_hedged or _is_negated(clause, "joins") else "join"
    if "joins_alone" in bare and bare <= {"joins_alone", "echoes"}:
        # Under a quote, "+1" may only agree with it.
        return "unsure" if is_open or is_hedged or quotes else "join"
    if all(_said(each) <= {"echoes", "hedges"} for each in sentence) and "echoes" in said:
        is_all = all(_said(each) <= {"echoes"} for each in post)
        is_confirmed = any(_said(each) & {"joins", "leaves"} or _said(each) == {"joins_alone"} for each in post)
        return None if is_confirmed else "join" if is_all and not (is_question or quotes) else "unsure"
    return None


def _said(clause: Clause) -> set[str]:
    return set() if clause == ["conditions"] else set(clause) - {"corrections"}


def _is_negated(clause: Clause, kind: str) -> bool:
    places = [place for place, each in enumerate(clause) if each == kind]
    return any("negations" in clause[max(0, place - _NEGATION_REACH) : place + 2] for place in places)


def _clauses(sentence: str, words: Phrases[str]) -> Iterator[Clause]:
    tokens, index = tokenize(sentence), 0
    clause: Clause = []
    while index < len(tokens):
        length, kind = words.at(tokens, index) or (1, _UNKNOWN if tokens[index].is_word else "pads")
        if kind == "breaks" or tokens[index].written in _CLAUSE_MARKS:
            yield clause
            clause = []
        elif kind != "pads":
            clause.append(kind)
        index += length
    yield clause


@cache
def signup_words(extra: Path | None) -> Phrases[str]:
    """A community's own words come first, so they win over ours."""
    paths = [*(extra.glob(FILE) if extra else []), shipped_folder("config") / "vocabulary" / FILE]
    lists = [read_lists(path, [(ANY_KEY, name) for name in LISTS]) for path in paths]
    return Phrases((phrase, key[-1]) for each in lists for key, phrases in each.items() for phrase in phrases)
