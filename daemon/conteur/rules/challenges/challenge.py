"""One challenge, from the bid to the final result."""

from dataclasses import replace
from typing import Literal

from conteur.game.events import Settled
from conteur.game.lots import draw
from conteur.rules.challenges.events import ActionLapsed, ActionUnplayed, ChallengeResult, Lapse, subject_of
from conteur.rules.challenges.initiative import initiative_of, slot_of
from conteur.rules.challenges.queries import due_in, view_of
from conteur.rules.challenges.records import SIDES, Exchange, Outcome, Side, Spend, Throw, Use
from conteur.rules.challenges.sheets import SIGNS, Character, Nature, Sign, spelling
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Action, Challenge, Chronicle, Scene

BEATS: dict[Sign, Sign] = {"rock": "scissors", "scissors": "paper", "paper": "rock"}


def party(state: Chronicle, challenge: Challenge, side: Side) -> Character | None:
    """None for a difficulty."""
    name = challenge.name_of(side)
    return state.characters[name] if name else None


def why_no_bid(state: Chronicle, name: str, nature: Nature) -> Literal["empty_pool", "trait_staked"] | None:
    pool = state.characters[name].pool(nature)
    return "empty_pool" if pool == 0 else "trait_staked" if pool <= state.staked(name, nature) else None


def take_turn(state: Chronicle, scene: Scene) -> Action:
    action = scene.queue.pop(0)
    scene.played.append(slot_of(state, action))
    return action


def begin(state: Chronicle, scene: Scene, action: Action) -> None:
    scene.challenge = Challenge(action, signs={"actor": action.sign} if action.sign else {})
    action.sign = None
    if action.no_retest:
        scene.challenge.waived.append("actor")
    place_bids(state, scene.challenge)


def place_bids(state: Chronicle, challenge: Challenge) -> None:
    action = challenge.action
    bidders = [action.actor]
    if state.options.defender_bids and action.defender and not why_no_bid(state, action.defender, action.nature):
        bidders.append(action.defender)
    challenge.bidders = bidders


def put_back(sitting: Sitting, scene: Scene, challenge: Challenge) -> None:
    """Undoes the start of a challenge in which nothing has been thrown. Nobody has to send a sign again."""
    action = challenge.action
    action.sign = challenge.signs.get("actor")
    if action.defender and "defender" in challenge.signs:
        scene.signs.setdefault(action.defender, []).insert(0, challenge.signs["defender"])
    scene.challenge = None
    scene.played.pop()
    scene.queue.insert(0, action)
    sitting.end_wait(scene)


def carry_on(sitting: Sitting, scene: Scene, challenge: Challenge) -> bool:
    """Takes one step, if its answers are in."""
    state = sitting.state
    if challenge.asked:
        return False
    if challenge.stage == "throw":
        return _throw(state, scene, challenge)
    if challenge.stage == "retest":
        loser = party(state, challenge, challenge.loser)
        declines = loser is None or loser.no_retest or challenge.loser in challenge.waived
    else:
        leader = party(state, challenge, challenge.leader)
        declines = leader is None or leader.no_counter or challenge.leader in challenge.signs
    if declines:
        close_window(sitting, scene, challenge)
    return declines


def close_window(sitting: Sitting, scene: Scene, challenge: Challenge) -> None:
    sitting.end_wait(scene)
    if challenge.stage == "counter":
        challenge.stage = "throw"
    else:
        _finish(sitting, scene, challenge)


def draw_sign(state: Chronicle, challenge: Challenge, side: Side) -> None:
    purpose = f"sign {challenge.action.number} {len(challenge.exchanges)} {side}"
    challenge.signs[side] = draw(state.seed, purpose, SIGNS)
    challenge.drawn.append(side)


def _throw(state: Chronicle, scene: Scene, challenge: Challenge) -> bool:
    signs, action = challenge.signs, challenge.action
    for side in SIDES:
        character = party(state, challenge, side)
        if character and side not in signs and (left := scene.signs.get(character.name) or character.signs):
            signs[side] = left.pop(0)
    if action.defender is None and "actor" in signs:
        if action.house_signs:
            signs["defender"] = action.house_signs.pop(0)
        else:
            draw_sign(state, challenge, "defender")
    if len(signs) < len(SIDES):
        return False
    throw = replace(judge(state, action, signs["actor"], signs["defender"]), drawn=tuple(challenge.drawn))
    record(challenge, Exchange(throw, challenge.retest))
    return True


def judge(state: Chronicle, action: Action, actor_sign: Sign, defender_sign: Sign) -> Throw:
    if actor_sign != defender_sign:
        return Throw(actor_sign, defender_sign, "actor" if BEATS[actor_sign] == defender_sign else "defender", "signs")
    own = state.characters[action.actor].pool(action.nature)
    other = state.characters[action.defender].pool(action.nature) if action.defender else action.difficulty or 0
    pools = (own, other) if state.options.tie_pools == "shown" else None
    if own == other and state.options.equal_pools == "throw_again":
        return Throw(actor_sign, defender_sign, None, "equal_pools", pools)
    winner: Side = "actor" if own > other else "defender"
    return Throw(actor_sign, defender_sign, winner, "equal_pools" if pools and own == other else "pools", pools)


