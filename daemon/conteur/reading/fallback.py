"""Looks for an order in words that the vocabulary lacks, to ask about it: taken for talk, it would be lost."""

from collections.abc import Sequence
from itertools import pairwise

from conteur.game.actions import CANCEL, PASS
from conteur.reading.asides import ABOUT_THE_PAST
from conteur.reading.bare_names import has_banter
from conteur.reading.clauses import PADDING, Clause
from conteur.reading.readings import Ordered, Unclear
from conteur.reading.targets import keys_of
from conteur.reading.terms import Term, is_stranger
from conteur.reading.vocabulary import VOTE, Kind
from conteur.reading.wishes import NAMING, Speaker

_SIGNS_OF_TALK = (*ABOUT_THE_PAST, Kind.TABLE_TALK, Kind.HEARSAY, Kind.MAY_I, Kind.ROLE)
_MOST_CLAUSES = 3


def unworded_order(clauses: Sequence[Clause], speaker: Speaker) -> Unclear | None:
    """As in "hoy amurallo a Ana"."""
    if not speaker.can_aim:
        return None
    said, implied = _statements(clauses, speaker), speaker.menu.implied
    if action := speaker.action_on_two:
        # There are too many ways to say what is to happen between two players.
        wished = [clause for clause in clauses if clause.is_reason and clause.link is None and not clause.is_question]
        for clause in (*said, *wished):
            if len(clause.names) == 2:
                return Unclear("no_action", keys_of(clause.names), action.name)
    is_tonight = any(clause.has(Kind.NOW) for clause in said)
    if aimed := [name for clause in said for name in _names_aimed_at(clause, speaker, is_tonight)]:
        return Unclear("no_action", keys_of(aimed), implied)
    if any(_aims_at_stranger(clause) for clause in said):
        return Unclear("unknown_name", action=implied)
    named = [name for clause in clauses for name in clause.names if name.who.key != speaker.key]
    if named and any(_may_act_on_them(clause, speaker) for clause in said):
        return Unclear("no_action", keys_of(named), implied)
    if any(clause.has(Kind.SAME) or _acts_on_nobody_named(clause, speaker) for clause in said):
        return Unclear("missing_target", action=implied)
    is_wrapped = len(clauses) > 2 and all(clause.has_only(NAMING) for clause in clauses)  # "Hi, Ana, thanks"
    if (is_wrapped or any(clause.has(Kind.DOUBT) for clause in said)) and (names := _names_alone(clauses, speaker)):
        return Unclear("condition", keys_of(names), implied)
    if fated := _name_in_unknown_idiom(clauses, said, speaker) or _names_begged_for(clauses, speaker):
        return Unclear("no_action", keys_of(fated), implied)
    return _without_names(clauses, said, speaker)


def _name_in_unknown_idiom(clauses: Sequence[Clause], said: Sequence[Clause], speaker: Speaker) -> list[Term]:
    """A short message on one player, such as "Ana sleeps with the fishes", unless it is plainly talk."""
    names = [name for clause in clauses for name in clause.names if name.who.key != speaker.key]
    is_talk = _is_plainly_talk(clauses) or any(has_banter(clause, speaker.vocabulary) for clause in clauses)
    if len(names) != 1 or len(clauses) > _MOST_CLAUSES or is_talk:
        return []
    for clause in said:
        if names[0] in clause.terms[:2] and not clause.has(Kind.ME, Kind.GREETING, Kind.DETERMINER):
            told = [term.kind for term in clause.terms if term.start > names[0].start and term.kind not in PADDING]
            # An everyday word opens a description: "Ana is very quiet".
            return names if Kind.UNKNOWN in told and told[0] is not Kind.ORDINARY else []
    return []


def _is_plainly_talk(clauses: Sequence[Clause]) -> bool:
    return any(clause.is_question or clause.has(*_SIGNS_OF_TALK) for clause in clauses)


def _names_begged_for(clauses: Sequence[Clause], speaker: Speaker) -> list[Term]:
    """A short question with thanks may be a polite order: "can I peek at Ana? Thanks"."""
    if len(clauses) > _MOST_CLAUSES or not (clauses and clauses[-1].has_only({Kind.GREETING, Kind.COURTESY})):
        return []
    asked = [clause for clause in clauses if clause.has(Kind.MAY_I) and not clause.has(Kind.IF, *ABOUT_THE_PAST)]
    acted = [clause for clause in asked if any(term.actions & speaker.own for term in clause.terms)]
    return [clause.terms[-1] for clause in acted if clause.terms[-1].kind is Kind.NAME]


def _without_names(clauses: Sequence[Clause], said: Sequence[Clause], speaker: Speaker) -> Unclear | None:
    for action in speaker.aimed_actions:
        if action.target_is_optional and any(clause.has(Kind.VICTIM) and clause.has(Kind.SUBJECT) for clause in said):
            return Unclear("no_action", options=(Ordered(action.name), Ordered(PASS.name)), action=action.name)
    if PASS.name in speaker.own and any(_may_pass(clause, speaker) for clause in said):
        return Unclear("no_action", options=(Ordered(PASS.name),))
    takes_back = any(clause.has(Kind.CORRECTION) or clause.link is Kind.INSTEAD_OF for clause in said)
    is_bare = all(clause.has_only(PADDING | {Kind.NOT, Kind.NAME, Kind.OF}) for clause in clauses)
    # "Oh no, void what I sent"
    opens_so = takes_back and clauses[0].has(Kind.CORRECTION) and clauses[0].has_only(PADDING | {Kind.NOT})
    is_talk = _is_plainly_talk(clauses) or any(clause.has(Kind.NAME) for clause in clauses)
    if (takes_back and is_bare) or (opens_so and not is_talk):
        return Unclear("no_action", action=CANCEL.name, options=(Ordered(CANCEL.name),))
    return None


