"""Brings together the two targets of one order, which an "and" or a comma would put in separate clauses."""

from collections.abc import Sequence
from dataclasses import replace

from conteur.reading.clauses import PADDING, Clause
from conteur.reading.terms import Term
from conteur.reading.vocabulary import Kind
from conteur.reading.wishes import NAMING, Speaker

_PERSONS = (Kind.NAME, Kind.MYSELF)
_BEFORE_A_SECOND = (PADDING | {Kind.TO, Kind.THAT, Kind.LOOSE, Kind.DETERMINER, Kind.ORDINARY, Kind.UNKNOWN}) - {
    Kind.CORRECTION,
    Kind.GREETING,
    Kind.COURTESY,
}
_LONGEST_LEAD = 4


def with_second_targets_joined(clauses: Sequence[Clause], speaker: Speaker) -> list[Clause]:
    """As in "one arrow for Ana, another for Luis"."""
    joined: list[Clause] = []
    for clause in clauses:
        if joined and _completes(joined[-1], clause, speaker):
            joined[-1] = replace(joined[-1], terms=joined[-1].terms + clause.terms[-2:])
        else:
            joined.append(clause)
    return joined


def _completes(first: Clause, second: Clause, speaker: Speaker) -> bool:
    action = speaker.action_on_two
    if action is None or len(first.names) != 1 or not second.terms or second.is_question:
        return False
    if (
        first.sentence != second.sentence
        or second.link not in (None, Kind.AND)
        or first.terms[-1].kind is not Kind.NAME
    ):
        return False
    *lead, last = (term.kind for term in second.terms)
    if last is not Kind.NAME or len(lead) > _LONGEST_LEAD or not set(lead) <= _BEFORE_A_SECOND:
        return False
    if not lead:
        # On a line of its own, the sender's name is a signature.
        return action.in_any_order and first.has_only(NAMING) and second.terms[0].who.key != speaker.key
    return lead[-1] in (Kind.TO, Kind.LOOSE) and any(action.name in verb.actions for verb in first.verbs)


def with_pairs_joined(terms: Sequence[Term]) -> list[Term]:
    """In "Ana and Luis", the "and" opens no new clause."""
    joined = list(terms)
    for index, term in enumerate(terms[1:], start=1):
        if (term.kind is Kind.AND or term.written == ",") and terms[index - 1].kind in _PERSONS:
            ahead = (near for near in terms[index + 1 : index + 4] if near.kind not in (Kind.TO, Kind.OF, Kind.ARTICLE))
            following = next(ahead, None)
            if following and following.kind in _PERSONS:
                joined[index] = replace(term, kind=Kind.FILLER)
            elif following and following.kind is Kind.SUBJECT and term.kind is Kind.AND and _ends_at(terms, index + 1):
                joined[index : index + 2] = replace(term, kind=Kind.FILLER), replace(following, kind=Kind.MYSELF)
    return joined


def _ends_at(terms: Sequence[Term], index: int) -> bool:
    return index + 1 == len(terms) or terms[index + 1].kind is Kind.MARK
