"""Judges two wishes of one message that differ: a repetition, scenery beside an order, or a real clash."""

from conteur.game.actions import PASS
from conteur.reading.clauses import PADDING, Clause
from conteur.reading.readings import Ordered, Unclear, orders_in
from conteur.reading.vocabulary import Kind
from conteur.reading.wishes import Wish


def is_scenery(wish: Wish, clause: Clause) -> bool:
    """Whether it only resembles an order, as role-play and gossip do, and so gives way to a clear one."""
    if clause.has(Kind.FIRM, Kind.IF, Kind.DOUBT, Kind.NOW):
        return False
    if not clause.verbs:
        return not clause.has(Kind.TO)
    if not isinstance(wish, Unclear) or not clause.has(Kind.UNKNOWN, Kind.ORDINARY):
        return False
    return wish.reason != "condition" or clause.terms[0].kind is not Kind.LOOSE


def may_succeed(earlier: Wish, wish: Wish) -> bool:
    """With another action, the later wish may be a second order: the witch has two potions."""
    if isinstance(wish, Unclear):
        return earlier.action is None and wish.reason == "missing_target"
    is_foreign = isinstance(earlier, Unclear) and earlier.reason == "not_your_action"
    return is_foreign or earlier.action in (None, PASS.name, wish.action)


def only_explains(wish: Wish, clause: Clause) -> bool:
    """As in "protejo a Ana, no quiero que la maten"."""
    is_foreign = isinstance(wish, Unclear) and wish.reason == "not_your_action"
    return is_foreign and clause.has(Kind.THAT) and not clause.has(Kind.FIRM, Kind.NAME, Kind.CORRECTION)


def only_repeats(earlier: Wish, wish: Wish, clause: Clause) -> bool:
    """As in "I shoot Ana, I use my bullet"."""
    lacks_target = wish.reason == "missing_target" if isinstance(wish, Unclear) else not wish.targets
    adds_nothing = clause.has_only(PADDING | {Kind.FIRM, Kind.LOOSE, Kind.THAT}) and not clause.has(Kind.CORRECTION)
    return wish.action == earlier.action and lacks_target and adds_nothing


def clash(earlier: Wish, later: Wish) -> Unclear:
    for wish in (earlier, later):
        if isinstance(wish, Unclear) and wish.reason == "condition":
            return wish
    options = tuple(dict.fromkeys((*orders_in(earlier), *orders_in(later))))
    if earlier.action != later.action:
        return Unclear("several_actions", options=options)
    people = [
        key for wish in (earlier, later) for key in (wish.targets if isinstance(wish, Ordered) else wish.candidates)
    ]
    return Unclear("several_targets", tuple(dict.fromkeys(people)), earlier.action, options)
