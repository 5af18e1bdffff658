"""Questions about a chronicle. None changes it."""

from datetime import datetime

from conteur.game.timers import Timer
from conteur.game.values import MASTER, Seat
from conteur.rules.challenges.records import (
    SIDES,
    ActionView,
    Awaited,
    Gauge,
    Request,
    SceneView,
    Sealed,
    SheetView,
    Side,
    Use,
)
from conteur.rules.challenges.sheets import NATURES, Character, folded
from conteur.rules.challenges.state import Action, Challenge, Chronicle, Scene


def characters_of(state: Chronicle, seat: Seat) -> list[Character]:
    """At most one, unless the seat is `MASTER`."""
    return [character for character in state.characters.values() if character.seat == seat]


def character_of(state: Chronicle, seat: Seat) -> Character | None:
    """A player's character, or the storyteller's if she has just one."""
    own = characters_of(state, seat)
    return own[0] if len(own) == 1 else None


def scenes_of(state: Chronicle, character: str, *, quick: bool = False) -> list[Scene]:
    """With `quick`, also the quick challenges that he has a part in."""
    return [scene for scene in state.scenes.values() if character in scene.cast and (quick or not scene.place.quick)]


def awaited_in(state: Chronicle, scene: Scene) -> list[Awaited]:
    if scene.wait is None:
        return []
    action = scene.challenge.action if scene.challenge else scene.queue[0] if scene.queue else None
    view = view_of(state, action) if action else None
    return [
        Awaited(scene.place, state.characters[name].who, scene.wait.step, due_in(state, scene), view)
        for name in names_awaited(scene)
    ]


def awaited_from(state: Chronicle, character: str) -> list[Awaited]:
    """What his player has to send, in each scene: `declare`, `throw`, `retest` or `counter`."""
    return [
        awaited
        for scene in scenes_of(state, character, quick=True)
        for awaited in awaited_in(state, scene)
        if awaited.character.name == character and awaited.step not in ("opposition", "approval")
    ]


def names_awaited(scene: Scene) -> list[str]:
    """When it is the storyteller who is awaited, the character that it is about."""
    challenge = scene.challenge
    if challenge is None:
        if scene.phase == "declaring":
            return [name for name in scene.cast if name not in scene.declared]
        return [action.actor for action in scene.queue[:1]]
    sides: list[Side]
    if challenge.asked:
        sides = [challenge.asked.side]
    elif challenge.stage == "throw":
        sides = [side for side in SIDES if side not in challenge.signs]
    else:
        sides = [challenge.loser if challenge.stage == "retest" else challenge.leader]
    return [name for side in sides if (name := challenge.name_of(side))]


def pending_requests(state: Chronicle) -> list[Request]:
    return [request for scene in state.scenes.values() if (request := request_in(state, scene))]


def request_in(state: Chronicle, scene: Scene) -> Request | None:
    challenge = scene.challenge
    if challenge is None or (asked := challenge.asked) is None:
        return None
    who = state.characters[challenge.name_of(asked.side) or ""].who
    return Request(asked.number, scene.place, who, asked.use, asked.ability, view_of(state, challenge.action))


def pending_oppositions(state: Chronicle) -> list[tuple[Scene, Action]]:
    """The actions for which the storyteller has yet to name a difficulty or a defender."""
    return [(scene, action) for scene in state.scenes.values() for action in scene.planned if action.lacks_opposition]


def timer_of(state: Chronicle, scene: Scene) -> Timer | None:
    return state.timers.get(scene.wait.turn.name) if scene.wait else None


def due_in(state: Chronicle, scene: Scene) -> datetime | None:
    timer = timer_of(state, scene)
    return timer.due if timer else None


def has_used(challenge: Challenge, character: str, use: Use, ability: str) -> bool:
    spends = (exchange.retest if use == "retest" else exchange.counter for exchange in challenge.exchanges)
    return any(spend and spend.who.name == character and folded(spend.ability) == folded(ability) for spend in spends)


def usable_abilities(character: Character, challenge: Challenge, use: Use) -> tuple[Gauge, ...]:
    side = challenge.side_of(character.name)
    return tuple(
        gauge
        for gauge in _abilities(character)
        if gauge.left and not has_used(challenge, character.name, use, gauge.name)
        if (side, use, folded(gauge.name)) not in challenge.refused
    )


def view_of(state: Chronicle, action: Action) -> ActionView:
    actor = state.characters[action.actor].who
    defender = state.characters[action.defender].who if action.defender else None
    return ActionView(
        action.number, actor, action.nature, action.text, defender, action.difficulty, action.rank, action.celerity
    )


def scene_view(state: Chronicle, scene: Scene) -> SceneView:
    cast = tuple(state.characters[name].who for name in scene.cast)
    actions = tuple(view_of(state, action) for action in scene.actions)
    return SceneView(scene.place, scene.round, cast, scene.difficulty, tuple(awaited_in(state, scene)), actions)


def sheet_view(state: Chronicle, character: Character, *, with_signs: bool = False) -> SheetView:
    name, sheet = character.name, character.sheet
    scenes = scenes_of(state, name, quick=True)
    return SheetView(
        character.who,
        tuple(Gauge(each, character.pool(each), sheet.pool(each), state.staked(name, each)) for each in NATURES),
        sheet.celerity,
        _abilities(character),
        tuple(character.wounds),
        character.no_retest,
        character.no_counter,
        tuple(scene.place for scene in scenes),
        tuple(awaited_from(state, name)),
        tuple((scene.place, view_of(state, each)) for scene in scenes for each in scene.planned if each.actor == name),
        _sealed(character, scenes) if with_signs else (),
    )


def is_hers(character: Character) -> bool:
    return character.seat == MASTER


def _abilities(character: Character) -> tuple[Gauge, ...]:
    return tuple(Gauge(each.name, character.points(each.name), each.points) for each in character.sheet.abilities)


def _sealed(character: Character, scenes: list[Scene]) -> tuple[Sealed, ...]:
    name, found = character.name, []
    for scene in scenes:
        if (challenge := scene.challenge) and (side := challenge.side_of(name)) and side in challenge.signs:
            found.append(Sealed(scene.place, (challenge.signs[side],), "throw"))
        own = tuple(action.sign for action in scene.planned if action.actor == name and action.sign)
        found += [Sealed(scene.place, own, "action"), Sealed(scene.place, tuple(scene.signs.get(name, ())), "advance")]
    found.append(Sealed(None, tuple(character.signs), "advance"))
    return tuple(sealed for sealed in found if sealed.signs)
