"""Finds the game that a private message is meant for."""

from datetime import timedelta

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from conteur.reading.orders import Ordered, Talk, WantsStatus
from conteur.reading.text import mentions, own_text, without_mention
from conteur.service import notices
from conteur.service.context import Context
from conteur.service.conversation import converse, read
from conteur.service.table import Table
from conteur.store.tables import Game, Holder, Incoming

Place = tuple[Table, Holder]

CLOCK_SKEW = timedelta(hours=1)


def handle_message(context: Context, session: Session, item: Incoming) -> str | None:
    places = places_of(context, session, item, Holder.member_id == item.member_id)
    if not places:
        return _answer_outsider(context, session, item)
    text = own_text(item.body)
    named = [place for place in places if mentions(text, place[0].game.name)] if len(places) > 1 else []
    if len(named) == 1:
        table, holder = named[0]
        text = without_mention(text, table.game.name, table.vocabulary)
        is_just_the_name = all(isinstance(reading, Talk) for reading in read(table, holder, text))
        if is_just_the_name and _release_held(session, item, table.game):
            return "answered"
    meant = named if len(named) == 1 else likely_places(places, item.subject, text)
    if len(meant) == 1 or all(_kinds(place, text) == {WantsStatus} for place in meant):
        outcomes = [converse(table, holder, item, text) for table, holder in meant]
        return next(filter(None, outcomes), None)
    table, holder = meant[0]
    if all(read(*place, text) == [Talk(for_master=False)] for place in meant):
        return "talk"
    table.tell(notices.WhichGame(holder.seat, tuple(table.game.name for table, _ in meant)), answering=item)
    return "which_game"


def places_of(context: Context, session: Session, item: Incoming, *where: ColumnElement[bool]) -> list[Place]:
    """The seats that the sender holds. What he wrote before a game existed is not meant for it."""
    holders = select(Holder).join(Game).where(Game.stage.in_(("greeting", "playing")), *where)
    holders = holders.where(Game.created_at < item.sent_at + CLOCK_SKEW).order_by(Game.id)
    if item.game_id:
        holders = holders.where(Game.id == item.game_id)
    return [(Table(context, session, holder.game), holder) for holder in session.scalars(holders)]


def likely_places(places: list[Place], subject: str, text: str) -> list[Place]:
    if len(places) == 1:
        return places
    in_subject = [place for place in places if mentions(subject, place[0].game.name)]
    fits = [place for place in places if Ordered in _kinds(place, text)]
    # People answer whichever of the bot's messages is at hand, so a subject only settles what the text leaves open.
    if len(fits) != 1 and len(in_subject) == 1 and (not fits or in_subject[0] in fits):
        return in_subject
    return fits or places


def _kinds(place: Place, text: str) -> set[type]:
    table, holder = place
    return {type(reading) for reading in read(table, holder, text)} if table.game.began_at else set()


def _release_held(session: Session, answer: Incoming, game: Game) -> bool:
    waiting = select(Incoming).where(
        Incoming.member_id == answer.member_id, Incoming.status == "held", Incoming.outcome == "which_game"
    )
    held = session.scalars(waiting.order_by(Incoming.id.desc())).all()
    for older in held[1:]:
        older.status, older.outcome = "done", "unclear"
    if held:
        held[0].status, held[0].game_id = "pending", game.id
    return bool(held)


def _answer_outsider(context: Context, session: Session, item: Incoming) -> str:
    run_by_sender = select(Game).where(
        Game.master_id == item.member_id, Game.stage.in_(("greeting", "playing")), Game.created_at < item.sent_at
    )
    game = session.scalars(run_by_sender).first()
    # She may have given the bot her own account, and it must not answer itself for ever.
    if game and item.member and item.member.name.casefold() != context.config.boards[game.board].username.casefold():
        Table(context, session, game).tell(notices.UseCommandLine())
    return "ignored"
