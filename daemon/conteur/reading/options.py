"""Lists the complete orders that an unclear message may have meant, for the question back to name."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from conteur.game.actions import Action
from conteur.reading.clauses import Clause
from conteur.reading.names import Fit, Match
from conteur.reading.readings import Ordered, Unclear, orders_in
from conteur.reading.targets import keys_of
from conteur.reading.terms import Term
from conteur.reading.vocabulary import Kind
from conteur.reading.weighing import weigh
from conteur.reading.wishes import Speaker

MOST_OPTIONS = 8

_NEVER_OFFERED = ("negation", "not_your_action", "missing_text")


def with_options(doubt: Unclear, clauses: Sequence[Clause], speaker: Speaker) -> Unclear:
    is_conditional = any(clause.has(Kind.IF, Kind.HEARSAY) and not clause.is_reason for clause in clauses)
    if doubt.reason in _NEVER_OFFERED or (is_conditional and doubt.reason == "condition"):
        return replace(doubt, options=())
    options = [*_for_each_spelling(clauses, speaker)] or [*doubt.options, *_for_each_name(doubt, clauses, speaker)]
    refused = set(keys_of([name for clause in clauses if _is_refusal(clause) for name in clause.names]))
    kept = tuple(dict.fromkeys(option for option in options if refused.isdisjoint(option.targets)))
    return replace(doubt, options=kept if len(kept) <= MOST_OPTIONS else ())


def _is_refusal(clause: Clause) -> bool:
    return clause.has(Kind.NOT) and (bool(clause.verbs) or not clause.has(Kind.UNKNOWN))


def _for_each_spelling(clauses: Sequence[Clause], speaker: Speaker) -> list[Ordered]:
    """Reads the message again with each doubtful name taken for each of its candidates."""
    doubtful = [name for clause in clauses for name in clause.names if not name.who.key or name.who.fit is Fit.TYPO]
    if not 0 < len(doubtful) <= 2 or any(len(name.who.candidates) > MOST_OPTIONS for name in doubtful):
        return []
    orders: list[Ordered] = []
    for keys in product(*(name.who.candidates for name in doubtful)):
        sure = {name: replace(name, who=Match((key,), Fit.WHOLE)) for name, key in zip(doubtful, keys, strict=True)}
        wish = weigh(
            [replace(clause, terms=[sure.get(term, term) for term in clause.terms]) for clause in clauses], speaker
        )
        orders += orders_in(wish) if wish else ()
    return orders


def _for_each_name(doubt: Unclear, clauses: Sequence[Clause], speaker: Speaker) -> list[Ordered]:
    people = doubt.candidates
    if doubt.reason in ("several_targets", "condition"):
        people = tuple(dict.fromkeys((*people, *keys_of(_alternatives(clauses)))))
    orders = []
    for action in _actions_meant(doubt, clauses, speaker):
        if action.targets == 1:
            orders += [Ordered(action.name, (key,)) for key in people]
        elif action.targets == 2 and len(people) == 2 and doubt.reason in ("condition", "no_action", "several_targets"):
            orders.append(Ordered(action.name, people))
            orders += [] if action.in_any_order else [Ordered(action.name, people[::-1])]
        elif action.targets == 2 and (pairs := _either_pair(clauses)):
            return [Ordered(action.name, pair) for pair in pairs]
        elif not action.targets and doubt.reason == "condition":
            orders.append(Ordered(action.name))
    return [] if doubt.options and len(people) > 1 and doubt.reason == "several_actions" else orders


def _either_pair(clauses: Sequence[Clause]) -> list[tuple[str, ...]]:
    """Both readings of "Ana and Luis or Rose"."""
    people = keys_of([name for clause in clauses for name in clause.names])
    others = keys_of([name for clause in clauses if clause.link is Kind.OR for name in clause.names])
    if len(people) != 3 or not others or others[0] == people[0]:
        return []
    second = people.index(others[0])
    return [people[:left_out] + people[left_out + 1 :] for left_out in (second, second - 1)]


def _alternatives(clauses: Sequence[Clause]) -> list[Term]:
    return [name for clause in clauses if clause.link in (Kind.OR, Kind.AND) for name in clause.names]


def _actions_meant(doubt: Unclear, clauses: Sequence[Clause], speaker: Speaker) -> list[Action]:
    if action := speaker.action(doubt.action or ""):
        return [action] if action.name in speaker.own else []
    said = {name for clause in clauses for verb in clause.verbs for name in verb.actions}
    return [action for action in speaker.aimed_actions if action.name in said] or speaker.aimed_actions
