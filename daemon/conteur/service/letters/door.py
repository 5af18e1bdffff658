"""Takes a message that is known to be a game master's: finds her game, and what she wants of it."""

from sqlalchemy.exc import OperationalError

from conteur.dialects import find_dialect
from conteur.phrases import Phrase
from conteur.reading.master.intents import CREATIONS, INTENTS, PERSONAL
from conteur.reading.master.lines import Line, heading
from conteur.reading.text import mentions, without_mention
from conteur.reading.words import folded_words
from conteur.service.actions.verbs import AFTER_THE_END
from conteur.service.context import describe, log
from conteur.service.letters import answering, helping, pending, storyteller
from conteur.service.letters.commands import carry_out
from conteur.service.letters.letter import Letter
from conteur.service.letters.listening import is_from_before
from conteur.service.restoring.holding import FROM_BEFORE, predates_restore
from conteur.store.letters import Pending
from conteur.store.tables import Game, Query

DONE = "command"
LONGEST = 30_000


def take(letter: Letter, text: str) -> str | None:
    """What became of it, or None if it has to wait."""
    if is_from_before(letter.session, letter.member.board, letter.item):
        return "ignored"
    if predates_restore(letter.session, letter.item):
        return FROM_BEFORE
    if len(text) > LONGEST:
        letter.reply(Phrase("I did nothing: that message is too long."))
        return DONE
    try:
        with letter.session.begin_nested():
            return _take(letter, text)
    except OperationalError:
        raise
    except Exception as error:
        log.error("item %d, from a game master, could not be handled: %s", letter.item.id, describe(error))
        letter.reply(Phrase("Something went wrong on my side, and I did nothing. My log has the cause."))
        return "failed"


def named_games(games: list[Game], text: str) -> list[Game]:
    """Whoever writes "Titanic 2" does not mean "Titanic"."""
    found = [game for game in games if mentions(text, game.name)]
    return [game for game in found if not any(other is not game and mentions(other.name, game.name) for other in found)]


def game_and_rest(letter: Letter, text: str) -> tuple[Game | None, str]:
    """The game that the text names as its heading, or else in passing, where the name is no part of a command."""
    head, rest = heading(text, letter.grammar)
    for game in letter.games:
        if head == folded_words(game.name):
            return game, rest
    named = named_games(letter.games, text)
    if len(named) == 1:
        rest = without_mention(text, named[0].name, letter.table(named[0]).vocabulary)
        shorter, whole = letter.read(rest, named), letter.read(text, named)
        is_free_text = any({"text", "passage", "form"} & set(line.blanks) for line in whole if line.is_clear)
        if shorter and all(line.is_clear for line in shorter) and not is_free_text:
            return named[0], rest
    return None, text


def _take(letter: Letter, whole: str) -> str | None:
    game, text = game_and_rest(letter, whole)
    lines, waiting = letter.read(text, [game] if game else letter.likely_games), pending.last_of(letter)
    bare = lines[0].text if len(lines) == 1 else "" if lines else text
    if waiting and waiting.wants:
        if waiting.wants == "game" and game and not lines:
            waiting.wants = None
            return _in_games(letter, [game], waiting.text)
        said = "confirm" if [line.intent for line in lines] == ["confirm"] else answering.yes_or_no(letter, bare)
        said = "no" if folded_words(bare) in letter.grammar.words["never_mind"] else said
        if said and game in (None, letter.session.get(Game, waiting.game_id or 0)):
            return _settle(letter, waiting, said, bare)
        if lines:
            waiting.wants = None
    # She may be replying to an old message, so a finished game is meant only by what can still be done to it.
    fits_the_end = bool(lines) and all(
        line.intent and INTENTS[line.intent][0] in (*AFTER_THE_END, "drafts") for line in lines
    )
    in_subject = named_games(letter.games if fits_the_end else letter.likely_games, letter.item.subject)
    return _in_games(letter, [game] if game else in_subject or letter.likely_games, text)