def _statements(clauses: Sequence[Clause], speaker: Speaker) -> list[Clause]:
    """Those that are no question, reason, vote, memory or word for the game master."""
    for_master = {
        clause.sentence
        for clause in clauses
        if (clause.has(Kind.MAY_I) and not clause.has(Kind.NOT))
        or (clause.has(Kind.TABLE_TALK) and not _has_own_verb(clause, speaker))
    }
    return [
        clause
        for clause in clauses
        if not (clause.is_question or _is_vote(clause, speaker))
        and (clause.link is not Kind.BECAUSE or clause.has(Kind.FIRM))
        and (clause.has(Kind.NOW) or not (clause.sentence in for_master or clause.has(*ABOUT_THE_PAST)))
    ]


def _is_vote(clause: Clause, speaker: Speaker) -> bool:
    """Whoever acts on tomorrow's votes has many ways to speak of them."""
    acts_on_votes = any(action.is_for_tomorrow for action in speaker.aimed_actions)
    votes = [verb for verb in clause.verbs if VOTE in verb.actions]
    return bool(votes) and not (acts_on_votes and all(verb.kind is Kind.LOOSE for verb in votes) and _is_odd(clause))


def _is_odd(clause: Clause) -> bool:
    return clause.has(Kind.UNKNOWN, Kind.NOT)


def _may_act_on_them(clause: Clause, speaker: Speaker) -> bool:
    """A clause with no name that may point back to one: "What is Ana hiding? I turn her card"."""
    if clause.has(Kind.OTHERS, Kind.ME, Kind.DOUBT, Kind.HEARSAY):
        return False
    is_everyday_verb = any(term.kind is Kind.UNKNOWN and term.actions & speaker.own for term in clause.terms)
    has_pronoun = any(
        first.kind is Kind.SUBJECT and second.kind in (Kind.HIM, Kind.ARTICLE)
        for first, second in pairwise(clause.terms)
    )
    is_vague = (has_pronoun or is_everyday_verb) and not clause.has(Kind.NAME, Kind.NOT, Kind.THAT)
    return _has_own_verb(clause, speaker) or is_vague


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
    is_addressed = lead[-1:] in ([Kind.TO], [Kind.ORDINARY]) and lead[-2:-1] in ([Kind.GREETING], [Kind.COURTESY])
    if is_addressed or lead[-1:] == [Kind.GREETING]:
        return []
    is_for_tomorrow = any(action.is_for_tomorrow for action in speaker.aimed_actions)
    if clause.has(Kind.NOW) or (is_for_tomorrow and (clause.has(Kind.LATER) or clause.verbs)):
        return names
    is_mine = clause.has(Kind.SUBJECT) or _has_own_verb(clause, speaker)
    if not is_mine and len(names) == 1 and (lead[:1] == [Kind.GREETING] or lead[-2:] == [Kind.HIM, Kind.OF]):
        return []  # "thanks for the news of Ana"
    is_object = Kind.SUBJECT in lead or any(kind not in PADDING | {Kind.THAT, Kind.DOUBT, Kind.IF} for kind in lead)
    if not is_object:
        is_answer = is_tonight or clause.link in (Kind.BUT, Kind.SO)
        return names if is_answer and clause.has_only(PADDING | {Kind.NAME}) else []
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
    is_mine |= clause.has(Kind.SUBJECT) and clause.has(Kind.MYSELF)
    is_mine &= not clause.has(Kind.ME) or not clause.names
    return is_mine and _has_own_verb(clause, speaker) and not clause.has(Kind.NOT, Kind.IF, Kind.DOUBT, Kind.LATER)


def _names_alone(clauses: Sequence[Clause], speaker: Speaker) -> list[Term]:
    """As in "maybe Ana"."""
    bare = [clause for clause in clauses if clause.has_only((NAMING | {Kind.DOUBT, Kind.ORDINARY}) - {Kind.GREETING})]
    return [name for clause in bare for name in clause.names if name.who.key != speaker.key]


def _may_pass(clause: Clause, speaker: Speaker) -> bool:
    """As in "tonight I sleep" or "I won't interfere"."""
    declines = clause.has(Kind.SUBJECT) and clause.has(Kind.NOT) and not clause.has(Kind.NAME, Kind.ORDINARY)
    if _has_own_verb(clause, speaker) and not clause.has(
        Kind.NAME, Kind.TO, Kind.ME, Kind.OTHERS, Kind.IF, Kind.INTENT
    ):
        return clause.terms[-1].kind is Kind.LOOSE
    if not (declines or clause.has(Kind.NOW)):
        return False
    is_about_others = clause.has(Kind.OTHERS, Kind.ROLE, Kind.DOUBT, Kind.IF, Kind.TABLE_TALK, *ABOUT_THE_PAST)
    is_mine = clause.terms[0].kind in (Kind.NOW, Kind.SUBJECT, Kind.ME) or clause.has(Kind.NOT, Kind.NOBODY)
    return is_mine and not is_about_others and not clause.has_only(PADDING)
