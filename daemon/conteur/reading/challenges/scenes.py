"""Finds the scene that a message names: "Taverne : pierre", "pierre dans la taverne"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from conteur.reading.challenges.lexicon import Kind, Marker
from conteur.reading.challenges.markers import Span, Words, without
from conteur.reading.challenges.terms import tokens_in_place
from conteur.reading.names import Fit, Roster

_NUMBERED = re.compile(r"# ?\d+\b")
_LABEL = re.compile(r"(?:^|(?<=[,;.!]))([^:\n,;.!]{1,80}):", re.MULTILINE)
_PAUSES = set(",;:.!\n()[]-–—")
_SMALL = {Kind.ARTICLE, Kind.OF, Kind.TO, Kind.DETERMINER}
_LONGEST_LEAD = 6
_MOST_MENTIONS = 10
_MOST_LABELS = 40


@dataclass(frozen=True)
class SceneMention:
    scene: str
    rest: str
    is_label: bool
    """It stands apart. Otherwise it may be only a part of the story: "je cours à la taverne"."""


def find_scene(text: str, scenes: Sequence[str], words: Words) -> SceneMention | None:
    """None also if several are named."""
    found = list(islice(_mentions(text, scenes, words), _MOST_MENTIONS))
    labels = [each for each in found if each[2]]
    if len({scene for scene, _, _ in labels or found}) != 1:
        return None
    scene, span, is_label = (labels or found)[0]
    return SceneMention(scene, without(text, [span]), is_label)


def split_by_scene(text: str, scenes: Sequence[str], words: Words) -> list[str]:
    """One part for each scene of "Taverne : pierre. Rue : papier". What comes before them goes with the first."""
    mentions = islice(_mentions(text, scenes, words), _MOST_MENTIONS)
    starts: dict[str, int] = {}
    for scene, (start, end), _ in mentions:
        if text[start:end].endswith(":") or text[end:].lstrip(" ").startswith(":"):
            starts[scene] = min(start, starts.get(scene, start))
    cuts = [0, *sorted(starts.values())[1:], len(text)]
    return [text[start:end].strip(" \n,;") for start, end in pairwise(cuts)]


def short_names(name: str, words: Words) -> list[str]:
    """Itself, and itself without its article."""
    tokens = tokens_in_place(name)
    has_article = len(tokens) > 1 and words.kind_at(tokens, 0, {Kind.ARTICLE})
    return [name, name[tokens[1].start :]] if has_article else [name]


def _mentions(text: str, scenes: Sequence[str], words: Words) -> Iterator[tuple[str, Span, bool]]:
    for number in _NUMBERED.finditer(text):
        if (name := number[0].replace(" ", "")) in scenes:
            yield name, number.span(), True
    roster = Roster({name: _spellings(name, words) for name in scenes if not _NUMBERED.fullmatch(name)})
    for label in islice(_LABEL.finditer(text), _MOST_LABELS):
        match = roster.match(label[1])
        if match.key and (match.fit is Fit.WHOLE or not words.holds_only(label[1], set(Kind))):
            yield match.key, label.span(), True
    tokens = tokens_in_place(text)
    for index in range(len(tokens)):
        length, name_match = roster.spelt_out_at(tokens, index) or (0, None)
        if not name_match or not name_match.key:
            continue
        leads = range(max(0, index - _LONGEST_LEAD), index)
        first = next((at for at in leads if at + words.marker_at(tokens, at, Marker.IN_SCENE) >= index), index)
        is_led = first < index
        if not is_led and index and words.kind_at(tokens, index - 1, {Kind.ARTICLE}):
            first -= 1
        last = index + length - 1
        opens = first == 0 or tokens[first - 1].written in _PAUSES
        closes = last + 1 == len(tokens) or tokens[last + 1].written in _PAUSES
        span = tokens[first].start, tokens[last].end
        is_beside_a_sign = not is_led and words.holds_only(without(text, [span]), {Kind.SIGN, Kind.NATURE, Kind.FILLER})
        if is_led or (opens and closes) or is_beside_a_sign:
            yield name_match.key, span, opens or is_beside_a_sign


def _spellings(name: str, words: Words) -> list[str]:
    """Any word of its name stands for it, unless it is a word of the game."""
    parts = [token.written for token in tokens_in_place(name) if token.is_word and len(token.written) > 2]
    of_the_game = _SMALL | {Kind.SIGN, Kind.NATURE, Kind.ACTION, Kind.RETEST, Kind.FILLER, Kind.WITH}
    return [
        name,
        *(each for each in (*short_names(name, words)[1:], *parts) if not words.holds_only(each, of_the_game)),
    ]
