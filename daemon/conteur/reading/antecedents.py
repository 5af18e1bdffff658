"""Finds whom a pronoun stands for: "Ana me cae bien, así que la protejo", if Ana is the only one spoken of."""

from collections.abc import Sequence

from conteur.reading.clauses import Clause
from conteur.reading.names import Fit
from conteur.reading.readings import Ordered, Unclear
from conteur.reading.targets import keys_of
from conteur.reading.terms import is_stranger
from conteur.reading.vocabulary import Kind, Vocabulary
from conteur.reading.wishes import Speaker, Wish
from conteur.reading.words import tokenize

_PRONOUNS = (Kind.HIM, Kind.ARTICLE)


def with_antecedent(wish: Wish, clause: Clause, recent: Sequence[Clause], speaker: Speaker) -> Wish:
    lacks_target = wish.reason == "missing_target" if isinstance(wish, Unclear) else not wish.targets
    action = speaker.action(wish.action or "")
    if not lacks_target or clause.has(Kind.NAME, Kind.VICTIM) or not action or action.targets != 1:
        return wish
    names = [name for seen in recent for name in seen.names]
    if not names or not _has_pronoun(clause, speaker.vocabulary):
        return wish
    has_stranger = any(is_stranger(term) for seen in recent for term in seen.terms[1:])
    is_clear = len(keys_of(names)) == 1 and names[0].who.fit is Fit.WHOLE and names[0].who.key != speaker.key
    if is_clear and not has_stranger:
        return Ordered(action.name, keys_of(names))
    return Unclear("missing_target", keys_of(names), action.name)


def _has_pronoun(clause: Clause, vocabulary: Vocabulary) -> bool:
    verb = clause.terms.index(clause.verbs[0])
    before = [term.kind for term in clause.terms[max(0, verb - 2) : verb] if term.kind is not Kind.INTENT]
    if before and before[-1] in _PRONOUNS:
        return True
    follows = any(term.kind is Kind.HIM for term in clause.terms[verb + 1 : verb + 3])
    is_attached = _ends_in_pronoun(clause.terms[verb].written, vocabulary)
    return (follows or is_attached) and not clause.has(Kind.UNKNOWN, Kind.ORDINARY)


def _ends_in_pronoun(verb: str, vocabulary: Vocabulary) -> bool:
    """As in "seguirla"."""
    stem, ending = (vocabulary.meanings.at(tokenize(part), 0) for part in (verb[:-2], verb[-2:]))
    return (
        verb.isalpha()
        and stem is not None
        and bool(stem[1].actions)
        and ending is not None
        and ending[1].kind in _PRONOUNS
    )
