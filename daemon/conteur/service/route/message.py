"""Finds the game that a private message is meant for. A game master may play in another's game, so it never guesses."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from conteur.phrases import Phrase
from conteur.reading.master.intents import CREATIONS, PERSONAL
from conteur.reading.master.lines import heading
from conteur.reading.orders import Ordered, Talk, WantsStatus
from conteur.reading.text import mentions, own_text, without_mention
from conteur.reading.words import folded_words
from conteur.service import notices
from conteur.service.contacts.replies import take_stop
from conteur.service.context import ACTIVE_GAMES, Context
from conteur.service.letters import door, pending, sides
from conteur.service.letters.door import named_games
from conteur.service.letters.letter import Letter
from conteur.service.letters.listening import CLOCK_SKEW
from conteur.service.modes.last_messages import heeded_until
from conteur.service.read.conversation import converse, read
from conteur.service.table import Table
from conteur.store.tables import Game, Holder, Incoming

Place = tuple[Table, Holder]

WITH_PLAYERS = ("greeting", "playing")
MERE_MANNERS = [Talk(for_master=False)]


def handle_message(context: Context, session: Session, item: Incoming) -> str | None:
    text = own_text(item.body)
    if take_stop(context, session, item.member_id, text):
        return "stopped"
    places = places_of(context, session, item, Holder.member_id == item.member_id)
    # One that has its game already was a player's, and has only been waiting.
    letter = Letter(context, session, item, item.member) if item.member and not item.game_id else None
    if letter is None or not (letter.games or letter.is_host):
        return _from_player(context, session, item, places, text)
    side, typed = sides.stated_side(letter, letter.typed())
    if side and not typed:
        return sides.settle(letter, side)
    if item.outcome == sides.AS_PLAYER or side == "player":
        side, text = "player", sides.stated_side(letter, text)[1]
        return _as_player(letter, places, text, is_sure=True)
    if not places:
        return _from_master(letter, typed)
    if side is None or not all(line.intent for line in letter.read(door.game_and_rest(letter, typed)[1], letter.games)):
        # Players too begin with "MJ:", to address theirs.
        seated = [table.game for table, _ in places]
        side = sides.likely_side(letter, typed, seated, lambda: set().union(*(_kinds(each, text) for each in places)))
    if side == "unsure":
        return sides.ask_which(letter, typed)
    outcome = _from_master(letter, typed) if side != "player" else None
    return outcome if side == "master" else _as_player(letter, places, text)


def _from_master(letter: Letter, text: str) -> str | None:
    """What she writes under the name of somebody else's game is not for her own."""
    active = [game for game in letter.session.scalars(ACTIVE_GAMES) if game.board == letter.member.board]
    head = heading(text, letter.grammar)[0]
    named = [game for game in active if head == folded_words(game.name)]
    if not named and not door.game_and_rest(letter, text)[0]:
        named = named_games(active, letter.item.subject)
    if named and not set(named) & set(letter.games):
        lines = letter.read(text, letter.games)
        if not all(line.intent in (*PERSONAL, *CREATIONS) for line in lines):
            letter.reply(Phrase("I did nothing: you don't run {game}.", game=named[0].name))
            return "ignored"
    return door.take(letter, text)


def _as_player(letter: Letter, places: list[Place], text: str, is_sure: bool = False) -> str | None:
    # Her next yes may be for whatever she is asked as a player.
    if waiting := pending.last_of(letter):
        waiting.wants = None
    runs = [] if is_sure else [game for game in letter.games if game.stage in WITH_PLAYERS]
    return _from_player(
        letter.context, letter.session, letter.item, places, text, runs, letter.games if is_sure else ()
    )


