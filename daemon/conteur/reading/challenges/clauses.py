"""Cuts a message into clauses, and tells which are questions, conditions or somebody else's doing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from conteur.reading.challenges.lexicon import SUBJECT, Cue, Kind
from conteur.reading.challenges.moves import Reason
from conteur.reading.challenges.terms import Term

_SENTENCE_ENDS = set(".!?\n;…")
_PAUSES = {*',:()[]{}—–-*"«»“”¿¡/|+=', "->", "=>"}
_LINKS = {Kind.AND, Kind.OR, Kind.BUT, Kind.BECAUSE, Kind.PURPOSE, Kind.INSTEAD_OF, Kind.IF, Kind.ONLY_IF}
_LINKS |= {Kind.CORRECTION}
# After these a colon only introduces the rest: "signe : pierre".
_LABELS = {Kind.THROW, Kind.TAKE, Kind.RETEST, Kind.COUNTER, Kind.AGAINST, Kind.TO, Kind.WITH, Kind.REPORT, Kind.NOT}
_MOVES = (Kind.SIGN, Kind.RETEST, Kind.COUNTER, Kind.PASS, Kind.GIVE_UP, Kind.ABILITY)
_LONGEST_PROPOSAL = 6
SMALL_WORDS = {Kind.FILLER, Kind.ARTICLE, Kind.WITH, Kind.OF, Kind.TO, Kind.MY}
HARMLESS = SMALL_WORDS | {Kind.ME, Kind.SENDER, Kind.COURTESY, Kind.THROW, Kind.TAKE, Kind.ACTION, Kind.NUMBER}
HARMLESS |= {Kind.SWAP, Kind.HIM, Kind.PLEASE}


@dataclass
class Clause:
    link: Kind | None = None
    """The word that ties it to the clause before."""
    terms: list[Term] = field(default_factory=list)
    sentence: int = 0
    is_asked: bool = False
    is_about_rules: bool = False
    is_conditional: bool = False

    def has(self, *kinds: Kind) -> bool:
        return has(self.terms, *kinds)

    def hints(self, *cues: Cue) -> bool:
        return any(cue in term.cues for term in self.terms for cue in cues)

    @property
    def doubt(self) -> Reason | None:
        hesitates = self.has(Kind.DOUBT, Kind.MAY_I) or self.link is Kind.OR
        return "condition" if self.is_asked or self.is_conditional or hesitates else None

    @property
    def is_aside(self) -> bool:
        """It tells of the past, of what is turned down, or of the rules."""
        return self.is_about_rules or self.link is Kind.INSTEAD_OF


def has(terms: Iterable[Term], *kinds: Kind) -> bool:
    return any(term.kind in kinds for term in terms)


def only(terms: Iterable[Term], kinds: set[Kind]) -> bool:
    return all(term.kind in kinds for term in terms)


def last_kind(terms: Sequence[Term], skipping: Iterable[Kind] = ()) -> Kind | None:
    return next((term.kind for term in reversed(terms) if term.kind not in skipping), None)


def is_own(before: Sequence[Term], also: Iterable[Kind] = ()) -> bool:
    """Whether what follows these words is the sender's own doing, here and now."""
    if has(before, Kind.REPORT, Kind.THAT):
        return False
    start = max((index for index, term in enumerate(before) if term.kind in (Kind.ME, Kind.SENDER)), default=0)
    return only(before[start:], HARMLESS | {Kind.DOUBT, Kind.MAY_I, *also})


def clauses_of(terms: Sequence[Term]) -> list[Clause]:
    clauses: list[Clause] = []
    for number, sentence in enumerate(_sentences(terms)):
        found = _cut(sentence, number)
        _mark_questions(found, is_asked=any(term.written == "?" for term in sentence))
        _mark_conditions(found)
        clauses += found
    return clauses


def _sentences(terms: Sequence[Term]) -> Iterator[list[Term]]:
    sentence: list[Term] = []
    has_ended = False
    for term in terms:
        is_end = term.written in _SENTENCE_ENDS
        if has_ended and not is_end:
            yield sentence
            sentence = []
        if term.written == "\n" and sentence and sentence[-1].written == ":":
            continue
        sentence.append(term)
        has_ended = is_end
    yield sentence


def _cut(sentence: list[Term], number: int) -> list[Clause]:
    clauses = [Clause(sentence=number)]
    for term in sentence:
        current = clauses[-1]
        if term.kind in _LINKS:
            clauses.append(Clause(term.kind, sentence=number))
        elif term.value == SUBJECT and _is_complete(current):
            clauses.append(Clause(terms=[term], sentence=number))
        elif term.kind is not Kind.MARK:
            current.terms.append(term)
        elif term.written in _PAUSES and current.terms:
            is_lone_no = only(current.terms, {Kind.NOT})
            if is_lone_no or term.written not in ':="«“' or current.terms[-1].kind not in _LABELS:
                clauses.append(Clause(sentence=number))
    for clause in clauses:
        if clause.has(Kind.NOT) and only(clause.terms, {Kind.NOT, Kind.FILLER}):
            clause.link, clause.terms = Kind.CORRECTION, []
    return [clause for clause in clauses if clause.terms or clause.link]


def _is_complete(clause: Clause) -> bool:
    """A new subject after it starts another clause, comma or not: "pas de retest je garde mes points"."""
    holds_a_move = clause.has(*_MOVES)
    leads_on = clause.has(Kind.REPORT, Kind.DOUBT, Kind.THAT, Kind.QUESTION, Kind.MAY_I, Kind.BESIDE)
    return holds_a_move and not leads_on and not has(clause.terms[:1], Kind.AGAINST, Kind.WITH, Kind.TO)


def _mark_questions(sentence: list[Clause], is_asked: bool) -> None:
    """In "Pierre, ça te va ?" only the end is a question."""
    if not sentence:
        return
    openers = [
        index
        for index, clause in enumerate(sentence)
        if has(clause.terms if is_asked else clause.terms[:1], Kind.QUESTION)
    ]
    if not is_asked and not openers:
        return
    if not openers and any(clause.has(Kind.PLEASE) for clause in sentence):
        return
    start = openers[0] if openers else len(sentence) - 1
    while start and sentence[start].link:
        start -= 1
    if any(clause.link is Kind.IF for clause in sentence[:start]):
        start = 0
    asked = [term for clause in sentence[start:] for term in clause.terms]
    # A long question in which the sender plays no part proposes no move.
    is_general = len(asked) > _LONGEST_PROPOSAL and not has(asked, Kind.ME, Kind.MY) and not has(asked[:1], *_MOVES)
    for clause in sentence[start:]:
        clause.is_asked = True
        clause.is_about_rules = is_asked and bool(
            openers or is_general or any(each.link is Kind.IF for each in sentence)
        )


def _mark_conditions(sentence: list[Clause]) -> None:
    for index, clause in enumerate(sentence):
        if clause.link is Kind.IF:
            # "Ciseaux, et si je perds tant pis" puts no condition on the scissors.
            starts_afresh = index > 0 and sentence[index - 1].link is Kind.AND and not sentence[index - 1].terms
            for each in sentence[index if starts_afresh else 0 :]:
                each.is_conditional = True
            return
