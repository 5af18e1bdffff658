"""A game master who also has a seat somewhere: is this message her command, or her move as a player?"""

from collections.abc import Callable, Sequence
from typing import Literal

from sqlalchemy import select

from conteur.phrases import Phrase
from conteur.reading.master.intents import ASKED_FOR, CREATIONS, INTENTS, PERSONAL
from conteur.reading.master.lines import heading
from conteur.reading.orders import Ordered, Unclear, WantsStatus
from conteur.service.actions.verbs import AFTER_THE_END
from conteur.service.context import ACTIVE
from conteur.service.letters import answering, door, pending
from conteur.service.letters.letter import Letter
from conteur.service.route.waiting import IN_PRIVATE
from conteur.store.tables import Game, Incoming

Side = Literal["master", "player", "both", "unsure"]
AS_PLAYER = "as_player"
"""The outcome of a held message, once she has said that it was her move."""


def stated_side(letter: Letter, text: str) -> tuple[Side | None, str]:
    """As in "MJ: tuer Luc" or "jugadora: mato a Luis"."""
    head, rest = heading(text, letter.grammar)
    if head in letter.grammar.words["as_master"]:
        return "master", rest
    return ("player", rest) if head in letter.grammar.words["as_player"] else (None, text)


def likely_side(letter: Letter, text: str, seated: Sequence[Game], as_player: Callable[[], set[type]]) -> Side:
    """`as_player` gives the kinds of reading that the text has at her seats."""
    game, rest = door.game_and_rest(letter, text)
    if game and game not in seated:
        return "master"
    hers = [game] if game else letter.likely_games
    lines, waiting = letter.read(rest, hers), pending.last_of(letter)
    others = [each for each in seated if each not in letter.games]
    if door.named_games(others, text):
        return "player"
    bare = lines[0].text if len(lines) == 1 else "" if lines else rest
    if waiting and waiting.wants == "game" and game and not lines:
        return "master"
    in_subject = door.named_games([*letter.games, *others], letter.item.subject)
    is_under_anothers = any(each in others for each in in_subject)
    if waiting and waiting.wants == "yes" and answering.yes_or_no(letter, bare):
        return "player" if is_under_anothers else "master"
    if answering.fitting(letter, hers, bare) and not is_under_anothers:
        return "unsure" if _was_asked_as_player(letter, seated) else "master"
    is_under_hers = any(each.stage in ACTIVE and each not in seated for each in in_subject)
    kinds = as_player()
    if not lines or not all(line.intent for line in lines):
        return "player" if not is_under_hers else "unsure" if Ordered in kinds else "master"
    if Ordered in kinds and not all(line.is_clear for line in lines):
        return "player"
    if Ordered not in kinds and all(line.intent in (*CREATIONS, "console") for line in lines):
        return "master"
    if lines[0].intent == "address" and not is_under_hers:
        return "player" if is_under_anothers else "unsure"
    if not any(each.stage in ACTIVE for each in hers):
        verbs = {INTENTS[str(line.intent)][0] for line in lines}
        if kinds & {Ordered, Unclear} or not verbs <= {*PERSONAL, *CREATIONS, *AFTER_THE_END}:
            return "player"
    if kinds & {Ordered, Unclear}:
        return "unsure"
    if is_under_anothers:
        return "player" if all(line.intent in ASKED_FOR for line in lines) else "unsure"
    return "both" if WantsStatus in kinds else "master"


def _was_asked_as_player(letter: Letter, seated: Sequence[Game]) -> bool:
    hers = select(Incoming).where(
        IN_PRIVATE, Incoming.member_id == letter.member.id, Incoming.game_id.in_([game.id for game in seated])
    )
    last = letter.session.scalars(hers.order_by(Incoming.id.desc()).limit(1)).first()
    return last is not None and last.asked is not None


def ask_which(letter: Letter, text: str) -> str:
    pending.hold(letter, "side", text)
    letter.reply(
        Phrase('I have done nothing yet: is that your command or your own move? Reply "GM" or "player".'),
        Phrase('Next time you can begin with "GM:" or "player:".'),
    )
    return door.DONE


def settle(letter: Letter, side: Side) -> str | None:
    """She has replied with just her side. A move keeps the time at which she first sent it."""
    waiting = pending.last_of(letter)
    if waiting is None or waiting.wants != "side":
        return "talk"
    waiting.wants = None
    if side == "master":
        return door.take(letter, waiting.text)
    waiting.item.status, waiting.item.outcome = "pending", AS_PLAYER
    return "answered"
