"""Reads one clause as an order, knowing nothing of the message around it but the action last spoken of."""

from dataclasses import dataclass, replace

from conteur.game.actions import CANCEL, PASS, Action, Menu
from conteur.reading.clauses import PADDING, Clause, target_after
from conteur.reading.readings import Ordered, Unclear
from conteur.reading.targets import from_and_to, keys_of, one_target, pair
from conteur.reading.terms import VERBS
from conteur.reading.vocabulary import ANY_ACTION, VOTE, Kind, Vocabulary
from conteur.reading.words import fold

NAMING = PADDING | {Kind.NAME, Kind.TO, Kind.MYSELF}
"""All that a clause may hold and still be a mere name."""
_UNDERSTOOD = NAMING | VERBS | {Kind.OF, Kind.THAT, Kind.ME, Kind.HIMSELF, Kind.NOBODY, Kind.ROLE, Kind.NOT}
_UNDERSTOOD |= {Kind.VICTIM, Kind.I_AM}
_HEDGES = {Kind.IF, Kind.DOUBT, Kind.LATER, Kind.MAY_I}
_LONGEST_MANNER = 4

Wish = Ordered | Unclear


@dataclass(frozen=True)
class Speaker:
    key: str
    menu: Menu
    vocabulary: Vocabulary

    @property
    def own(self) -> frozenset[str]:
        return self.menu.own | {CANCEL.name}

    @property
    def can_aim(self) -> bool:
        return any(action.targets and action.name in self.own for action in self.menu.known)

    @property
    def action_on_two(self) -> Action | None:
        return next((action for action in self.menu.known if action.targets == 2 and action.name in self.own), None)

    @property
    def aimed_actions(self) -> list[Action]:
        return [action for action in self.menu.known if action.targets and action.name in self.own]

    def action(self, name: str) -> Action | None:
        return next((action for action in (*self.menu.known, PASS, CANCEL) if action.name == name), None)

    def has_role(self, role_actions: frozenset[str]) -> bool:
        return role_actions == self.own & self.vocabulary.role_actions


def cancels(clause: Clause) -> bool:
    """In "cancela mi disparo" the second verb only says what is withdrawn."""
    verbs = clause.verbs
    return bool(verbs) and CANCEL.name in verbs[0].actions and all(verb.kind is not Kind.FIRM for verb in verbs[1:])


def actions_named(clause: Clause) -> frozenset[str]:
    """What its verbs agree on; nothing if they disagree. "elijo" agrees with any other."""
    if cancels(clause):
        return frozenset({CANCEL.name})
    named = [verb.actions for verb in clause.verbs if ANY_ACTION not in verb.actions]
    return frozenset.intersection(*named) if named else frozenset({ANY_ACTION})


def wish_in(clause: Clause, speaker: Speaker, spoken_of: str | None) -> Wish | None:
    """For a clause with a verb in the present. None if it is no order at all, as in "Ana protege a Luis"."""
    named = actions_named(clause)
    if VOTE in named:
        return None
    if not named:
        return Unclear("several_actions") if clause.has(Kind.FIRM, Kind.NAME) else None
    if ANY_ACTION in named:
        return _unnamed_action(clause, speaker, spoken_of)
    own = sorted(named & speaker.own)
    action = speaker.action(own[0] if own else min(named))
    if action is None or not _is_meant(clause, speaker, action):
        return None
    if not own:
        return Unclear("not_your_action", action=action.name)
    if len(own) > 1 and (clause.names or not clause.has(Kind.NOT)):
        return Unclear("several_actions", keys_of(clause.names))
    return _qualified(clause, speaker, action)


def named_only(clause: Clause, speaker: Speaker, spoken_of: str | None) -> Wish:
    """For a clause that names a target and no action."""
    action = speaker.action(spoken_of or speaker.menu.implied or "")
    if action is None and len(clause.names) == 2 and not clause.verbs:
        action = speaker.action_on_two  # "Ana -> Luis"
    if action is None:
        return Unclear("no_action", keys_of(clause.names))
    return _qualified(clause, speaker, action)