def _from_player(
    context: Context,
    session: Session,
    item: Incoming,
    places: list[Place],
    text: str,
    run_by_sender: Sequence[Game] = (),
    ruled_out: Sequence[Game] = (),
) -> str | None:
    if not places:
        return "ignored"
    seated = [table.game for table, _ in places]
    on_board = select(Game).where(Game.board == item.board, Game.created_at < item.sent_at + CLOCK_SKEW)
    games = [
        game for game in session.scalars(on_board) if game in seated or (game.mode == "live" and game not in ruled_out)
    ]
    in_text, in_subject = named_games(games, text), named_games(games, item.subject)
    if any(_is_dictated(place, text, game) for place in places for game in in_text):
        in_text = []

    chosen = [place for place in places if in_text == [place[0].game]]
    if chosen:
        table, holder = chosen[0]
        rest = without_mention(text, table.game.name, table.vocabulary)
        if read(table, holder, rest) == MERE_MANNERS and _release_held(session, item, table.game):
            return "answered"
        return converse(table, holder, item, rest if Ordered in _kinds(chosen[0], rest) else text)
    if item.game_id:
        return converse(*places[0], item, text)

    elsewhere = [game for game in in_text or in_subject if game not in seated]
    meant = likely_places(places, item.subject, text)
    kinds = set().union(*(_kinds(place, text) for place in meant))
    # Her talk could be about the game that she runs, and must not reach the master of the one that she plays.
    may_be_hers = Talk in kinds and not in_subject and any(game not in seated for game in run_by_sender)
    if kinds == {WantsStatus} or (len(meant) == 1 and not elsewhere and not may_be_hers):
        outcomes = [converse(table, holder, item, text) for table, holder in meant]
        return next(filter(None, outcomes), None)
    if all(table.game.began_at and read(table, holder, text) == MERE_MANNERS for table, holder in meant):
        return "talk"
    table, holder = meant[0]
    table.tell(notices.WhichGame(holder.seat, tuple(table.game.name for table, _ in meant)), answering=item)
    return "which_game"


def places_of(context: Context, session: Session, item: Incoming, *where: ColumnElement[bool]) -> list[Place]:
    """The seats that the sender holds. What he wrote before a game existed is not meant for it."""
    holders = select(Holder).join(Game).where(Game.stage.in_(WITH_PLAYERS), *where)
    holders = holders.where(Game.created_at < item.sent_at + CLOCK_SKEW).order_by(Game.id)
    if item.game_id:
        holders = holders.where(Game.id == item.game_id)
    seats = [holder for holder in session.scalars(holders).all() if _is_heeded(session, holder.game, item)]
    return [(Table(context, session, holder.game), holder) for holder in seats]


def _is_heeded(session: Session, game: Game, item: Incoming) -> bool:
    """The players of a game that is run by hand write to its game master."""
    if item.game_id or (item.kind == "mail" and game.mode == "paste"):
        return True
    return item.sent_at <= heeded_until(session, game)


def likely_places(places: list[Place], subject: str, text: str) -> list[Place]:
    if len(places) == 1:
        return places
    named = named_games([table.game for table, _ in places], subject)
    in_subject = [place for place in places if place[0].game in named]
    fits = [place for place in places if Ordered in _kinds(place, text)]
    # People answer whichever of the bot's messages is at hand, so a subject only settles what the text leaves open.
    if len(fits) != 1 and len(in_subject) == 1 and (not fits or in_subject[0] in fits):
        return in_subject
    return fits or places


def _is_dictated(place: Place, text: str, game: Game) -> bool:
    """The name is only in the words of a whisper."""
    orders = [reading for reading in read(*place, text) if isinstance(reading, Ordered)]
    return any(order.text and not mentions(text.replace(order.text, ""), game.name) for order in orders)


def _kinds(place: Place, text: str) -> set[type]:
    table, holder = place
    return {type(reading) for reading in read(table, holder, text)} if table.game.began_at else set()


def _release_held(session: Session, answer: Incoming, game: Game) -> bool:
    waiting = select(Incoming).filter_by(member_id=answer.member_id, status="held", outcome="which_game")
    held = session.scalars(waiting.order_by(Incoming.id.desc())).all()
    for older in held[1:]:
        older.status, older.outcome = "done", "unclear"
    if held:
        held[0].status, held[0].game_id = "pending", game.id
    return bool(held)
