"""Relabels terms by who is speaking and by their neighbours, so that one grammar serves every language."""

from collections.abc import Sequence
from dataclasses import replace

from conteur.game.actions import CANCEL
from conteur.reading.clauses import PADDING
from conteur.reading.names import Roster
from conteur.reading.terms import VERBS, Term, terms_of
from conteur.reading.vocabulary import VOTE, Kind
from conteur.reading.wishes import Speaker

_REACH = 8
"""How many terms back a word can matter."""
_BETWEEN_SUBJECT_AND_VERB = PADDING | {Kind.NOT, Kind.ME, Kind.DOUBT}
_PERSONS = (Kind.NAME, Kind.MYSELF)
_CLAUSE_EDGES = (Kind.MARK, Kind.AND, Kind.BUT, Kind.SO)


def heard(text: str, roster: Roster, speaker: Speaker) -> list[Term]:
    terms = _with_plain_verbs(terms_of(text, roster, speaker.vocabulary), speaker)
    terms = _with_votes_settled(with_first_persons(terms), speaker)
    return _with_pairs_joined(terms) if any(action.in_any_order for action in speaker.aimed_actions) else terms


def with_first_persons(terms: Sequence[Term]) -> list[Term]:
    """After "je", "I" or "voy a", a verb is as firm as one whose ending shows the first person."""
    return [
        replace(term, kind=Kind.FIRM) if term.kind is Kind.LOOSE and _follows_first_person(terms, index) else term
        for index, term in enumerate(terms)
    ]


def _follows_first_person(terms: Sequence[Term], verb: int) -> bool:
    intends = False
    for term in reversed(terms[max(0, verb - _REACH) : verb]):
        if term.kind is Kind.SUBJECT:
            return True
        if term.kind not in _BETWEEN_SUBJECT_AND_VERB:
            return intends and term.kind in _CLAUSE_EDGES
        intends |= term.kind is Kind.INTENT
    return intends


def _with_plain_verbs(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """Turns "Ana dies" into "kill Ana", and "protegerme" into "proteger a mí"."""
    plain: list[Term] = []
    for term in terms:
        if term.kind is Kind.REFLEXIVE:
            plain += [replace(term, kind=Kind.LOOSE), replace(term, kind=Kind.ME, actions=frozenset())]
        elif term.kind is not Kind.FATE:
            plain.append(term)
        elif (subject := _subject_at_end(plain)) is not None and term.actions & speaker.own:
            plain.insert(subject, replace(term, kind=Kind.LOOSE))
        else:
            plain.append(replace(term, kind=Kind.UNKNOWN, actions=frozenset()))
    return plain


def _subject_at_end(terms: Sequence[Term]) -> int | None:
    for index in range(len(terms) - 1, max(-1, len(terms) - _REACH), -1):
        if terms[index].kind not in (Kind.NOW, Kind.FILLER):
            return index if terms[index].kind is Kind.NAME else None
    return None


def _with_votes_settled(terms: Sequence[Term], speaker: Speaker) -> list[Term]:
    """A wolf's vote is his order, and a politician speaks of another's. Anyone else's belongs in the topic."""
    by_vote = frozenset(action.name for action in speaker.aimed_actions if action.is_vote)
    if any(term.kind is Kind.DAY for term in terms):
        by_vote = frozenset()
    names_two = sum(term.kind in (*_PERSONS, Kind.HIMSELF, Kind.ME) for term in terms) > 1
    settled = []
    for term in terms:
        if term.kind is Kind.WITHDRAWAL and by_vote:
            settled.append(replace(term, kind=Kind.FIRM, actions=frozenset({CANCEL.name})))
        elif term.kind in VERBS and VOTE in term.actions:
            of_another = term.actions & speaker.own if names_two and term.kind is Kind.LOOSE else None
            settled.append(replace(term, actions=by_vote or of_another or frozenset({VOTE})))
        else:
            settled.append(term)
    return settled


def _with_pairs_joined(terms: Sequence[Term]) -> list[Term]:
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
