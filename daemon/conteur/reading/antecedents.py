"""Finds whom a pronoun stands for: "Ana me cae bien, así que la protejo", if Ana is the only one spoken of."""

from collections.abc import Sequence

from conteur.reading.clauses import Clause
from conteur.reading.names import Fit
from conteur.reading.readings import Ordered, Unclear
from conteur.reading.targets import keys_of
from conteur.reading.terms import is_stranger
from conteur.reading.vocabulary import Kind, Vocabulary
from conteur.reading.wishes import Speaker, Wish
from conteur.reading.words import fold, tokenize

_PRONOUNS = (Kind.HIM, Kind.ARTICLE)


def with_antecedent(wish: Wish, clause: Clause, recent: Sequence[Clause], speaker: Speaker) -> Wish:
    lacks_target = wish.reason == "missing_target" if isinstance(wish, Unclear) else not wish.targets
    action = speaker.action(wish.action or "")
    if not lacks_target or clause.has(Kind.NAME, Kind.VICTIM) or not action or action.targets != 1:
        return wish
    names = [name for seen in recent for name in seen.names]
    if not names or not _has_pronoun(clause, speaker.vocabulary):
        return wish
    if near := _topic_of_sentence(clause, recent, speaker.vocabulary):
        recent, names = near, [name for seen in near for name in seen.names]
    has_stranger = any(is_stranger(term) for seen in recent for term in seen.terms[1:])
    is_sure = names[0].who.fit is Fit.WHOLE or (names[0].who.fit is Fit.PART and names[0].written.istitle())
    is_clear = len(keys_of(names)) == 1 and is_sure and names[0].who.key != speaker.key
    # A reason that comes first may be a condition: "Au cas où Ana mentirait, poison sur elle".
    is_supposed = all(seen.link is Kind.BECAUSE and not seen.has(Kind.NOW) for seen in recent if seen.names)
    if is_clear and not has_stranger and not is_supposed:
        return Ordered(action.name, keys_of(names))
    return Unclear("missing_target", keys_of(names), action.name)


def _topic_of_sentence(clause: Clause, recent: Sequence[Clause], vocabulary: Vocabulary) -> list[Clause]:
    """The sentence so far, if it puts one player forward. In "votó a Luis, así que la mato", it does not."""
    near = [seen for seen in recent if seen.sentence == clause.sentence]
    named = [seen for seen in near if seen.names]
    if len(named) != 1 or len(named[0].names) != 1 or named[0].has(Kind.NOT):
        return []
    terms = named[0].terms
    is_singled_out = named[0].has(Kind.NOW) or any(fold(term.written) in vocabulary.copulas for term in terms[-2:-1])
    return near if terms[-1].kind is Kind.NAME and is_singled_out else []


def _has_pronoun(clause: Clause, vocabulary: Vocabulary) -> bool:
    verb = clause.terms.index(clause.verbs[0])
    before = [term.kind for term in clause.terms[max(0, verb - 2) : verb] if term.kind is not Kind.INTENT]
    if before and before[-1] in _PRONOUNS:
        return True
    follows = any(term.kind is Kind.HIM for term in clause.terms[verb + 1 : verb + 4])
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
