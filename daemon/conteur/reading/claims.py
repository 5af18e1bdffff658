"""Spots what a player may not say in public. It knows nobody's real role, so its answer gives none away."""

from conteur.reading.clauses import PADDING, Clause, clauses_of
from conteur.reading.hearing import with_first_persons
from conteur.reading.names import Roster
from conteur.reading.terms import terms_of
from conteur.reading.vocabulary import Kind, Vocabulary
from conteur.reading.words import LONGEST_POST, tokenize


def names_a_role(text: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.role_names.occurs_in(tokenize(text[:LONGEST_POST]))


def looks_like_claim(text: str, vocabulary: Vocabulary, roster: Roster) -> bool:
    """Whether the author likely states his own role or night action, or gives an order."""
    clauses = clauses_of(with_first_persons(terms_of(text[:LONGEST_POST], roster, vocabulary)))
    return any(
        _states_role(clause, vocabulary) or _states_action(clause, vocabulary)
        for clause in clauses
        if not clause.is_question
    )


def _is_asserted(clause: Clause, verb: int) -> bool:
    return not any(term.kind in (Kind.NOT, Kind.IF, Kind.HEARSAY) for term in clause.terms[max(0, verb - 6) : verb])


def _states_role(clause: Clause, vocabulary: Vocabulary) -> bool:
    for index, term in enumerate(clause.terms):
        if term.kind in (Kind.I_AM, Kind.SUBJECT) and _is_asserted(clause, index):
            after = [
                near for near in clause.terms[index + 1 : index + 5] if near.kind not in PADDING | {Kind.DETERMINER}
            ]
            # By its spelling, since some roles are verbs too: "espía", "asesino".
            nearest = after[:1] or clause.terms[index - 1 : index]
            if term.kind is Kind.SUBJECT:
                nearest = [near for near in nearest if near.kind is Kind.ROLE]
            if any(names_a_role(near.written, vocabulary) for near in nearest):
                return True
    return False


def _states_action(clause: Clause, vocabulary: Vocabulary) -> bool:
    if not clause.names and not clause.has(Kind.EARLIER, Kind.NOW):
        return False
    for index, term in enumerate(clause.terms):
        is_first_person = term.kind in (Kind.FIRM, Kind.DONE) or (
            term.kind is Kind.LOOSE and index > 0 and clause.terms[index - 1].kind is Kind.INTENT
        )
        lead = [before.kind for before in clause.terms[max(0, index - 4) : index] if before.kind is not Kind.INTENT]
        has_subject = lead[-1:] in ([Kind.NAME], [Kind.ROLE]) and lead[-2:-1] != [Kind.TO]
        if (
            is_first_person
            and term.actions & vocabulary.role_actions
            and not has_subject
            and _is_asserted(clause, index)
        ):
            return True
    return False
