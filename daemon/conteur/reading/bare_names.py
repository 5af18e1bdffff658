"""Tells a name that is a whole order from one that is greeted, pitied or signed."""

from collections.abc import Sequence
from itertools import takewhile

from conteur.reading.clauses import PADDING, Clause
from conteur.reading.names import Fit
from conteur.reading.vocabulary import Kind, Vocabulary
from conteur.reading.wishes import NAMING, Speaker
from conteur.reading.words import fold


def is_mere_name(clause: Clause, recent: Sequence[Clause], speaker: Speaker) -> bool:
    if not clause.has_only(NAMING | {Kind.NOT, Kind.NOBODY, Kind.HIMSELF}) or clause.is_question:
        return False
    if clause.has(Kind.TO):
        lead = [term.kind for term in takewhile(lambda term: term.kind is not Kind.TO, clause.terms)]
        if lead[-1:] in ([Kind.GREETING], [Kind.COURTESY]):
            return False  # "Saludos a Luis", "lo siento por Ana"
        return clause.has(Kind.NAME, Kind.MYSELF, Kind.NOBODY)
    if not clause.names:
        is_first = all(seen.has_only(PADDING) for seen in recent)
        return is_first and clause.has(Kind.NOBODY, Kind.MYSELF) and not clause.has(Kind.NOT, Kind.SUBJECT)
    if all(name.who.key == speaker.key for name in clause.names):
        return False  # A signature.
    is_first = all(seen.has_only({Kind.GREETING}) for seen in recent)
    if all(name.who.fit is not Fit.WHOLE and name.written.islower() for name in clause.names) and not is_first:
        return False  # More likely a word that happens to begin a name.
    return clause.has(Kind.NOW, Kind.CORRECTION) or not _is_greeted(clause, recent)


def _is_greeted(clause: Clause, recent: Sequence[Clause]) -> bool:
    """As in "gracias, Marta", which is said to the game master."""
    before = [term.kind for term in clause.terms if term.end <= clause.names[0].start]
    if not before and (clause.opens_line or clause.has(Kind.COURTESY)):
        return False
    if not before and recent and recent[-1].sentence == clause.sentence:
        before = [term.kind for term in recent[-1].terms[-1:]]
    return Kind.GREETING in before


def answers_a_player(clause: Clause, recent: Sequence[Clause], speaker: Speaker) -> bool:
    """Those who vote on their target talk among themselves: "ok Ana"."""
    said = [term.kind for seen in (*recent[-1:], clause) if seen.sentence == clause.sentence for term in seen.terms]
    is_agreeing = said == [Kind.COURTESY, Kind.NAME]
    return is_agreeing and any(action.is_vote for action in speaker.aimed_actions)


def has_banter(clause: Clause, vocabulary: Vocabulary) -> bool:
    """Without its accent, "là" is an article."""
    terms = [term for term in clause.terms if term.kind not in (Kind.NAME, Kind.ARTICLE)]
    return any(word in vocabulary.banter for term in terms for word in fold(term.written).split())


def may_be_remark(clause: Clause, vocabulary: Vocabulary) -> bool:
    """As in "poor Ana" or "Ana is here"."""
    if [term.kind for term in clause.terms] == [Kind.NAME, Kind.FILLER, Kind.NAME]:
        return False  # "Ana with Luis"
    after_name = [term for term in clause.terms if clause.names and term.start >= clause.names[-1].end]
    return has_banter(clause, vocabulary) or any(fold(term.written) in vocabulary.copulas for term in after_name)
