"""Judges clauses whose verb is not in the vocabulary. They never give an order, but may be a reason to ask."""

from collections.abc import Collection, Sequence

from conteur.reading.clauses import PADDING, Clause
from conteur.reading.readings import Ordered
from conteur.reading.terms import is_stranger
from conteur.reading.vocabulary import VOTE, Kind
from conteur.reading.wishes import Speaker

ABOUT_THE_PAST = (Kind.DONE, Kind.REPORTED, Kind.EARLIER)


def corrects(clause: Clause) -> bool:
    """Whether it takes something back ("mejor la otra"), rather than uses such a word ("es lo mejor")."""
    if not clause.has(Kind.CORRECTION):
        return False
    opening = next(term for term in clause.terms if term.kind not in (Kind.FILLER, Kind.COURTESY, Kind.THAT, Kind.NOT))
    return opening.kind is Kind.CORRECTION or bool(clause.names)


def is_farewell(clause: Clause, recent: Sequence[Clause]) -> bool:
    """A sentence such as "thanks, pal", which makes no remark of the name before it."""
    is_apart = all(seen.sentence != clause.sentence for seen in recent)
    kinds = [term.kind for term in clause.terms]
    return is_apart and kinds == [Kind.GREETING, Kind.UNKNOWN]


def may_take_leave(order: Ordered, clauses: Sequence[Clause], speaker: Speaker) -> bool:
    """In "je me sauve, bonne nuit" the witch may only be leaving, and her potion is not to be had back."""
    action = speaker.action(order.action)
    if not (action and action.target_is_optional and order.targets == (speaker.key,)):
        return False
    verbs = [verb for clause in clauses for verb in clause.verbs]
    is_everyday_verb = len(verbs) == 1 and len(verbs[0].actions) > 1
    is_explained = any(clause.has(Kind.MYSELF, Kind.VICTIM, Kind.NOW, Kind.NAME) for clause in clauses)
    return is_everyday_verb and not is_explained and clauses[-1].has(Kind.GREETING, Kind.LATER)


def points_at_another(clause: Clause, settled: Collection[str]) -> bool:
    """After an order, whether this may be offering another target. Any name may, unless it is plainly gossip."""
    if clause.has(*ABOUT_THE_PAST) or any(VOTE in verb.actions for verb in clause.verbs):
        return False
    if clause.link is Kind.AND and clause.terms and clause.terms[0].kind is Kind.TO:
        return not clause.has(Kind.ARTICLE, Kind.THAT) or clause.has(Kind.NAME, Kind.ROLE)
    if [term.kind for term in clause.terms[:3]] == [Kind.NOT, Kind.TO, Kind.NAME] and len(clause.names) == 1:
        return False  # "no a Luis como dije antes"
    before = clause.link
    for index, term in enumerate(clause.terms):
        if term.kind is Kind.NAME:
            has_more = index + 1 < len(clause.terms)
            if before in (Kind.OF, Kind.GREETING) or (has_more and _is_subject(before, index)):
                return False  # "Luis defiende a Marta", "no me fío de Luis"
            if term.who.key not in settled and (has_more or before is not None):
                return True
        elif is_stranger(term) and before in (Kind.TO, Kind.AND):
            return True
        before = term.kind
    return False


def _is_subject(before: Kind | None, index: int) -> bool:
    return index == 0 or before in (Kind.THAT, Kind.DOUBT) or (index == 1 and before in PADDING)
