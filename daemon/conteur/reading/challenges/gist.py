"""Lists what a message names, without its grammar. That is enough when the daemon knows what it is waiting for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Literal

from conteur.reading.challenges.clauses import HARMLESS, clauses_of
from conteur.reading.challenges.lexicon import Cue, Kind
from conteur.reading.challenges.targets import has_pronoun
from conteur.reading.challenges.terms import Term
from conteur.reading.replies import LONGEST_REPLY, reply_words
from conteur.reading.words import tokenize

_NAMED = {Kind.SIGN, Kind.NATURE, Kind.ABILITY, Kind.NAME, Kind.RETEST, Kind.COUNTER, Kind.AGAINST}
_TERSE = HARMLESS | _NAMED | {Kind.MARK, Kind.AND, Kind.SPEND, Kind.DECLARE}
_SPENDING = (Kind.RETEST, Kind.COUNTER, Kind.AGAINST, Kind.SPEND)
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": 0}
_LONGEST_ABILITY = 4


@dataclass(frozen=True)
class Gist:
    terms: Sequence[Term]

    def has(self, *kinds: Kind) -> bool:
        return any(term.kind in kinds for term in self.terms)

    def values(self, kind: Kind) -> list[str]:
        return list(dict.fromkeys(term.value for term in self.terms if term.kind is kind))

    def sole(self, kind: Kind) -> str | None:
        found = self.values(kind)
        return found[0] if len(found) == 1 else None

    @property
    def names(self) -> list[str]:
        """Whoever may be meant, the sender apart."""
        named = (term.name for term in self.terms if term.name and term.kind not in (Kind.SENDER, Kind.SIGN))
        return list(dict.fromkeys(key for name in named for key in name.candidates))

    @property
    def is_terse(self) -> bool:
        """It names things and says nothing about them: "Bagarre, et pierre"."""
        is_plain = all((term.kind in _TERSE or term.name) and term.written != "?" for term in self.terms)
        return is_plain and all(len(self.values(kind)) < 2 for kind in (Kind.SIGN, Kind.NATURE, Kind.ABILITY))

    @property
    def may_tell_a_deed(self) -> bool:
        is_small_talk = any(term.cues & {Cue.TALK, Cue.THANKS, Cue.ELSEWHERE} for term in self.terms)
        return self.has(Kind.ME, Kind.SENDER) and self.has(Kind.DEED, Kind.UNKNOWN) and not is_small_talk

    @property
    def sign_after_nature(self) -> str | None:
        """With no comma, as in "je frappe Ana physique pierre"."""
        last = [term for term in self.terms if term.kind is not Kind.MARK][-2:]
        return last[1].value if [term.kind for term in last] == [Kind.NATURE, Kind.SIGN] and not last[1].name else None

    @property
    def has_pronoun(self) -> bool:
        return any(map(has_pronoun, clauses_of(self.terms)))

    @property
    def lone_word(self) -> str | None:
        words = [term for term in self.terms if term.kind is not Kind.MARK]
        return words[0].written if len(words) == 1 and words[0].kind is Kind.UNKNOWN else None

    @property
    def strange_ability(self) -> str | None:
        """The unknown words that stand where an ability would."""
        after = list(dropwhile(lambda term: term.kind not in _SPENDING, self.terms))
        for terms in (after, self.terms):
            rest = dropwhile(lambda term: term.kind is not Kind.UNKNOWN, terms)
            run = list(takewhile(lambda term: term.kind in (Kind.UNKNOWN, Kind.TO, Kind.OF), rest))[:_LONGEST_ABILITY]
            while run and run[-1].kind is not Kind.UNKNOWN:
                run.pop()
            if run:
                return " ".join(term.written for term in run)
        return None


def read_choice(text: str, extra: Path | None = None) -> Literal["yes", "no"] | int | None:
    """None unless the whole text is a yes, a no or a place in a list, which counts from 1. The last place is 0."""
    if len(text) > LONGEST_REPLY or "?" in text:
        return None
    tokens, index = tokenize(text), 0
    said: set[str | int] = set()
    while index < len(tokens):
        length, kind = reply_words(extra).at(tokens, index) or (1, None)
        if kind and kind != "pads":
            said.add(_PLACES.get(kind, kind))
        elif not kind and tokens[index].folded.isdecimal() and int(tokens[index].folded):
            said.add(int(tokens[index].folded))
        elif not kind and (tokens[index].is_word or not tokens[index].written.isascii()):
            return None
        index += length
    if said in ({"yes"}, {"no"}):
        return "yes" if "yes" in said else "no"
    places = list(said - {"yes"})
    return places[0] if len(places) == 1 and isinstance(places[0], int) else None
