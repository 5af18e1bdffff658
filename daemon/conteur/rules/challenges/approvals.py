"""Whether an ability bears on an action is the storyteller's to say."""

from dataclasses import replace
from typing import Literal

from conteur.game.values import MASTER
from conteur.rules.challenges.challenge import close_request, pay
from conteur.rules.challenges.commands import ApprovePairs, RuleOnAbility
from conteur.rules.challenges.events import AbilityRuled, StorytellerNoted
from conteur.rules.challenges.queries import pending_requests, request_in
from conteur.rules.challenges.refusals import CannotError, any_character, check_text, named_scene, only
from conteur.rules.challenges.sheets import LONGEST_NAME, Nature, Pair, folded, spelling
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Chronicle, Scene


def is_approved(state: Chronicle, ability: str, nature: Nature) -> bool:
    return _key(Pair(ability, nature)) in map(_key, state.pairs)


def _key(pair: Pair) -> Pair:
    return replace(pair, ability=folded(pair.ability))


def rule_on_ability(sitting: Sitting, command: RuleOnAbility) -> None:
    state = sitting.state
    name = None if command.character is None else any_character(state, command.character).name
    place = None if command.scene is None else named_scene(state, command.scene).place
    requests = [
        request
        for request in pending_requests(state)
        if name in (None, request.who.name) and place in (None, request.place)
        if command.request in (None, request.number)
    ]
    if len(names := dict.fromkeys(request.who.name for request in requests)) > 1:
        raise CannotError("which_request", choices=names)
    scene = only([state.scenes[request.place.scene] for request in requests], "no_request", name)
    (request,) = requests
    about = (request.who.name, request.ability)
    sitting.say(StorytellerNoted(MASTER, "approved" if command.approved else "refused", about, scene.place))
    settle_request(sitting, scene, approved=command.approved)
    if command.approved and command.remember:
        approve_pairs(sitting, ApprovePairs((Pair(request.ability, request.action.nature),)))


def approve_pairs(sitting: Sitting, command: ApprovePairs) -> None:
    state = sitting.state
    for pair in command.pairs:
        check_text(pair.ability, LONGEST_NAME)
    named = {_key(pair): pair for pair in command.pairs}
    state.pairs = [pair for pair in state.pairs if _key(pair) not in named]
    state.pairs += named.values() if command.approved else ()
    sitting.say(StorytellerNoted(MASTER, "pairs_set", pairs=tuple(state.pairs)))
    for request in pending_requests(state):
        if is_approved(state, request.ability, request.action.nature):
            settle_request(sitting, state.scenes[request.place.scene], approved=True)


def settle_request(sitting: Sitting, scene: Scene, *, approved: bool) -> None:
    """Unless the point is paid, his window opens again. A sign that came with a counter then says that he gives up."""
    challenge, request = scene.challenge, request_in(sitting.state, scene)
    if challenge is None or challenge.asked is None or request is None:
        return
    side, character = challenge.asked.side, sitting.state.characters[request.who.name]
    ability = spelling(request.ability, character.sheet.points) or request.ability
    outcome: Literal["approved", "refused", "no_points"]
    outcome = "refused" if not approved else "approved" if character.points(ability) else "no_points"
    close_request(sitting, scene, challenge)
    sitting.say(AbilityRuled(character.seat, request, outcome))
    if outcome == "approved":
        pay(sitting, scene, challenge, character, request.use, ability)
        return
    if outcome == "refused":
        challenge.refused.append((side, request.use, folded(ability)))
    if request.use == "retest":
        challenge.signs.pop(side, None)
