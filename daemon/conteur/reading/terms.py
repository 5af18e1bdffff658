"""Labels each word of a text as a phrase of the vocabulary, a name, a mark or something unknown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from conteur.reading.names import Fit, Match, Roster
from conteur.reading.names.evidence import DIMINUTIVE, PET_NAME, SHORT_FORM
from conteur.reading.vocabulary import Kind, Meaning, Vocabulary
from conteur.reading.words import Token, tokenize

VERBS = frozenset({Kind.FIRM, Kind.LOOSE, Kind.DONE, Kind.REPORTED})
_BEFORE_A_NAME = VERBS | {Kind.VAGUE, Kind.TO, Kind.OF}
ARROWS = ("->", "=>", "→", "➡")
_TAG_BRACKETS = {"[": "]", "(": ")", "{": "}", "<": ">"}
_MOST_WORDS_IN_A_GUESS = 3
_MOST_GUESSES = 2_000
_MOST_PET_NAMES = 50


@dataclass(frozen=True)
class Term:
    kind: Kind
    written: str
    start: int
    end: int
    actions: frozenset[str] = frozenset()
    who: Match = field(default_factory=Match)
    """Whose name it is. A phrase of the vocabulary has one too if a player goes by that word."""


def is_stranger(term: Term) -> bool:
    """A capitalised word that nobody knows is likely a name from outside the roster."""
    return term.kind is Kind.UNKNOWN and term.written.istitle()


def terms_of(
    text: str, roster: Roster, vocabulary: Vocabulary, stands_out: Callable[[int], bool] = lambda offset: False
) -> list[Term]:
    """`stands_out` says where the writer has flagged the text as a name, by its colour."""
    return _Labeller(text, roster, vocabulary, stands_out).run()


class _Labeller:
    def __init__(self, text: str, roster: Roster, vocabulary: Vocabulary, stands_out: Callable[[int], bool]) -> None:
        self._text = text
        self._tokens = tokenize(text)
        self._roster = roster
        self._vocabulary = vocabulary
        self._stands_out = stands_out
        self._terms: list[Term] = []
        self._guesses: dict[str, Match] = {}
        self._pet_names_tried = 0

    def run(self) -> list[Term]:
        index = 0
        while index < len(self._tokens):
            length, meaning, who = self._label(index)
            start, end = self._tokens[index].start, self._tokens[index + length - 1].end
            if meaning.kind is Kind.NAME and self._opens_its_tag(start, end):
                start = self._terms.pop().start
            self._terms.append(Term(meaning.kind, self._text[start:end], start, end, meaning.actions, who))
            index += length
        return self._terms

    def _opens_its_tag(self, start: int, end: int) -> bool:
        """A name is matched from its first word on, but the bracket before that is part of "[TT] Zoe"."""
        last = self._terms[-1] if self._terms else None
        closing = _TAG_BRACKETS.get(last.written) if last and last.end == start else None
        return closing is not None and closing in self._text[start:end]

    def _label(self, index: int) -> tuple[int, Meaning, Match]:
        token = self._tokens[index]
        name_length, who = self._roster.spelt_out_at(self._tokens, index) or (0, Match())
        if phrase := self._phrase_at(index):
            length, meaning = phrase
            if length == 1 and not name_length and (short := self._short_name_at(index, meaning)):
                return 1, Meaning(Kind.NAME), short
            if length > name_length or (length == name_length and not self._is_used_as_name(index, meaning)):
                return length, meaning, who if length == name_length else Match()
        elif token.is_word:
            name_length, who = self._guess_at(index, longer_than=name_length) or (name_length, who)
        if name_length:
            return name_length, Meaning(Kind.NAME), who
        if not token.is_word:
            return 1, Meaning(Kind.TO if token.written.endswith(ARROWS) else Kind.MARK), who
        return 1, Meaning(Kind.UNKNOWN), who

    def _short_name_at(self, index: int, meaning: Meaning) -> Match | None:
        """An everyday word where a name is due may be short for one: "I check Ben", "protejo a vale"."""
        token = self._tokens[index]
        is_everyday = meaning.kind in (Kind.ORDINARY, Kind.FILLER, Kind.ROLE)
        if not is_everyday and meaning.kind not in (Kind.COURTESY, Kind.GREETING):
            return None
        is_capitalised = is_everyday and token.written.istitle() and self._last_kind in _BEFORE_A_NAME
        if not is_capitalised and (meaning.kind is Kind.ROLE or not self._is_only_object(index, meaning)):
            return None
        who = self._guess([token])
        return who if who.fit in (Fit.WHOLE, Fit.PART) else None

    @property
    def _last_kind(self) -> Kind:
        return self._terms[-1].kind if self._terms else Kind.MARK

    def _is_only_object(self, index: int, meaning: Meaning) -> bool:
        """As in "espío al profe, gracias"."""
        lead = [term for term in self._terms[-3:] if term.kind is not Kind.ARTICLE]
        is_marked = bool(lead) and lead[-1].kind is Kind.TO
        verb = lead[-2:-1] if is_marked else lead[-1:]
        if not verb or verb[0].actions.isdisjoint(self._vocabulary.role_actions) or not self._closes_clause(index):
            return False
        if is_marked and meaning.kind is Kind.FILLER and self._last_kind is Kind.TO:
            return True
        # "Je protège mal" is not about Malo, nor "I protect thanks" about anyone.
        may_be_object = is_marked or (verb[0].kind in VERBS and meaning.kind in (Kind.ORDINARY, Kind.FILLER))
        is_manners = meaning.kind in (Kind.COURTESY, Kind.GREETING)
        return may_be_object and (is_manners or self._roster.is_nickname(self._tokens[index].written))

    def _closes_clause(self, index: int) -> bool:
        """Nothing follows it but a mark, a "please" or a "tonight"."""
        if index + 1 == len(self._tokens) or not self._tokens[index + 1].is_word:
            return True
        following = self._vocabulary.meanings.at(self._tokens, index + 1)
        return following is not None and following[1].kind in (Kind.COURTESY, Kind.NOW)

    def _phrase_at(self, index: int) -> tuple[int, Meaning] | None:
        phrase = self._vocabulary.meanings.at(self._tokens, index)
        if phrase is None:
            return None
        length, meaning = phrase
        if meaning.kind in VERBS and self._terms and self._terms[-1].kind is Kind.DETERMINER:
            return length, Meaning(Kind.ORDINARY)  # "el bloqueo", "tu voto"
        # A phrase does not swallow a player's name: "La Fouine de", "a Ver", "esta Noche".
        name = self._roster.spelt_out_at(self._tokens, index) if length > 2 else None
        if name and 1 < name[0] < length and self._tokens[index + name[0] - 1].written.istitle():
            return None
        for inside in range(index + 1, index + length):
            word = self._tokens[inside]
            if word.written.istitle() and self._roster.spelt_out_at(self._tokens, inside):
                return self._vocabulary.meanings.at(self._tokens[index:inside], 0)
        return phrase

    def _is_used_as_name(self, index: int, meaning: Meaning) -> bool:
        """For a word of the vocabulary that is also a player's name."""
        token = self._tokens[index]
        if meaning.kind in (Kind.ORDINARY, Kind.ROLE):
            return token.written[0].isupper() or self._expects_a_name(index)
        if self._stands_out(token.start) and not self._neighbours_stand_out(index):
            return True
        if self._is_named_by_its_place(index, meaning):
            return True
        follows_to = bool(self._terms) and self._terms[-1].kind in (Kind.TO, Kind.OF)
        if meaning.kind in (Kind.NOBODY, Kind.MYSELF, Kind.ARTICLE, Kind.DETERMINER) or meaning.kind in VERBS:
            return follows_to and token.written[0].isupper()
        return follows_to

    def _is_named_by_its_place(self, index: int, meaning: Meaning) -> bool:
        """Not every language marks the object: "I protect Will"."""
        word, before = self._tokens[index].written, self._terms[-1].kind if self._terms else Kind.MARK
        is_last = index + 1 == len(self._tokens) or not self._tokens[index + 1].is_word
        if before is not Kind.MARK and word.istitle():
            return True
        if meaning.kind not in (Kind.INTENT, Kind.FILLER, Kind.DOUBT, Kind.BECAUSE):
            return False
        return before in VERBS | {Kind.VAGUE} or (
            is_last and before in (Kind.MARK, Kind.AND) and meaning.kind is Kind.INTENT
        )

    def _neighbours_stand_out(self, index: int) -> bool:
        around = [*self._tokens[max(0, index - 1) : index], *self._tokens[index + 1 : index + 2]]
        return any(token.is_word and self._stands_out(token.start) for token in around)

    def _expects_a_name(self, index: int) -> bool:
        for term in reversed(self._terms[-3:]):
            if term.kind in _BEFORE_A_NAME:
                return True
            if term.kind not in (Kind.MARK, Kind.ARTICLE) or term.written in ",.;!?\n":
                break
        return self._stands_out(self._tokens[index].start) and not self._neighbours_stand_out(index)

    def _guess_at(self, index: int, longer_than: int) -> tuple[int, Match] | None:
        """A name that is not written in full. Ordinary words resemble names too often to try this everywhere."""
        token = self._tokens[index]
        is_expected = self._expects_a_name(index)
        is_last = index + 1 == len(self._tokens) or not self._tokens[index + 1].is_word
        is_alone = not self._terms and self._closes_clause(index)  # "nico esta noche"
        if not (is_expected or is_last or is_alone or token.written[0].isupper() or self._stands_out(token.start)):
            return None
        for length in range(self._free_words_from(index), longer_than, -1):
            who = self._guess(self._tokens[index : index + length])
            if length == 1 and not who.key and (is_expected or token.written.istitle()):
                who = self._as_pet_name(token, who) or who
            if length > 1 and longer_than and not self._is_longer_name(who, index, longer_than):
                continue
            if who.fit in (Fit.WHOLE, Fit.PART) or (who.fit is Fit.TYPO and (is_expected or length > 1)):
                return length, who
            if length == 1 and who.candidates and (is_expected or (is_last and token.written[0].isupper())):
                return length, Match(who.candidates, Fit.NEAR)
        return None

    def _is_longer_name(self, who: Match, index: int, length: int) -> bool:
        """Written "Ana Mari", it is Ana María and not Ana; but "Margarita v" is no typo for Margarita."""
        shorter = self._guess(self._tokens[index : index + length])
        return who.fit is not Fit.TYPO or who.candidates != shorter.candidates

    def _free_words_from(self, index: int) -> int:
        count = 1
        for after in range(index + 1, min(index + _MOST_WORDS_IN_A_GUESS, len(self._tokens))):
            if not self._tokens[after].is_word or self._vocabulary.meanings.at(self._tokens, after):
                break
            count += 1
        return count

    def _guess(self, tokens: Sequence[Token]) -> Match:
        written = " ".join(token.written for token in tokens)
        if written not in self._guesses:
            if len(self._guesses) >= _MOST_GUESSES:
                return Match()
            self._guesses[written] = self._roster.match(written)
        return self._guesses[written]

    def _as_pet_name(self, token: Token, plain: Match) -> Match | None:
        """Of the bolder evidence that a vote can afford, only "Anita" and "Paco" are safe in running text."""
        self._pet_names_tried += 1
        if self._pet_names_tried > _MOST_PET_NAMES or plain.fit in (Fit.WHOLE, Fit.PART):
            return None
        who = self._roster.match_vote(token.written)
        return who if who.why in (DIMINUTIVE.why, PET_NAME.why, SHORT_FORM.why) else None
