"""The storyteller plays her characters as players do theirs, with a name before each move: "Garde : pierre"."""

from conteur.dialects import Message, Setting, Understanding
from conteur.dialects.challenges.events import AnswerLapsed, MoveUnclear, ReadingsDeclined
from conteur.dialects.challenges.hearing import hear
from conteur.dialects.challenges.intents import Intent, Unsure
from conteur.dialects.challenges.players import Response, act_on, respond
from conteur.dialects.challenges.questions import OpenQuestion, from_asks, live_options, step_of, to_asks
from conteur.dialects.challenges.speaker import Speaker
from conteur.game.values import MASTER
from conteur.reading.challenges.gist import read_choice
from conteur.reading.challenges.lexicon import Kind, Marker
from conteur.reading.challenges.markers import Words, without
from conteur.reading.challenges.scenes import find_scene, short_names
from conteur.reading.challenges.terms import without_styles
from conteur.reading.names import Fit, Roster
from conteur.rules.challenges import queries
from conteur.rules.challenges.events import MoveRefused
from conteur.rules.challenges.state import Chronicle

_LONGEST_LABEL = 2


def play_her_characters(state: Chronicle, message: Message, setting: Setting) -> Understanding | None:
    """None if it is no move of any of them."""
    words, text, asked = Words(setting.own_words), without_styles(message.text), from_asks(message.asked)
    hers = {each.name: Speaker(state, each, setting, message.sent_at) for each in queries.characters_of(state, MASTER)}
    moves = _named_moves(state, text, words)
    if moves:
        responses = [_named(hers.get(name), name, said, asked) for name, said in moves]
    else:
        responses = list(filter(None, [_unnamed(hers, text, asked, words)]))
    if not responses:
        return Understanding() if words.is_manners(text) else None
    commands = tuple(command for each in responses for command in each.commands)
    # A question about one of her characters stays open while she answers for another.
    waiting = [speaker for name, speaker in hers.items() if moves and name not in dict(moves)]
    questions = [each for each in asked if each.unsure.doubt != "which_character"]
    questions = [each for each in questions if any(live_options(speaker, each) for speaker in waiting)]
    questions += [each.question for each in responses if each.question]
    return Understanding(commands, tuple(event for each in responses for event in each.says), to_asks(questions))


def _named_moves(state: Chronicle, text: str, words: Words) -> list[tuple[str, str]]:
    """A line with no name goes on with the move above it."""
    roster = Roster({name: short_names(name, words) for name in state.characters}, words.extra)
    moves: list[tuple[str, str]] = []
    above = ""
    for line in text.split("\n"):
        if named := _named_move(state, line, roster, words):
            moves.append((named[0], above + named[1]))
        elif (heading := find_scene(line, list(state.scenes), words)) and not heading.rest:
            above = f"{heading.scene} : "
        elif moves:
            moves[-1] = moves[-1][0], f"{moves[-1][1]}\n{line}"
        elif not words.is_manners(line):
            return []
    return moves


def _named_move(state: Chronicle, line: str, roster: Roster, words: Words) -> tuple[str, str] | None:
    """Also "Taverne : Garde : pierre", "Garde (Taverne) : pierre" and "Défi rapide Garde : je mords Ana"."""
    mention = find_scene(line, list(state.scenes), words)
    versions = [(mention.rest, f"{mention.scene} : ")] if mention and mention.is_label else []
    for text, scene in (*versions, (line, "")):
        label, colon, said = text.partition(":")
        if quick := words.spans(label, Marker.QUICK):
            label, said = without(label, quick), f"{label[slice(*quick[0])]} : {said}"
        match = roster.match(label.strip(" -*•"))
        if colon and match.key and (match.fit is Fit.WHOLE or not words.holds_only(label, set(Kind))):
            return match.key, scene + said.strip()
    return None


def _named(speaker: Speaker | None, name: str, said: str, asked: list[OpenQuestion]) -> Response:
    if speaker is None:
        return Response(says=(MoveRefused(MASTER, "not_your_character", name=name),))
    response = respond(speaker, said, asked)
    if response.commands or response.question or (response.says and not response.may_be_talk):
        return response
    return Response(says=(MoveUnclear(MASTER, name, "unsure", awaited=speaker.awaited),))


def _unnamed(hers: dict[str, Speaker], text: str, asked: list[OpenQuestion], words: Words) -> Response | None:
    if len(asked) == 1 and asked[0].unsure.doubt == "which_character":
        if chosen := _chosen_character(hers, text, asked[0], words):
            return chosen
        asked = []
    questioned = [speaker for name, speaker in hers.items() if any(each.is_for(name) for each in asked)]
    if len(questioned) == 1 and (answer := respond(questioned[0], text, asked)) != respond(questioned[0], text, []):
        return answer
    mention = next(filter(None, (speaker.scene_in(text) for speaker in hers.values())), None)
    named = mention.scene if mention and mention.is_label else None
    label, colon, said = (mention.rest if mention else text).partition(":")
    if colon and len(label.split()) <= _LONGEST_LABEL and not words.holds_only(label, set(Kind)):
        # Playing it for whoever is awaited would be a guess.
        is_a_move = any(isinstance(hear(speaker, said), Intent) for speaker in list(hers.values())[:1])
        refusal = MoveRefused(MASTER, "unknown_character", name=label.strip(), choices=tuple(hers))
        return Response(says=(refusal,)) if is_a_move else None
    awaited = [each for each in hers.values() if any(named in (None, one.place.scene) for one in each.awaited)]
    speakers = awaited or list(hers.values())
    if len(speakers) == 1:
        response = respond(speakers[0], text, [])
        # Whatever else she writes is more likely a command that was not understood than an action.
        return None if response.may_be_talk or response == Response() else response
    heard = [(speaker, hear(speaker, text)) for speaker in awaited]
    options = [(speaker, intent) for speaker, intent in heard if isinstance(intent, Intent)]
    if not options:
        return None
    unsure = Unsure("which_character", tuple(intent for _, intent in options))
    question = OpenQuestion(unsure, tuple(step_of(speaker, intent) for speaker, intent in options))
    return Response(says=(MoveUnclear(MASTER, "", unsure.doubt, unsure.options),), question=question)


def _chosen_character(hers: dict[str, Speaker], text: str, question: OpenQuestion, words: Words) -> Response | None:
    options = question.unsure.options
    place = read_choice(text, words.extra)
    name = Roster({each.character: short_names(each.character, words) for each in options}).match(text.strip(" .!")).key
    if isinstance(place, int) and place <= len(options):
        name = options[place - 1].character
    if place == "no":
        return Response(says=(ReadingsDeclined(MASTER, ()),))
    for option, step in zip(options, question.steps, strict=True):
        if option.character == name and (speaker := hers.get(option.character)):
            is_live = step_of(speaker, option) == step
            return act_on(speaker, option) if is_live else Response(says=(AnswerLapsed(MASTER, speaker.awaited),))
    return None