def _settle(letter: Letter, waiting: Pending, said: str, text: str) -> str:
    if waiting.game_id:
        letter.turn_to(letter.session.get_one(Game, waiting.game_id))
    newer = [each for each in answering.fitting(letter, letter.games, text) if each.asked_at >= waiting.asked_at]
    if waiting.wants == "yes" and said == "yes" and newer:
        first = Phrase('For what you last asked me, write "confirm".')
        letter.reply(*answering.which_question(newer, text), first)
    elif said == "no" or waiting.wants != "yes" or letter.game not in (None, *letter.games):
        waiting.wants = None
        letter.reply(Phrase("I have left it, and nothing has changed."))
    else:
        waiting.wants = None
        lines = letter.read(waiting.text, filter(None, [letter.game]))
        _speak_as_in(letter, lines)
        carry_out(letter, waiting.text, lines, waiting.token if pending.is_fresh(letter, waiting) else None)
    return DONE


def _in_games(letter: Letter, games: list[Game], text: str) -> str | None:
    """`games` are those that she could mean."""
    lines = letter.read(text, games)
    if len(lines) == 1 and lines[0].intent == "answer":
        question = letter.session.get(Query, int(lines[0].blanks["number"]))
        games = [game for game in letter.games if question and game.id == question.game_id] or games
    if lines and lines[-1].intent in CREATIONS and len(lines) == 1:
        games = []
    is_clear = bool(lines) and all(line.is_clear for line in lines)
    with_dialect = [game for game in games if find_dialect(game.rules) and game.stage in ("greeting", "playing")]
    bare = lines[0].text if len(lines) == 1 else "" if lines else text
    # A dialect reads the answers to its own questions.
    questions = [] if is_clear else answering.fitting(letter, games, bare)
    if len(games) == 1:
        table = letter.turn_to(games[0])
        if with_dialect and (dialect := find_dialect(table.game.rules)):
            understood = storyteller.hear(letter, table, dialect, text)
            is_sure = bool(understood.commands) or understood.asks is not None
            intents = [line.intent for line in lines]
            if intents == ["help"] and not lines[0].blanks:
                letter.reply(*helping.help_on(letter))
            is_its_own = intents in (["status"], ["confirm"]) or (intents == ["help"] and not lines[0].blanks)
            is_ours = is_clear or (understood.is_puzzled and (questions or (lines and all(intents))))
            if is_sure or is_its_own or not is_ours:
                return storyteller.direct(letter, table, understood, text)
    if questions:
        return _answer(letter, questions, bare)
    if not lines:
        return "talk"
    concerns_a_game = any(line.intent not in PERSONAL for line in lines)
    if len(games) > 1 and concerns_a_game and (with_dialect or all(line.intent for line in lines)):
        pending.hold(letter, "game", text)
        letter.reply(Phrase("For which game? Reply with its name: {games}.", games=[game.name for game in games]))
    elif not is_clear and answering.yes_or_no(letter, bare):
        letter.reply(Phrase("Nothing is waiting for your yes or no."))
    else:
        _speak_as_in(letter, lines)
        carry_out(letter, text, lines)
    return DONE


def _answer(letter: Letter, questions: list[Query], text: str) -> str:
    question = questions[0]
    if len(questions) > 1 or answering.could_be_for_another(letter, question, text):
        letter.reply(*answering.which_question(questions, text))
        return DONE
    letter.turn_to(letter.session.get_one(Game, question.game_id))
    blanks = {"number": str(question.id), "choice": str(answering.choice_in(letter, question, text))}
    carry_out(letter, f"{question.id}: {blanks['choice']}", [Line(text, "answer", blanks)])
    return DONE


def _speak_as_in(letter: Letter, lines: list[Line]) -> None:
    """With no game, she is answered in the language that she wrote in."""
    if letter.game is None and lines:
        near = (language for _, language in letter.grammar.nearest(lines[0].text))
        letter.language = lines[0].language or next(near, letter.language)
