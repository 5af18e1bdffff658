"""A script's results in plain English, for `conteur replay`. A live game's texts are in the templates."""

from collections.abc import Iterable, Iterator

from conteur.game.events import Event
from conteur.rules.challenges.events import ActionLapsed, ChallengeResult, MoveRefused
from conteur.rules.challenges.records import ActionView, Exchange, Throw

_CAUSES = {
    "empty_pool": "no trait of that nature is left",
    "extra_not_physical": "an extra action must be physical",
    "too_many_extras": "each extra action takes a level of Celerity in use",
    "nothing_to_retest": "{character} is not losing, and can't retest",
    "unknown_ability": "{character} has no ability named {name}",
    "no_points": "{character} has no point of {name} left",
    "ability_used": "{character} has already used {name} in this challenge",
    "self_opposed": "{character} can't be both actor and defender",
    "named_twice": "{name!r} is there twice, if case and accents are left aside",
    "no_name": "a character or an ability has no name",
    "too_long": "a name is longer than {number} letters",
}


def in_words(refusal: MoveRefused) -> str:
    return _CAUSES.get(refusal.reason, refusal.reason.replace("_", " ")).format_map(vars(refusal))


def working(events: Iterable[Event]) -> list[str]:
    lines = []
    for event in events:
        if isinstance(event, ActionLapsed):
            lines += [_heading(event.action), f"  refused: {_CAUSES[event.reason]}"]
        elif isinstance(event, MoveRefused):
            lines.append(f"  skipped: {in_words(event)}")
        elif isinstance(event, ChallengeResult):
            lines += [_heading(event.action)] * event.first
            lines += (f"  {line}" for exchange in event.exchanges for line in _exchange(exchange, event.action))
            if event.final:
                cost = f": {event.lost_by.name} loses a {event.action.nature} trait" if event.lost_by else ""
                lines.append(f"  {event.outcome}{cost}")
    return lines


def _heading(action: ActionView) -> str:
    opposition = action.defender.name if action.defender else "a difficulty"
    if action.difficulty is not None:
        opposition += f" of {action.difficulty}"
    return f"{action.actor.name} against {opposition} ({action.nature}{', extra action' * (action.rank > 1)})"


def _exchange(exchange: Exchange, action: ActionView) -> Iterator[str]:
    if exchange.retest:
        yield f"{exchange.retest.who.name} retests with {exchange.retest.ability}"
    if exchange.counter:
        yield f"{exchange.counter.who.name} counters with {exchange.counter.ability}"
    if exchange.throw:
        yield _throw(exchange.throw, action)


def _throw(throw: Throw, action: ActionView) -> str:
    facts = f"{throw.actor_sign} against {throw.defender_sign}"
    if throw.pools:
        facts += f", then {throw.pools[0]} against {throw.pools[1]}"
    if throw.winner is None:
        return f"{facts}: throw again"
    winner = action.actor if throw.winner == "actor" else action.defender
    return f"{facts}: {winner.name if winner else 'the difficulty'} wins{' the tie' * (throw.decided_by != 'signs')}"
