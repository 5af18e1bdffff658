"""Keeps a question between two messages, and reads the short answer that completes it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from conteur.dialects.challenges.intents import Intent, Unsure
from conteur.dialects.challenges.settling import with_act
from conteur.dialects.challenges.speaker import USES, Speaker, known
from conteur.reading.challenges.gist import Gist, read_choice
from conteur.reading.challenges.lexicon import Kind, Marker
from conteur.reading.challenges.markers import without
from conteur.reading.replies import LONGEST_REPLY
from conteur.rules.challenges.sheets import NATURES, SIGNS
from conteur.rules.challenges.state import Scene

_KEY = "moves"


@dataclass(frozen=True)
class OpenQuestion:
    unsure: Unsure
    steps: tuple[str, ...]
    """For each option, the step that it was about."""
    offers: tuple[str, ...] = ()
    """The scenes in which a retest or a counter was then offered to him."""

    def is_for(self, character: str) -> bool:
        return any(option.character == character for option in self.unsure.options)


_STORED = TypeAdapter(list[OpenQuestion])


def to_asks(questions: list[OpenQuestion]) -> dict[str, Any] | None:
    return {_KEY: _STORED.dump_python(questions, mode="json")} if questions else None


def from_asks(asked: dict[str, Any] | None) -> list[OpenQuestion]:
    try:
        return _STORED.validate_python((asked or {}).get(_KEY, []))
    except ValidationError:
        return []  # Another version asked it. The answer is then read like any message.


def opened(speaker: Speaker, unsure: Unsure) -> OpenQuestion:
    return OpenQuestion(unsure, tuple(step_of(speaker, option) for option in unsure.options), _offers(speaker))


def live_options(speaker: Speaker, question: OpenQuestion) -> list[Intent]:
    steps = zip(question.unsure.options, question.steps, strict=True)
    return [option for option, step in steps if option.character == speaker.name and step_of(speaker, option) == step]


def _offers(speaker: Speaker) -> tuple[str, ...]:
    return tuple(scene.name for scene in speaker.awaited_in("retest", "counter"))


def step_of(speaker: Speaker, intent: Intent) -> str:
    """Changes once the intent would apply to something else than it does now."""
    scenes = [] if intent.quick else speaker.scenes(intent.scene)
    steps = (f"{scene.number}:{step}" for scene in scenes if (step := _step_in(speaker, scene, intent)))
    return " ".join((str(speaker.state.scenario), *steps))


def _step_in(speaker: Speaker, scene: Scene, intent: Intent) -> str | None:
    challenge = scene.challenge if speaker.challenges(scene.name) else None
    if intent.kind in ("declare", "skip"):
        return None if scene.place.quick else f"round {scene.round + (scene.phase == 'playing')}"
    if intent.kind == "leave" and not intent.no_retest:
        return "open" if intent.scene else None
    if (
        intent.kind == "throw"
        and (action := speaker.next_throw(scene))
        and not (challenge and challenge.stage == "retest")
    ):
        is_at_hand = challenge and challenge.action is action
        return f"throw {action.number}.{len(challenge.exchanges) if challenge and is_at_hand else 0}"
    if challenge:
        return f"{challenge.stage} {challenge.action.number}.{len(challenge.exchanges)}"
    return f"{scene.phase} {scene.round}" if intent.kind == "cancel" else None


Answer = Intent | Unsure | Literal["declined", "lapsed"] | None
"""None: the message is no answer to the question."""


def read_answer(speaker: Speaker, question: OpenQuestion, text: str) -> Answer:
    choice = read_choice(text, speaker.words.extra)
    if choice is not None:
        return _by_choice(speaker, question, choice)
    unsure, live = question.unsure, live_options(speaker, question)
    if len(text) > LONGEST_REPLY:
        return None
    said = _said_in(speaker, text)
    if said is None:
        return None
    fitting = {option: filled for option in unsure.options if (filled := said.complete(option, unsure))}
    left = tuple(dict.fromkeys(filled for option, filled in fitting.items() if option in live))
    if said.is_a_move and not left:
        return None
    if not left:
        return "lapsed" if fitting else None
    is_only_a_sign = said.gist.has(Kind.SIGN) and not said.names_more_than_a_sign
    if is_only_a_sign and left[0] not in unsure.options and speaker.awaited_in("throw", "counter"):
        return None  # It is for the throw that is awaited.
    if is_only_a_sign and unsure.doubt in ("maybe_action", "which_ability", "unknown_ability"):
        return None
    return left[0] if len(left) == 1 else replace(unsure, options=left)


def _by_choice(speaker: Speaker, question: OpenQuestion, choice: Literal["yes", "no"] | int) -> Answer:
    options, live = question.unsure.options, live_options(speaker, question)
    if isinstance(choice, int) and choice <= len(options):
        return options[choice - 1] if options[choice - 1] in live else "lapsed"
    if not live:
        return None if not isinstance(choice, int) and _offers(speaker) else "lapsed"
    if not isinstance(choice, int) and set(_offers(speaker)) - set(question.offers):
        # He has since been offered a retest or a counter, which a yes or a no answers just as well.
        spending = (Intent(speaker.name, use) for use in USES if speaker.awaited_in(use))
        return Unsure("several_moves", (*live, *(spending if choice == "yes" else ()), Intent(speaker.name, "pass")))
    if choice == "no":
        return "declined"
    return live[0] if choice == "yes" and len(options) == 1 else replace(question.unsure, options=tuple(live))


@dataclass(frozen=True)
class _Said:
    gist: Gist
    scene: str | None
    opponents: tuple[str | None, ...]

    @property
    def names_more_than_a_sign(self) -> bool:
        return bool(self.scene or self.opponents) or self.gist.has(Kind.NATURE, Kind.ABILITY, Kind.RETEST, Kind.COUNTER)

    @property
    def is_a_move(self) -> bool:
        """It needs no question to make sense."""
        return self.gist.has(Kind.SIGN, Kind.ABILITY) and not self.gist.has(Kind.NATURE)

    def complete(self, option: Intent, asked: Unsure) -> Intent | None:
        """The option with what it lacked, or None if he says something else than it does."""
        gist, index = self.gist, asked.act
        nature, sign = known(gist.sole(Kind.NATURE), NATURES), known(gist.sole(Kind.SIGN), SIGNS)
        is_counter = gist.has(Kind.COUNTER) or (gist.has(Kind.AGAINST) and not self.opponents)
        if (gist.has(Kind.RETEST) and not is_counter and option.kind != "retest") or (
            is_counter and option.kind != "counter"
        ):
            return None
        if _differ(self.scene, option.scene) or gist.sole(Kind.ABILITY) not in (None, option.ability):
            return None
        option = replace(option, scene=option.scene or self.scene)
        if not option.acts:
            takes_a_sign = option.kind in ("throw", "retest", "counter")
            if nature or self.opponents or (sign and not takes_a_sign) or _differ(sign, option.sign):
                return None
            return replace(option, sign=option.sign or sign)
        act = option.acts[index]
        if _differ(nature, act.nature):
            return None
        if self.opponents and act.against not in self.opponents:
            if act.against or len(self.opponents) > 1 or asked.doubt in ("which_opponent", "unknown_name"):
                return None
            act = replace(act, against=self.opponents[0])
        maybe_against = () if self.opponents else act.maybe_against
        return with_act(
            option, index, replace(act, nature=act.nature or nature, sign=sign or act.sign, maybe_against=maybe_against)
        )


def _said_in(speaker: Speaker, text: str) -> _Said | None:
    """None unless it only names things."""
    mention = speaker.scene_in(text)
    rest = mention.rest if mention else text
    nobody = speaker.words.spans(rest, Marker.NOBODY)
    gist = speaker.gist(without(rest, nobody))
    opponents: tuple[str | None, ...] = (None,) if nobody else tuple(gist.names)
    if not gist.is_terse and gist.lone_word and (meant := speaker.roster.match(gist.lone_word).key):
        gist, opponents = Gist(()), (meant,)
    said = _Said(gist, mention.scene if mention else None, opponents)
    return said if gist.is_terse and (said.names_more_than_a_sign or gist.has(Kind.SIGN, Kind.AGAINST)) else None


def _differ(said: str | None, meant: str | None) -> bool:
    return said is not None and meant is not None and said != meant
