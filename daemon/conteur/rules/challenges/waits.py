"""When a scene can go no further: its timer, and a prompt for each seat that it waits for."""

from typing import Literal

from conteur.game.cards import Debt
from conteur.game.timers import Timer, deadline
from conteur.game.values import Seat
from conteur.rules.challenges.challenge import tell_provisional
from conteur.rules.challenges.events import CounterOffered, DeclarationWanted, RetestOffered, ThrowWanted
from conteur.rules.challenges.queries import due_in, names_awaited, usable_abilities, view_of
from conteur.rules.challenges.records import Step
from conteur.rules.challenges.sheets import Character
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Challenge, Chronicle, Scene, Wait

HERS: tuple[Step, ...] = ("opposition", "approval")
"""No time-out runs on these, and she has had her question already."""


def open_wait(sitting: Sitting, scene: Scene) -> None:
    scene.wait = wait = Wait(sitting.state.next_number("wait"), _step(scene))
    if wait.step not in HERS:
        start_timer(sitting, scene, wait)
    if scene.challenge:
        tell_provisional(sitting, scene, scene.challenge)
    if wait.step not in HERS:
        prompt(sitting, scene, names_awaited(scene))


def _step(scene: Scene) -> Step:
    if scene.challenge:
        return "approval" if scene.challenge.asked else scene.challenge.stage
    return "declare" if scene.phase == "declaring" else "opposition"


def start_timer(sitting: Sitting, scene: Scene, wait: Wait) -> None:
    options, now = sitting.state.options, sitting.now
    sitting.state.timers[wait.turn.name] = Timer(
        wait.turn,
        deadline(now, options.time_out, options),
        set_at=now,
        length=options.time_out,
        closes="messages",
        remind_after=options.reminder_delay,
        concerns=seats_concerned(sitting.state, scene),
    )


def seats_concerned(state: Chronicle, scene: Scene) -> tuple[Seat, ...]:
    challenge = scene.challenge
    return _seats(state, [name for name in scene.cast if challenge is None or challenge.side_of(name)])


def _seats(state: Chronicle, names: list[str]) -> tuple[Seat, ...]:
    return tuple(dict.fromkeys(state.characters[name].seat for name in names))


def prompt(sitting: Sitting, scene: Scene, names: list[str]) -> None:
    state = sitting.state
    if scene.challenge:
        for name in names:
            _prompt_party(sitting, scene, scene.challenge, state.characters[name])
        return
    cast = [state.characters[name].who for name in scene.cast]
    for seat in _seats(state, names):
        own = tuple(who for who in cast if who.seat == seat and who.name in names)
        others = tuple(who for who in cast if who not in own)
        sitting.say(DeclarationWanted(seat, scene.place, scene.round, own, others, due_in(state, scene)))


def _prompt_party(sitting: Sitting, scene: Scene, challenge: Challenge, character: Character) -> None:
    seat, place, who = character.seat, scene.place, character.who
    action, due = view_of(sitting.state, challenge.action), due_in(sitting.state, scene)
    if challenge.stage == "throw":
        cause: Literal["first", "retest", "again"]
        cause = "retest" if challenge.retest else "again" if challenge.exchanges else "first"
        sitting.say(ThrowWanted(seat, place, who, action, cause, challenge.retest, due))
    elif challenge.retest:
        abilities = usable_abilities(character, challenge, "counter")
        sitting.say(CounterOffered(seat, place, who, action, challenge.retest, abilities, due))
    else:
        abilities = usable_abilities(character, challenge, "retest")
        sitting.say(RetestOffered(seat, place, who, action, challenge.exchanges[-1], abilities, due))


def scene_timed_by(state: Chronicle, timer: str) -> Scene | None:
    return next((scene for scene in state.scenes.values() if scene.wait and scene.wait.turn.name == timer), None)


def debts(state: Chronicle, timer: Timer) -> list[Debt]:
    scene = scene_timed_by(state, timer.name)
    if scene is None:
        return []
    seats = _seats(state, names_awaited(scene))
    return [Debt(seat, timer.turn.kind, fatal=False, costs_a_card=False, about=scene.name) for seat in seats]