def record(challenge: Challenge, exchange: Exchange) -> None:
    """Signs that a counter has made needless are forgotten unseen."""
    challenge.exchanges.append(exchange)
    challenge.signs, challenge.drawn, challenge.retest = {}, [], None
    throw = exchange.throw
    challenge.winner = throw.winner or challenge.winner if throw else challenge.winner
    challenge.stage = "throw" if throw and throw.winner is None else "retest"


def pay(sitting: Sitting, scene: Scene, challenge: Challenge, character: Character, use: Use, ability: str) -> None:
    character.spent[ability] = character.spent.get(ability, 0) + 1
    spend = Spend(character.who, ability)
    if use == "retest":
        challenge.retest, challenge.stage = spend, "counter"
    else:
        record(challenge, Exchange(None, challenge.retest, spend))
    sitting.end_wait(scene)


def close_request(sitting: Sitting, scene: Scene, challenge: Challenge) -> None:
    if challenge.asked:
        sitting.say(Settled(subject_of("approval", challenge.asked.number)))
        challenge.asked = None
        sitting.end_wait(scene)


def wind_up(sitting: Sitting, scene: Scene) -> None:
    """Ends the challenge at hand as it stands. A retest that was never thrown is paid back."""
    challenge = scene.challenge
    if challenge is None:
        return
    close_request(sitting, scene, challenge)
    sitting.end_wait(scene)
    if challenge.retest:
        spent = sitting.state.characters[challenge.retest.who.name].spent
        if ability := spelling(challenge.retest.ability, spent):
            spent[ability] = max(0, spent[ability] - 1)
    if challenge.winner:
        _finish(sitting, scene, challenge)
    else:
        scene.challenge = None
        tell_unplayed(sitting, scene, challenge.action, "dropped")


def _finish(sitting: Sitting, scene: Scene, challenge: Challenge) -> None:
    loser, nature = party(sitting.state, challenge, challenge.loser), challenge.action.nature
    result = replace(_result(sitting.state, scene, challenge), outcome=_outcome(challenge), final=True)
    # The storyteller may have lowered the pool under a bid.
    if loser and loser.name in challenge.bidders and loser.pool(nature):
        loser.lost[nature] = loser.lost.get(nature, 0) + 1
        result = replace(result, lost_by=loser.who)
    scene.challenge = None
    sitting.say(_with_hindsight(sitting.state, challenge, result))


def _with_hindsight(state: Chronicle, challenge: Challenge, result: ChallengeResult) -> ChallengeResult:
    """The last post tells the whole challenge, and not only what is new."""
    decisive = [each.throw for each in challenge.exchanges if each.throw and each.throw.winner]
    result = replace(
        result, narrow=decisive[-1].decided_by != "signs", past=state.annals.past(state.scenario, result.action)
    )
    if len(decisive) > 1:
        return replace(result, retested="upheld" if decisive[0].winner == challenge.winner else "overturned")
    return replace(result, retested="countered" if any(each.counter for each in challenge.exchanges) else None)


def tell_provisional(sitting: Sitting, scene: Scene, challenge: Challenge) -> None:
    """Publishes whatever has been thrown or countered since the challenge last had to wait."""
    if challenge.told == len(challenge.exchanges):
        return
    state = sitting.state
    result = replace(_result(state, scene, challenge), due=due_in(state, scene))
    if challenge.stage == "retest" and (loser := party(state, challenge, challenge.loser)):
        result = replace(result, outcome=_outcome(challenge), may_retest=loser.who)
    challenge.told, challenge.announced, challenge.corrected = len(challenge.exchanges), True, False
    sitting.say(result)


def _outcome(challenge: Challenge) -> Outcome:
    return "success" if challenge.winner == "actor" else "failure"


def _result(state: Chronicle, scene: Scene, challenge: Challenge) -> ChallengeResult:
    return ChallengeResult(
        scene.place,
        view_of(state, challenge.action),
        initiative=None if challenge.announced else initiative_of(state, scene, challenge.action),
        first=not challenge.announced,
        exchanges=tuple(challenge.exchanges[challenge.told :]),
        outcome=None,
        final=False,
        spent=tuple(spend for each in challenge.exchanges for spend in (each.retest, each.counter) if spend),
        corrected=challenge.corrected,
    )


def tell_unplayed(
    sitting: Sitting, scene: Scene, action: Action, outcome: Literal["unopposed", "refused", "dropped"]
) -> None:
    state = sitting.state
    sitting.withdraw_question(action)
    sitting.say(ActionUnplayed(scene.place, view_of(state, action), initiative_of(state, scene, action), outcome))


def tell_lapse(sitting: Sitting, scene: Scene, action: Action, reason: Lapse) -> None:
    view = view_of(sitting.state, action)
    sitting.say(ActionLapsed(view.actor.seat, scene.place, view, reason))
