"""Judges clauses whose verb is not in the vocabulary. They never give an order, but may be a reason to ask."""

from collections.abc import Collection

from conteur.reading.clauses import PADDING, Clause
from conteur.reading.terms import Term
from conteur.reading.vocabulary import VOTE, Kind

_MOST_UNKNOWN_WORDS = 4
_ABOUT_THE_PAST = (Kind.DONE, Kind.REPORTED, Kind.EARLIER)


def corrects(clause: Clause) -> bool:
    """Whether it takes something back ("mejor la otra"), rather than uses such a word ("es lo mejor")."""
    if not clause.has(Kind.CORRECTION):
        return False
    opening = next(term for term in clause.terms if term.kind not in (Kind.FILLER, Kind.COURTESY, Kind.THAT, Kind.NOT))
    return opening.kind is Kind.CORRECTION or bool(clause.names)


def points_at_another(clause: Clause, settled: Collection[str]) -> bool:
    """After an order, whether this may be offering another target. Any name may, unless it is plainly gossip."""
    if clause.has(*_ABOUT_THE_PAST) or any(VOTE in verb.actions for verb in clause.verbs):
        return False
    if clause.link is Kind.AND and clause.terms and clause.terms[0].kind is Kind.TO:
        return True
    before = clause.link
    for index, term in enumerate(clause.terms):
        if term.kind is Kind.NAME:
            has_more = index + 1 < len(clause.terms)
            if before in (Kind.OF, Kind.GREETING) or (has_more and _is_subject(before, index)):
                return False  # "Luis defiende a Marta", "no me fío de Luis"
            if term.who.key not in settled and (has_more or before is not None):
                return True
        elif term.kind is Kind.UNKNOWN and term.written.istitle() and before in (Kind.TO, Kind.AND):
            return True
        before = term.kind
    return False


def names_aimed_at(clause: Clause, sender: str) -> list[Term]:
    """The names in a short statement of the sender's that does something to someone."""
    if clause.is_reason or clause.has(*_ABOUT_THE_PAST, Kind.NOT, Kind.HEARSAY, Kind.DOUBT, Kind.ROLE):
        return []
    if clause.has(Kind.GREETING) or any(VOTE in verb.actions for verb in clause.verbs):
        return []
    if sum(term.kind is Kind.UNKNOWN for term in clause.terms) > _MOST_UNKNOWN_WORDS and not clause.has(Kind.NOW):
        return []
    for before, term in zip([None, *clause.terms], clause.terms, strict=False):
        if term.kind is Kind.NAME and term.who.key != sender:
            is_object = before is not None and (
                before.kind is Kind.TO or (before.kind is Kind.OF and clause.has(Kind.NOW))
            )
            return [term] if is_object else []
    return []


def _is_subject(before: Kind | None, index: int) -> bool:
    return index == 0 or before in (Kind.THAT, Kind.DOUBT) or (index == 1 and before in PADDING)
