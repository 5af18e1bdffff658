"""The order of play."""

from itertools import zip_longest

from conteur.game.lots import shuffled
from conteur.rules.challenges.records import Edge, Initiative, Slot
from conteur.rules.challenges.state import Action, Chronicle, Scene

_CRITERIA: tuple[Edge, ...] = ("rank", "tier", "celerity", "pool", "lot")


def put_in_order(state: Chronicle, scene: Scene) -> None:
    """Sorts what is left of the round, by the pools as they were at its start."""
    by_lot = shuffled(state.seed, f"initiative {scene.number} {scene.round}", sorted(scene.pools))

    def key(action: Action) -> tuple[int, ...]:
        physical = action.nature == "physical" or action.rank > 1
        pool = scene.pools[action.actor]["physical" if physical else action.nature]
        return action.rank, physical, -action.celerity if physical else 0, -pool, by_lot.index(action.actor)

    scene.queue.sort(key=key)
    for action, following in zip_longest(scene.queue, scene.queue[1:]):
        compared = zip(_CRITERIA, key(action), key(following), strict=True) if following else ()
        action.edge = next((edge for edge, own, other in compared if own != other), None)


def slot_of(state: Chronicle, action: Action) -> Slot:
    return Slot(state.characters[action.actor].who, action.rank)


def initiative_of(state: Chronicle, scene: Scene, action: Action) -> Initiative | None:
    """For the action whose turn it is."""
    if scene.place.quick:
        return None
    order = (*scene.played, *(slot_of(state, each) for each in scene.queue))
    return Initiative(scene.round, order, len(scene.played), action.edge if scene.queue else None, tuple(scene.silent))
