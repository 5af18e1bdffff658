"""Judges clauses whose verb is not in the vocabulary. They never give an order, but may be a reason to ask."""

from collections.abc import Collection, Sequence

from conteur.game.actions import PASS
from conteur.reading.clauses import PADDING, Clause
from conteur.reading.readings import Ordered, Unclear
from conteur.reading.targets import keys_of
from conteur.reading.terms import Term, is_stranger
from conteur.reading.vocabulary import VOTE, Kind
from conteur.reading.wishes import NAMING, Speaker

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
        return not clause.has(Kind.ARTICLE, Kind.THAT) or clause.has(Kind.NAME, Kind.ROLE)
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


def unworded_order(clauses: Sequence[Clause], speaker: Speaker) -> Unclear | None:
    """Perhaps an order in words that the vocabulary lacks: "hoy arropo a Ana". Talk is the costlier mistake."""
    if not speaker.can_aim:
        return None
    for_master = {
        clause.sentence
        for clause in clauses
        if clause.has(Kind.MAY_I) or (clause.has(Kind.TABLE_TALK) and not _has_own_verb(clause, speaker))
    }
    said = [
        clause
        for clause in clauses
        if not (clause.is_question or _is_vote(clause))
        and (clause.link is not Kind.BECAUSE or clause.has(Kind.FIRM))
        and (clause.has(Kind.NOW) or not (clause.sentence in for_master or clause.has(*_ABOUT_THE_PAST)))
    ]
    if action := speaker.action_on_two:
        # There are too many ways to say what is to happen between two players.
        for clause in clauses:
            is_other_talk = clause.is_question or clause.has(Kind.DONE, Kind.EARLIER) or clause.sentence in for_master
            if len(clause.names) == 2 and not is_other_talk and not (_is_vote(clause) and clause.has(Kind.FIRM)):
                return Unclear("no_action", keys_of(clause.names), action.name)
    is_tonight = any(clause.has(Kind.NOW) for clause in said)
    if aimed := [name for clause in said for name in _names_aimed_at(clause, speaker, is_tonight)]:
        return Unclear("no_action", keys_of(aimed), speaker.menu.implied)
    if any(_aims_at_stranger(clause) for clause in said):
        return Unclear("unknown_name", action=speaker.menu.implied)
    if any(_has_own_verb(clause, speaker) and not clause.has(Kind.OTHERS, Kind.ME) for clause in said):
        named = [name for clause in said for name in clause.names if name.who.key != speaker.key]
        if named and not any(clause.has(Kind.DOUBT, Kind.HEARSAY) for clause in said):
            return Unclear("no_action", keys_of(named), speaker.menu.implied)
    if any(clause.has(Kind.SAME) or _acts_on_nobody_named(clause, speaker) for clause in said):
        return Unclear("missing_target", action=speaker.menu.implied)
    is_wrapped = len(clauses) > 2 and all(clause.has_only(NAMING) for clause in clauses)  # "Hi, Ana, thanks"
    if (is_wrapped or any(clause.has(Kind.DOUBT) for clause in said)) and (names := _names_alone(clauses, speaker)):
        return Unclear("condition", keys_of(names), speaker.menu.implied)
    if PASS.name in speaker.own and any(clause.has(Kind.NOW) and _may_pass(clause) for clause in said):
        return Unclear("no_action", options=(Ordered(PASS.name),))
    return None


def _is_vote(clause: Clause) -> bool:
    return any(VOTE in verb.actions for verb in clause.verbs)


def _has_own_verb(clause: Clause, speaker: Speaker) -> bool:
    return any(verb.kind in (Kind.FIRM, Kind.LOOSE) and verb.actions & speaker.own for verb in clause.verbs)


def _names_aimed_at(clause: Clause, speaker: Speaker, is_tonight: bool) -> list[Term]:
    """The names in a statement that does something to someone, rather than says something of them."""
    names = [
        term
        for before, term in zip([None, *clause.terms], clause.terms, strict=False)
        if term.kind is Kind.NAME
        and term.who.key != speaker.key
        and not (before and before.kind is Kind.DETERMINER and term.written.islower())  # "eres un sol"
    ]
    if not names or (clause.has(Kind.HEARSAY) and not _has_own_verb(clause, speaker)):
        return []
    lead = [term.kind for term in clause.terms if term.end <= names[0].start]
    if Kind.GREETING in lead[-2:] or Kind.COURTESY in lead[-2:-1]:
        return []
    if clause.has(Kind.NOW):
        return names
    is_mine = clause.has(Kind.SUBJECT) or _has_own_verb(clause, speaker)
    if not is_mine and len(names) == 1 and (lead[:1] == [Kind.GREETING] or lead[-2:] == [Kind.HIM, Kind.OF]):
        return []  # "thanks for the news of Ana"
    is_object = any(kind not in PADDING | {Kind.THAT, Kind.DOUBT, Kind.IF} for kind in lead)
    if not is_object:
        return names if is_tonight and clause.has_only(PADDING | {Kind.NAME}) else []
    is_gossip = clause.has(Kind.NOT, Kind.DOUBT) or Kind.OTHERS in lead or lead[-1] is Kind.THAT
    return names if _has_own_verb(clause, speaker) or not is_gossip else []


def _aims_at_stranger(clause: Clause) -> bool:
    if clause.has(Kind.GREETING, Kind.NOT, Kind.OTHERS):
        return False
    is_aimed = clause.terms[-1:] and is_stranger(clause.terms[-1]) and len(clause.terms) > 1
    return bool(is_aimed) and (clause.terms[-2].kind is Kind.TO or clause.has(Kind.NOW))


def _acts_on_nobody_named(clause: Clause, speaker: Speaker) -> bool:
    """As in "I protect the tall one"."""
    is_mine = clause.has(Kind.FIRM) or (bool(clause.terms) and clause.terms[0].kind is Kind.LOOSE)
    is_mine &= not clause.has(Kind.ME) or not clause.names
    return is_mine and _has_own_verb(clause, speaker) and not clause.has(Kind.NOT, Kind.IF, Kind.DOUBT, Kind.LATER)


def _names_alone(clauses: Sequence[Clause], speaker: Speaker) -> list[Term]:
    """As in "maybe Ana"."""
    bare = [clause for clause in clauses if clause.has_only((NAMING | {Kind.DOUBT, Kind.ORDINARY}) - {Kind.GREETING})]
    return [name for clause in bare for name in clause.names if name.who.key != speaker.key]


def _may_pass(clause: Clause) -> bool:
    is_about_others = clause.has(Kind.OTHERS, Kind.ROLE, Kind.DOUBT, Kind.IF, Kind.TABLE_TALK, *_ABOUT_THE_PAST)
    is_mine = clause.terms[0].kind in (Kind.NOW, Kind.SUBJECT, Kind.ME) or clause.has(Kind.NOT, Kind.NOBODY)
    return is_mine and not is_about_others and not clause.has_only(PADDING)


def _is_subject(before: Kind | None, index: int) -> bool:
    return index == 0 or before in (Kind.THAT, Kind.DOUBT) or (index == 1 and before in PADDING)
