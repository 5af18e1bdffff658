"""Finds whom one clause of an order is aimed at."""

from collections.abc import Sequence

from conteur.reading.clauses import PADDING, Clause, is_part_of_longer_name, target_after
from conteur.reading.names import Fit
from conteur.reading.readings import Unclear
from conteur.reading.terms import VERBS, Term, is_stranger
from conteur.reading.vocabulary import Kind, Vocabulary
from conteur.reading.words import fold

Targets = tuple[str, ...] | Unclear

_PERSONS = (Kind.NAME, Kind.MYSELF, Kind.HIMSELF)


def keys_of(names: Sequence[Term]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for name in names for key in name.who.candidates))


def one_target(clause: Clause, sender: str) -> Targets:
    terms = clause.terms
    verb = next((index for index, term in enumerate(terms) if term.kind in VERBS), -1)
    index = target_after(terms, verb)
    if index is None:
        index = _marked_name(terms, verb)
    if index is None:
        index = _fronted_name(clause, verb)
    if index is None:
        # "me protejo" names its target; "me protejo de Ana" is better asked about.
        if verb >= 0 and clause.has(Kind.ME) and not clause.has(Kind.NAME, Kind.UNKNOWN, Kind.ORDINARY, Kind.HIM):
            return (sender,)
        return Unclear("missing_target", keys_of(clause.names))
    target = _person(terms, index, sender)
    if isinstance(target, Unclear):
        return target
    others = [
        term
        for position, term in enumerate(terms)
        if term.kind is Kind.NAME
        and term.who.key not in (target, sender)
        and not _is_common_noun(terms, position, index)
    ]
    return Unclear("several_targets", tuple(dict.fromkeys((target, *keys_of(others))))) if others else (target,)


def from_and_to(clause: Clause, sender: str, vocabulary: Vocabulary) -> Targets:
    """Two targets with a direction, in whichever order they come: "a Luis el voto de Ana"."""
    terms = clause.terms
    places = [index for index, term in enumerate(terms) if term.kind in _PERSONS]
    if len(places) > 2:
        return Unclear("several_targets", keys_of(clause.names))
    if len(places) == 1 and not clause.has(Kind.UNKNOWN, Kind.ORDINARY) and not _follows_to(terms, places[0]):
        places += [index for index in range(places[0], len(terms)) if terms[index].kind is Kind.ME][:1]
    if len(places) < 2:
        has_stranger = any(is_stranger(term) for term in terms[1:])
        return Unclear("unknown_name") if has_stranger else Unclear("missing_target", keys_of(clause.names))
    first, second = places
    is_object = terms[second - 1].kind in VERBS and not _follows_to(terms, first)  # "make Ana vote Luis"
    if terms[second].kind is not Kind.ME and not _follows_to(terms, second) and not is_object:
        if not _follows_to(terms, first):
            return Unclear("several_targets", keys_of(clause.names))
        first, second = second, first
    elif _follows_to(terms, first) and fold(terms[first - 1].written) not in vocabulary.object_markers:
        return Unclear("several_targets", keys_of(clause.names))  # "hacia Luis a Ana"
    source = _person(terms, first, sender)
    if isinstance(source, Unclear):
        return source
    goal = source if terms[second].kind is Kind.HIMSELF else _person(terms, second, sender)
    return goal if isinstance(goal, Unclear) else (source, goal)


def pair(clause: Clause, sender: str, is_final: bool) -> Targets:
    """Two targets in no order. If they can never be changed, a misspelt one is asked about."""
    terms = clause.terms
    places = [index for index, term in enumerate(terms) if term.kind in (Kind.NAME, Kind.MYSELF)]
    has_stranger = any(is_stranger(term) for term in terms[1:])
    if len(places) == 1 and not clause.has(Kind.UNKNOWN):
        places = [index for index, term in enumerate(terms) if term.kind is Kind.ME][:1] + places
    if len(places) < 2:
        return Unclear("unknown_name" if has_stranger else "missing_target", keys_of(clause.names))
    if len(places) > 2:
        return Unclear("several_targets", keys_of(clause.names))
    people = []
    for index in places:
        person = _person(terms, index, sender)
        if isinstance(person, Unclear):
            return person
        if is_final and terms[index].who.fit is Fit.TYPO:
            return Unclear("unknown_name", (person,))
        people.append(person)
    return tuple(people) if people[0] != people[1] else Unclear("missing_target", (people[0],))


def _person(terms: Sequence[Term], index: int, sender: str) -> str | Unclear:
    term = terms[index]
    if term.kind is Kind.ME:
        return sender
    if term.kind is Kind.MYSELF:
        # "a mi amiga" is someone else.
        following = terms[index + 1].kind if index + 1 < len(terms) else None
        is_possessive = following in (Kind.UNKNOWN, Kind.ORDINARY, Kind.NAME, Kind.ROLE)
        return Unclear("unknown_name") if is_possessive else sender
    if term.kind is not Kind.NAME:
        if term.who.candidates:
            return Unclear("ambiguous_name", term.who.candidates)
        return Unclear("missing_target" if term.kind is Kind.NOBODY else "unknown_name")
    if len(term.who.candidates) > 1:
        return Unclear("ambiguous_name", term.who.candidates)
    if term.who.key is None or is_part_of_longer_name(terms, index):
        return Unclear("unknown_name", term.who.candidates)
    return term.who.key


def _marked_name(terms: Sequence[Term], verb: int) -> int | None:
    """A name that "a" marks as the object, away from the verb: "a Ana la protejo", "mato sin piedad a Ana"."""
    for index, term in enumerate(terms):
        if term.kind is Kind.THAT and index > verb:
            break
        if term.kind is Kind.NAME and _follows_to(terms, index):
            return index
    return None


def _fronted_name(clause: Clause, verb: int) -> int | None:
    """As in "c'est Ana que je protège"."""
    kinds = [term.kind for term in clause.terms]
    if verb < 0 or kinds[verb] is not Kind.FIRM or not clause.has_only(PADDING | {*_PERSONS, Kind.THAT, Kind.FIRM}):
        return None
    return next((index for index in range(verb) if kinds[index] in _PERSONS and kinds[index + 1] is Kind.THAT), None)


def _follows_to(terms: Sequence[Term], index: int) -> bool:
    before = [term.kind for term in terms[max(0, index - 2) : index] if term.kind is not Kind.ARTICLE]
    return before[-1:] == [Kind.TO]


def _is_common_noun(terms: Sequence[Term], index: int, target: int) -> bool:
    """As in "hasta que salga el sol", with Sol in the game."""
    has_article = index > 0 and terms[index - 1].kind in (Kind.ARTICLE, Kind.DETERMINER)
    is_unlike_target = terms[target].written[0].isupper() and abs(index - target) > 1
    return (has_article or is_unlike_target) and terms[index].written.islower() and not _follows_to(terms, index)