def _unnamed_action(clause: Clause, speaker: Speaker, spoken_of: str | None) -> Wish | None:
    if not speaker.can_aim or not _has_object(clause):
        return None
    if _has_other_subject(clause, speaker):
        return Unclear("no_action", keys_of(clause.names)) if clause.has(Kind.FIRM) else None
    return named_only(clause, speaker, spoken_of)


def _is_meant(clause: Clause, speaker: Speaker, action: Action) -> bool:
    """Whether the verb is the sender's own doing, rather than a noun, a figure of speech or another's deed."""
    is_understood = clause.has_only(_UNDERSTOOD | _HEDGES)
    if action.targets == 0:
        is_set_phrase = any(verb.kind is Kind.FIRM and " " in verb.written for verb in clause.verbs)
        return is_understood or (is_set_phrase and not action.takes_text)
    if action.targets == 2:
        return clause.has(Kind.FIRM) or (action.name in speaker.own and bool(clause.names))
    if action.target_is_optional and action.name in speaker.own and is_understood:
        return not _has_other_subject(clause, speaker)
    if clause.has(Kind.FIRM):
        has_name = action.name in speaker.own and any(term.written.istitle() for term in clause.terms[1:])
        is_aimed = has_name or _has_object(clause) or (action.name in speaker.own and _declines_any(clause))
        return (is_understood or is_aimed) and not _has_other_subject(clause, speaker, right_before=True)
    # In "me mata Ana" she is the subject.
    if _has_other_subject(clause, speaker) or (
        clause.has(Kind.ME) and clause.names and not clause.has(Kind.TO, Kind.SUBJECT)
    ):
        return False
    if is_understood:
        return _has_object(clause) or clause.has(Kind.INTENT, Kind.ME, Kind.HIM, Kind.NOT)
    return action.name in speaker.own and bool(clause.names)


def _qualified(clause: Clause, speaker: Speaker, action: Action) -> Wish:
    """The order, unless something in its clause takes it back or weakens it."""
    hedges = _HEDGES - {Kind.LATER} if action.is_for_tomorrow or action.targets == 2 else _HEDGES
    if clause.is_question or clause.has(*hedges) or (_is_subordinate(clause) and not clause.has(Kind.NOT)):
        return Unclear("condition", keys_of(clause.names), action.name)
    if clause.has(Kind.NOT) or _aims_at_nobody(clause):
        return _negated(clause, speaker, action)
    if action.targets == 0:
        return _without_target(clause, action)
    if action.target_is_optional and _aims_at_victim(clause):
        return Ordered(action.name)
    if action.in_any_order:
        targets = pair(clause, speaker.key, action.is_final)
    elif action.targets == 2:
        targets = from_and_to(clause, speaker.key, speaker.vocabulary)
    else:
        targets = one_target(clause, speaker.key)
    if isinstance(targets, Unclear):
        return replace(targets, action=action.name)
    if _has_unsaid_subject(clause, speaker):
        return Unclear("condition", targets, action.name)
    # "Matar a Ana fue un error": only the first person can carry words that are not understood.
    if not (
        clause.has(Kind.FIRM) or clause.has_only(_UNDERSTOOD | {Kind.LATER}) or _is_framed(clause, speaker, action)
    ):
        return Unclear("condition", targets, action.name)
    return Ordered(action.name, targets)


def _is_framed(clause: Clause, speaker: Speaker, action: Action) -> bool:
    """Whether its few unknown words only say how: "stab Ana in her sleep", "tonight my shield lands on Ana"."""
    if actions_named(clause) == {ANY_ACTION}:
        return False
    odd = next(index for index, term in enumerate(clause.terms) if term.kind not in _UNDERSTOOD | {Kind.LATER})
    last_name = max((index for index, term in enumerate(clause.terms) if term.kind is Kind.NAME), default=odd)
    if last_name < odd:
        tail = [term for term in clause.terms[last_name + 1 :] if term.kind is not Kind.NOW]
        if len(tail) == 1 and clause.terms[last_name + 1].kind is Kind.NOW:
            return True  # "guarding Ana this time round"
        return len(tail) <= _LONGEST_MANNER and fold(tail[0].written) in speaker.vocabulary.manner_leads
    kinds = [term.kind for term in clause.terms if term.kind not in PADDING]
    is_closed = kinds[:1] == [Kind.LOOSE] and kinds[-2:] == [Kind.TO, Kind.NAME]
    return is_closed and (action.targets == 2 or clause.has(Kind.NOW)) and kinds.count(Kind.UNKNOWN) <= 2


