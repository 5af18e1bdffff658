"""Finds the game that a private message is meant for. A game master may play in another's game, so it never guesses."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from conteur.dialects import find_dialect
from conteur.game.values import MASTER
from conteur.reading.orders import Ordered, Talk, WantsStatus
from conteur.reading.text import mentions, own_text, with_whole_links, without_mention
from conteur.reading.words import folded_words
from conteur.service import notices
from conteur.service.contacts.replies import take_stop
from conteur.service.context import Context
from conteur.service.conversation import converse, read
from conteur.service.interpreting import interpret
from conteur.service.table import Table
from conteur.service.waiting import must_wait
from conteur.store.tables import Game, Holder, Incoming

Place = tuple[Table, Holder]

CLOCK_SKEW = timedelta(minutes=10)
WITH_PLAYERS = ("greeting", "playing")
MERE_MANNERS = [Talk(for_master=False)]


def handle_message(context: Context, session: Session, item: Incoming) -> str | None:
    text = own_text(item.body)
    if take_stop(context, session, item.member_id, text):
        return "stopped"
    places = places_of(context, session, item, Holder.member_id == item.member_id)
    on_board = select(Game).where(Game.board == item.board, Game.created_at < item.sent_at + CLOCK_SKEW)
    games = session.scalars(on_board).all()
    in_text, in_subject = _named(games, text), _named(games, item.subject)
    if any(_is_dictated(place, text, game) for place in places for game in in_text):
        in_text = []

    chosen = [place for place in places if in_text == [place[0].game]]
    if chosen:
        table, holder = chosen[0]
        rest = without_mention(text, table.game.name, table.vocabulary)
        if read(table, holder, rest) == MERE_MANNERS and _release_held(session, item, table.game):
            return "answered"
        return converse(table, holder, item, rest if Ordered in _kinds(chosen[0], rest) else text)
    if item.game_id and places:
        return converse(*places[0], item, text)

    seated = [table.game for table, _ in places]
    run_by_sender = [game for game in games if game.master_id == item.member_id and game.stage in WITH_PLAYERS]
    elsewhere = [game for game in in_text or in_subject if game not in seated]
    if hers := [game for game in run_by_sender if game in elsewhere] or ([] if places else run_by_sender):
        return _from_master([Table(context, session, game) for game in hers], item)
    if not places:
        return "ignored"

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


def _from_master(tables: Sequence[Table], item: Incoming) -> str | None:
    """`tables` are the games that she could mean."""
    listening = [(table, dialect) for table in tables if (dialect := find_dialect(table.rules.name))]
    if not listening:
        tables[0].tell(notices.UseCommandLine())
        return "ignored"
    table, dialect = listening[0]
    if len(listening) > 1:
        table.tell(notices.NameTheGame(tuple(table.game.name for table, _ in listening)))
        return "ignored"
    text = own_text(with_whole_links(item.body))
    heading, _, rest = text.partition(":")
    text = rest.strip() if rest and folded_words(heading) == folded_words(table.game.name) else text
    return None if must_wait(table, "messages", item.sent_at) else interpret(table, dialect, MASTER, item, text)


def places_of(context: Context, session: Session, item: Incoming, *where: ColumnElement[bool]) -> list[Place]:
    """The seats that the sender holds. What he wrote before a game existed is not meant for it."""
    holders = select(Holder).join(Game).where(Game.stage.in_(WITH_PLAYERS), *where)
    holders = holders.where(Game.created_at < item.sent_at + CLOCK_SKEW).order_by(Game.id)
    if item.game_id:
        holders = holders.where(Game.id == item.game_id)
    return [(Table(context, session, holder.game), holder) for holder in session.scalars(holders)]


def likely_places(places: list[Place], subject: str, text: str) -> list[Place]:
    if len(places) == 1:
        return places
    named = _named([table.game for table, _ in places], subject)
    in_subject = [place for place in places if place[0].game in named]
    fits = [place for place in places if Ordered in _kinds(place, text)]
    # People answer whichever of the bot's messages is at hand, so a subject only settles what the text leaves open.
    if len(fits) != 1 and len(in_subject) == 1 and (not fits or in_subject[0] in fits):
        return in_subject
    return fits or places


def _named(games: Sequence[Game], text: str) -> list[Game]:
    """Whoever writes "Titanic 2" does not mean "Titanic"."""
    found = [game for game in games if mentions(text, game.name)]
    return [game for game in found if not any(other is not game and mentions(other.name, game.name) for other in found)]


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
