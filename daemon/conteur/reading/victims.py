"""Reads "save me if it is me". Only tonight's victim can be healed, so that "if" changes nothing."""

from collections.abc import Sequence

from conteur.reading.clauses import PADDING, clauses_of
from conteur.reading.readings import Ordered
from conteur.reading.terms import VERBS, Term
from conteur.reading.vocabulary import Kind
from conteur.reading.weighing import weigh
from conteur.reading.wishes import Speaker
from conteur.reading.words import fold

_SENDER = {Kind.ME, Kind.MYSELF, Kind.SUBJECT, Kind.I_AM}
_BEING_SOMEONE = PADDING | _SENDER | {Kind.NAME, Kind.VICTIM}
_BEING_ATTACKED = _BEING_SOMEONE | VERBS | {Kind.ROLE, Kind.OTHERS, Kind.THAT, Kind.TO, Kind.OF, Kind.ORDINARY}


def order_for_victim(terms: Sequence[Term], speaker: Speaker) -> Ordered | None:
    action = next((action for action in speaker.aimed_actions if action.target_is_optional), None)
    ifs = [index for index, term in enumerate(terms) if term.kind is Kind.IF]
    if action is None or len(ifs) != 1 or fold(terms[ifs[0]].written) not in speaker.vocabulary.plain_ifs:
        return None
    end = _end_of_condition(terms, ifs[0], action.name)
    victim = _supposed_victim(terms[ifs[0] + 1 : end], speaker)
    if victim is None:
        return None
    order = weigh(clauses_of([*terms[: ifs[0]], *terms[end:]]), speaker)
    named = Ordered(action.name, (victim,))
    return named if order in (named, Ordered(action.name)) else None


def _end_of_condition(terms: Sequence[Term], start: int, action: str) -> int:
    for index in range(start + 1, len(terms)):
        if terms[index].kind in (Kind.MARK, Kind.SO):
            return index
        if action in terms[index].actions and terms[index].kind in VERBS:
            while terms[index - 1].kind in (Kind.SUBJECT, Kind.ME, Kind.ARTICLE):
                index -= 1
            return index
    return len(terms)


def _supposed_victim(condition: Sequence[Term], speaker: Speaker) -> str | None:
    attacks = {action.name for action in speaker.menu.known if action.is_vote}
    verbs = [term for term in condition if term.kind in VERBS]
    kinds = {term.kind for term in condition}
    is_attack = all(verb.actions & attacks for verb in verbs) and (bool(verbs) or Kind.VICTIM in kinds)
    people = {term.who.key for term in condition if term.kind is Kind.NAME} | (
        {speaker.key} if kinds & _SENDER else set()
    )
    return people.pop() if len(people) == 1 and kinds <= (_BEING_ATTACKED if is_attack else _BEING_SOMEONE) else None