def _without_target(clause: Clause, action: Action) -> Wish:
    if any(verb.who.candidates for verb in clause.verbs):
        return Unclear("ambiguous_name", keys_of(clause.verbs))  # A player is called "Paso".
    if action == PASS and clause.names:
        return Unclear("several_actions", keys_of(clause.names))
    return Ordered(action.name)


def _negated(clause: Clause, speaker: Speaker, action: Action) -> Wish:
    """For a role that may pass, "no mato a nadie" is a pass. "No mato a Ana" says nothing of the others."""
    if homonyms := keys_of([term for term in clause.terms if term.kind is Kind.NOBODY]):
        return Unclear("ambiguous_name", homonyms, action.name)
    is_plain = clause.has_only(_UNDERSTOOD - {Kind.NAME, Kind.ROLE, Kind.MYSELF, Kind.HIM, Kind.ARTICLE, Kind.ME})
    if (is_plain or _declines_any(clause)) and action.targets and PASS.name in speaker.own:
        return Ordered(PASS.name)
    return Unclear("negation", keys_of(clause.names), action.name)


def _declines_any(clause: Clause) -> bool:
    """As in "je ne punis aucun élève ce soir"."""
    kinds = [term.kind for term in clause.terms if term.kind not in PADDING]
    return clause.has(Kind.NOW) and kinds == [Kind.NOT, Kind.FIRM, Kind.DETERMINER, Kind.UNKNOWN]


def _is_subordinate(clause: Clause) -> bool:
    """In "imagínate que mato a Ana", an unknown word governs the verb."""
    lead = [term.kind for term in clause.terms[: _first_verb(clause)]] if clause.verbs else []
    return Kind.THAT in lead and not {Kind.UNKNOWN, Kind.ORDINARY}.isdisjoint(lead[: lead.index(Kind.THAT)])


def _has_unsaid_subject(clause: Clause, speaker: Speaker) -> bool:
    """In "van a matar a Ana", a word that is idle elsewhere says who acts."""
    if clause.has(Kind.FIRM) or not clause.verbs:
        return False
    lead = [term for term in clause.terms[: _first_verb(clause)][-2:] if term.kind in (Kind.FILLER, Kind.TO)]
    words = [word for term in lead for word in fold(term.written).split()]
    return len(words) > 1 and words[-1] in speaker.vocabulary.object_markers


def _aims_at_victim(clause: Clause) -> bool:
    return bool(clause.verbs) and clause.has_only(PADDING | VERBS | {Kind.VICTIM, Kind.TO, Kind.OF})


def _aims_at_nobody(clause: Clause) -> bool:
    return clause.has(Kind.NOBODY) and not clause.names


def _first_verb(clause: Clause) -> int:
    return next(index for index, term in enumerate(clause.terms) if term.kind in VERBS)


def _has_object(clause: Clause) -> bool:
    return bool(clause.names) or target_after(clause.terms, _first_verb(clause)) is not None


def _has_other_subject(clause: Clause, speaker: Speaker, right_before: bool = False) -> bool:
    """`right_before` is for the first person, which is also the third of the past less its accent: "Ana mato a..."."""
    verb = _first_verb(clause)
    for index in range(max(0, verb - 1) if right_before else 0, verb):
        term = clause.terms[index]
        if index > 0 and clause.terms[index - 1].kind in (Kind.TO, Kind.GREETING, Kind.OF):
            continue
        if term.kind is Kind.OTHERS or (term.kind is Kind.NAME and term.who.key != speaker.key):
            return True
        if term.kind is Kind.ROLE and not speaker.has_role(term.actions):
            return True
    return False
