"""Groups terms into clauses, so that a "no" or a "porque" reaches only as far as it does for a person."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from conteur.reading.terms import VERBS, Term
from conteur.reading.vocabulary import Kind

PADDING = frozenset(
    {Kind.FILLER, Kind.COURTESY, Kind.GREETING, Kind.NOW, Kind.INTENT, Kind.CORRECTION, Kind.ARTICLE, Kind.HIM}
    | {Kind.SUBJECT, Kind.SAME}
)
"""Words that can stand anywhere in an order without changing who does what to whom."""

_LINKS = {Kind.AND, Kind.OR, Kind.BUT, Kind.SO, Kind.BECAUSE, Kind.INSTEAD_OF}
_OPENERS = {Kind.FIRM, Kind.CORRECTION, Kind.NOW, Kind.SUBJECT, Kind.OTHERS, Kind.NOT}
_GOVERNING = (Kind.IF, Kind.DOUBT, Kind.HEARSAY, Kind.MAY_I, Kind.LATER, Kind.EARLIER, Kind.THAT)
_LONGEST_CLAUSE = 60
"""Keeps the work on a post with no punctuation in proportion to its length."""
_SENTENCE_ENDS = set(".!?")
_BREAKS = _SENTENCE_ENDS | set(",;:()…—–¿¡\n")


@dataclass
class Clause:
    sentence: int
    link: Kind | None = None
    """The word that joins it to the clause before, if any."""
    terms: list[Term] = field(default_factory=list)
    is_question: bool = False
    opens_line: bool = False

    def has(self, *kinds: Kind) -> bool:
        return any(term.kind in kinds for term in self.terms)

    def has_only(self, kinds: Collection[Kind]) -> bool:
        return all(term.kind in kinds for term in self.terms)

    @property
    def names(self) -> list[Term]:
        return [term for term in self.terms if term.kind is Kind.NAME]

    @property
    def verbs(self) -> list[Term]:
        return [term for term in self.terms if term.kind in VERBS]

    @property
    def odd_words(self) -> int:
        return sum(term.kind in (Kind.UNKNOWN, Kind.ORDINARY) for term in self.terms)

    @property
    def is_reason(self) -> bool:
        opens_with_that = bool(self.terms) and self.terms[0].kind is Kind.THAT and not self.has(Kind.FIRM, Kind.LOOSE)
        return self.link is Kind.BECAUSE or opens_with_that


def clauses_of(terms: Sequence[Term]) -> list[Clause]:
    clauses = [Clause(sentence=0)]
    in_question = False
    for index, term in enumerate(terms):
        current = clauses[-1]
        if term.kind in _LINKS:
            clauses.append(Clause(current.sentence, term.kind, is_question=in_question))
        elif term.kind is not Kind.MARK:
            if _starts_another(current, term, terms[index + 1 : index + 3]):
                clauses.append(Clause(current.sentence, is_question=in_question))
            clauses[-1].terms.append(term)
        elif term.written in _BREAKS and not _runs_on(current, terms, index):
            if term.written == "?" and not in_question:
                _mark_question(clauses)
            in_question = term.written == "¿" or (in_question and term.written not in ".?\n")
            ends = term.written in _SENTENCE_ENDS and not _is_ellipsis(terms, index)
            # A link that is still waiting for its words keeps waiting: "o... a Luis".
            link = None if current.terms or (ends and current.link is not Kind.OR) else current.link
            clauses.append(Clause(current.sentence + ends, link, [], in_question, opens_line=term.written == "\n"))
    last = clauses[-1]
    return [clause for clause in clauses if clause.terms or (clause is last and clause.link is Kind.OR)]


def _starts_another(clause: Clause, term: Term, ahead: Sequence[Term]) -> bool:
    """People leave commas out: "anoche protegí a Ana hoy protejo a Luis"."""
    if len(clause.terms) >= _LONGEST_CLAUSE:
        return True
    if clause.link is Kind.INSTEAD_OF and term.kind in (Kind.INTENT, Kind.LOOSE, Kind.FIRM) and clause.terms:
        return clause.terms[-1].kind is Kind.NAME  # "en vez de a Ana prefiero vigilar a Luis"
    if term.kind not in _OPENERS or not clause.terms:
        return False
    if not ahead or (ahead[0].kind is Kind.MARK and term.kind is not Kind.FIRM):
        return False  # "je protège Ana finalement"
    if term.kind is Kind.NOT:
        follows_order = clause.terms[-1].kind is Kind.NAME and bool(clause.verbs) and not clause.has(Kind.NOT, Kind.IF)
        return follows_order and ahead[0].kind in (Kind.NAME, Kind.TO)  # "I protect Ana not Luis"
    if term.kind in (Kind.SUBJECT, Kind.FIRM) and not clause.verbs and _is_preamble(clause):
        return True
    if term.kind is Kind.SUBJECT and not clause.verbs:
        return clause.terms[-1].kind is Kind.NAME and not clause.has(*_GOVERNING)
    if term.kind is Kind.NOW:
        return clause.terms[-1].kind is Kind.NAME and clause.has(Kind.EARLIER, Kind.DONE)
    return clause.terms[-1].kind is Kind.NAME and any(earlier.kind in VERBS for earlier in clause.terms[-8:])


def _is_preamble(clause: Clause) -> bool:
    """As in "[comme Luis est mort] je protège Ana"."""
    is_sentence = clause.terms[0].kind is not Kind.NAME and clause.terms[-1].kind in (Kind.UNKNOWN, Kind.ORDINARY)
    return is_sentence and clause.has(Kind.NAME) and not clause.has(*_GOVERNING, Kind.TO, Kind.NOT)


def _runs_on(clause: Clause, terms: Sequence[Term], index: int) -> bool:
    """A colon or a line break that ends nothing: "Protejo a: Ana", or a mail folded after "no"."""
    if (
        clause.terms
        and clause.terms[-1].kind is Kind.TO
        and (terms[index].written == "…" or _is_ellipsis(terms, index))
    ):
        return True
    if not clause.terms or terms[index].written not in ":\n":
        return False
    last = clause.terms[-1].kind
    following = terms[index + 1].kind if index + 1 < len(terms) else None
    if last is Kind.NOT:
        return terms[index].written == "\n" and (following in VERBS or following is Kind.INTENT)
    if last in VERBS:
        return following is Kind.TO or (terms[index].written == ":" and following in (Kind.NAME, Kind.UNKNOWN))
    return last in (Kind.TO, Kind.OF, Kind.INTENT, Kind.SUBJECT, Kind.THAT)


def _is_ellipsis(terms: Sequence[Term], index: int) -> bool:
    return sum(term.written == "." for term in terms[max(0, index - 1) : index + 2]) > 1 and terms[index].written == "."


def _mark_question(clauses: list[Clause]) -> None:
    """With no opening mark, the question is the sentence as far back as its line goes, or only a final "vale?"."""
    last = clauses[-1]
    is_tag = bool(last.terms) and (last.has_only({Kind.COURTESY, Kind.FILLER}) or last.has(Kind.STATUS))
    before = [clause for clause in clauses[-3:-1] if clause.terms]
    is_tag = is_tag or (bool(before) and _is_new_question(last, before[-1]))
    for clause in reversed(clauses):
        if clause.sentence != last.sentence:
            break
        clause.is_question = True
        if is_tag or (clause.opens_line and last.link is not Kind.OR):
            break


def _is_new_question(last: Clause, before: Clause) -> bool:
    """As in "I vote for Ana, and you?"."""
    is_stated = before.has(Kind.FIRM) and not before.has(Kind.IF, Kind.MAY_I, Kind.DOUBT) and before.link is None
    weighs_it = last.link in (Kind.OR, Kind.BUT) or last.has(Kind.NAME, Kind.DOUBT, Kind.NOT, Kind.IF, Kind.CORRECTION)
    return is_stated and not weighs_it and last.has(Kind.OTHERS, Kind.MAY_I, Kind.TABLE_TALK) and not last.verbs


def target_after(terms: Sequence[Term], verb: int) -> int | None:
    """Where the verb's object stands, whatever it turns out to be: "protejo esta noche a [Ana]"."""
    after_to = False
    for index in range(verb + 1, len(terms)):
        kind = terms[index].kind
        if kind is Kind.TO:
            after_to = True
        elif kind in VERBS and (not after_to or (kind is Kind.LOOSE and index + 1 < len(terms))):
            after_to = False  # "je vote pour dévorer Ana"
        elif kind not in PADDING and kind is not Kind.ME:
            return index if after_to or kind in (Kind.NAME, Kind.NOBODY, Kind.MYSELF) else None
    return None


def is_part_of_longer_name(terms: Sequence[Term], index: int) -> bool:
    """Whoever writes "Ana Belén" may not mean Ana, though she is the only Ana who plays."""
    following = terms[index + 1] if index + 1 < len(terms) else None
    if following and following.kind is Kind.DETERMINER and following.start == terms[index].end:
        return True  # "Ana's friend"
    if following is None or following.kind is not Kind.UNKNOWN or following.start > terms[index].end + 1:
        return False
    return following.written.istitle() or following.written.isdigit()
