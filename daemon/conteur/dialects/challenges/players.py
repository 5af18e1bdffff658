"""Answers one message from whoever plays a character."""

from dataclasses import dataclass, replace

from conteur.dialects import Message, Setting, Understanding
from conteur.dialects.challenges import events
from conteur.dialects.challenges.hearing import Heard, hear
from conteur.dialects.challenges.intents import Intent, Unsure
from conteur.dialects.challenges.questions import OpenQuestion, from_asks, opened, read_answer, to_asks
from conteur.dialects.challenges.settling import Outcome, settle
from conteur.dialects.challenges.speaker import Speaker
from conteur.game.commands import Command
from conteur.game.events import Event
from conteur.reading.challenges.lexicon import Marker
from conteur.reading.challenges.markers import without
from conteur.reading.challenges.scenes import split_by_scene
from conteur.reading.challenges.secrecy import may_show_a_sign
from conteur.reading.challenges.terms import without_styles
from conteur.rules.challenges import queries
from conteur.rules.challenges.commands import AskSheet, StandingAnswer
from conteur.rules.challenges.events import MoveRefused
from conteur.rules.challenges.sheets import Character, Sheet
from conteur.rules.challenges.state import Chronicle


@dataclass(frozen=True)
class Response:
    commands: tuple[Command, ...] = ()
    says: tuple[Event, ...] = ()
    question: OpenQuestion | None = None
    may_be_talk: bool = False


def understand_player(state: Chronicle, message: Message, setting: Setting) -> Understanding:
    character = queries.character_of(state, message.by)
    speaker = Speaker(state, character or Character(Sheet("", message.by, 0, 0, 0)), setting, message.sent_at)
    if speaker.words.is_request(message.text, Marker.HELP):
        return Understanding(says=(events.PlayerHelp(message.by, speaker.awaited),))
    response = respond(speaker, message.text, from_asks(message.asked))
    if character is None and (response.commands or response.says) and not response.may_be_talk:
        return Understanding(says=(MoveRefused(message.by, "no_character"),))
    asks = to_asks([response.question] if response.question else [])
    # If it is an action after all, it may be one against a difficulty.
    may_face_her = speaker.may_face_the_storyteller or asks is not None
    if response.may_be_talk and may_face_her and may_show_a_sign(message.text, speaker.words):
        withheld = events.TalkWithheld(message.by, () if asks else speaker.awaited)
        return Understanding(response.commands, (withheld, *(response.says if asks else ())), asks)
    return Understanding(response.commands, response.says, asks, for_master=response.may_be_talk)


def respond(speaker: Speaker, text: str, asked: list[OpenQuestion]) -> Response:
    seat, text = speaker.character.seat, without_styles(text).strip()
    if speaker.words.is_request(text, Marker.SHEET):
        return Response((AskSheet(seat, speaker.name),))
    question = next((each for each in asked if each.is_for(speaker.name)), None)
    answer = read_answer(speaker, question, text) if question else None
    if answer == "declined":
        return Response(says=(events.ReadingsDeclined(seat, speaker.awaited),))
    if answer == "lapsed":
        return Response(says=(events.AnswerLapsed(seat, speaker.awaited),))
    if answer is not None:
        return act_on(speaker, answer)
    standing, text = _take_standing_answers(speaker, text)
    is_all = speaker.words.is_manners(text)
    parts = split_by_scene(text, list(speaker.state.scenes), speaker.words)
    if len(parts) > 1:
        response = _in_several_scenes(speaker, parts)
    elif heard := None if standing and is_all else hear(speaker, text):
        response = act_on(speaker, heard)
    else:
        response = Response(may_be_talk=not is_all)
    return replace(response, commands=(*standing, *response.commands))


def _in_several_scenes(speaker: Speaker, parts: list[str]) -> Response:
    """One question at most, or a short answer would fit several."""
    responses = [act_on(speaker, hear(speaker, part) or Unsure("unsure")) for part in parts]
    if all(each.may_be_talk for each in responses):
        return Response(may_be_talk=True)
    commands: list[Command] = []
    says: list[Event] = []
    question = None
    for part, response in zip(parts, responses, strict=True):
        commands += response.commands
        is_unread = response.may_be_talk or (question and response.question)
        mention = speaker.scene_in(part)
        if mention and not response.commands:
            says.append(events.PartNotNoted(speaker.character.seat, mention.scene))
        if not is_unread:
            says += response.says
            question = question or response.question
    return Response(tuple(commands), tuple(says), question)


def act_on(speaker: Speaker, heard: Heard) -> Response:
    outcome = settle(speaker, heard) if isinstance(heard, Intent) else Outcome(unsure=heard)
    unsure, seat = outcome.unsure, speaker.character.seat
    if unsure is None:
        return Response(outcome.commands)
    if not unsure.options and unsure.doubt in ("unsure", "condition", "negation", "several_moves"):
        says = (events.NoMoveNoted(seat, speaker.awaited),) if speaker.awaited else ()
        return Response(says=says, may_be_talk=True)
    may_be_talk = unsure.doubt == "maybe_action" and len(unsure.options) == 1
    if may_be_talk and (next_doubt := settle(speaker, unsure.options[0]).unsure):
        unsure = replace(next_doubt, doubt="maybe_action")
    question = opened(speaker, unsure) if unsure.options else None
    return Response(outcome.commands, (_asking(speaker, unsure),), question, may_be_talk)


def _asking(speaker: Speaker, unsure: Unsure) -> events.MoveUnclear:
    abilities = queries.sheet_view(speaker.state, speaker.character).abilities
    seat = speaker.character.seat
    return events.MoveUnclear(
        seat, speaker.name, unsure.doubt, unsure.options, unsure.act, unsure.name, abilities, speaker.awaited
    )


def _take_standing_answers(speaker: Speaker, text: str) -> tuple[tuple[Command, ...], str]:
    words, seat = speaker.words, speaker.character.seat
    if again := words.stated(text, Marker.RETEST_AGAIN):
        no_counter = False if speaker.character.no_counter else None
        return (StandingAnswer(seat, speaker.name, False, no_counter),), without(text, again)
    retests, counters = words.stated(text, Marker.NEVER_RETEST), words.stated(text, Marker.NEVER_COUNTER)
    if not retests and not counters:
        return (), text
    standing = StandingAnswer(seat, speaker.name, bool(retests) or None, bool(counters) or None)
    return (standing,), without(text, [*retests, *counters])
