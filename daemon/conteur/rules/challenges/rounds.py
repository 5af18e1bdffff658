"""Moves each scene on as far as the answers that are in allow, and past a silence when its time is up."""

from conteur.rules.challenges import challenge as challenges
from conteur.rules.challenges.approvals import settle_request
from conteur.rules.challenges.events import Lapse, SceneClosed, ScenePaused, SilenceToSettle
from conteur.rules.challenges.initiative import put_in_order
from conteur.rules.challenges.queries import names_awaited, timer_of
from conteur.rules.challenges.sheets import NATURES
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Action, Chronicle, Scene, Wait
from conteur.rules.challenges.waits import open_wait, seats_concerned


def advance(sitting: Sitting) -> None:
    """Afterwards, every scene is paused or has a wait."""
    state = sitting.state
    for scene in list(state.scenes.values()):
        while scene.name in state.scenes and _take_step(sitting, scene):
            sitting.end_wait(scene)
        if scene.name in state.scenes and scene.phase != "paused" and scene.wait is None:
            open_wait(sitting, scene)
        elif timer := timer_of(state, scene):
            timer.concerns = seats_concerned(state, scene)


def _take_step(sitting: Sitting, scene: Scene) -> bool:
    if scene.challenge:
        return challenges.carry_on(sitting, scene, scene.challenge)
    if scene.queue:
        return _next_action(sitting, scene)
    if scene.place.quick:
        close(sitting, scene)
    elif scene.phase == "playing":
        scene.phase, scene.round = "declaring", scene.round + 1
        scene.played, scene.pools, scene.silent = [], {}, []
    elif scene.phase == "paused" or names_awaited(scene):
        return False
    elif scene.planned:
        start_round(sitting.state, scene)
    else:
        scene.phase, scene.declared, scene.silent = "paused", {}, []
        if scene.cast:
            sitting.say(ScenePaused(scene.place, scene.round))
    return True


def start_round(state: Chronicle, scene: Scene) -> None:
    scene.phase, scene.queue, scene.declared = "playing", scene.planned, {}
    actors = (state.characters[action.actor] for action in scene.queue)
    scene.pools = {actor.name: {nature: actor.pool(nature) for nature in NATURES} for actor in actors}
    put_in_order(state, scene)


def _next_action(sitting: Sitting, scene: Scene) -> bool:
    state = sitting.state
    lapse = _why_not(state, scene.queue[0])
    if lapse is None and scene.queue[0].lacks_opposition:
        return False
    action = challenges.take_turn(state, scene)
    if lapse:
        challenges.tell_unplayed(sitting, scene, action, "refused")
        challenges.tell_lapse(sitting, scene, action, lapse)
    elif action.unopposed:
        challenges.tell_unplayed(sitting, scene, action, "unopposed")
    else:
        challenges.begin(state, scene, action)
    return True


def _why_not(state: Chronicle, action: Action) -> Lapse | None:
    if action.rank > 1 and action.nature != "physical":
        return "extra_not_physical"
    if action.rank > 1 + action.celerity:
        return "too_many_extras"
    reason = challenges.why_no_bid(state, action.actor, action.nature)
    needs_no_bid_yet = action.unopposed or action.lacks_opposition
    return None if reason == "trait_staked" and needs_no_bid_yet else reason


def time_is_up(sitting: Sitting, scene: Scene, wait: Wait) -> None:
    state = sitting.state
    if state.options.on_silence == "move_on":
        move_on(sitting, scene)
        return
    del state.timers[wait.turn.name]
    wait.escalated = True
    silent = tuple(state.characters[name].who for name in names_awaited(scene))
    sitting.say(SilenceToSettle(scene.place, wait.number, wait.step, silent))


def move_on(sitting: Sitting, scene: Scene) -> None:
    state, challenge, silent = sitting.state, scene.challenge, names_awaited(scene)
    scene.timed_out_at = sitting.now
    sitting.end_wait(scene)
    if challenge is None and scene.queue:
        challenges.tell_unplayed(sitting, scene, challenges.take_turn(state, scene), "dropped")
    elif challenge is None:
        scene.silent = [state.characters[name].who for name in silent]
        scene.declared |= {name: [] for name in silent}
    elif challenge.stage == "throw":
        for side in filter(None, map(challenge.side_of, silent)):
            challenges.draw_sign(state, challenge, side)
    else:
        settle_request(sitting, scene, approved=False)
        challenges.close_window(sitting, scene, challenge)


def close(sitting: Sitting, scene: Scene) -> None:
    challenges.wind_up(sitting, scene)
    sitting.withdraw_question(*scene.planned)
    sitting.end_wait(scene)
    del sitting.state.scenes[scene.name]
    if not scene.place.quick:
        sitting.say(SceneClosed(scene.place))
