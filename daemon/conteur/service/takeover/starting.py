"""Carries a game on, once the daemon has found its members and its starting post."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import select, update

from conteur.errors import UserError
from conteur.game.commands import command_from_json
from conteur.game.match import FAIR_NOTICE
from conteur.game.ruleset import State, decide
from conteur.game.takeover import TakeOver
from conteur.game.timers import next_minute
from conteur.service.collect.sources import row_for, topic_key
from conteur.service.rooms.access import rooms_are_ready
from conteur.service.season import ledger
from conteur.service.table import BY_MASTER, Table
from conteur.service.takeover.first_post import NOT_FOUND
from conteur.service.takeover.handing_over import deadlines, hand_over
from conteur.service.takeover.notices import NoStartingPost, TakenOver
from conteur.service.turns import hours
from conteur.store.tables import Incoming, Outgoing, SeenPost, Source
from conteur.store.takeovers import Takeover

TIME_TO_TELL = timedelta(minutes=5)
"""A turn with less than this left would close before the table had heard of the change."""


def advance_takeover(table: Table, taken: Takeover) -> None:
    game, command = table.game, command_from_json(taken.command)
    assert isinstance(command, TakeOver)
    if not _is_read(table):
        return
    state = decide(table.rules, table.state, command, table.now)[0]
    alive = table.rules.overview(state).alive
    # A dead player may have closed his account.
    if any(holder.wanted and (holder.seat in alive or not holder.problem) for holder in game.seats):
        return
    opened_at = _time_of(table, taken.from_post) if taken.from_post else table.now
    if opened_at is None:
        return
    # The stage at which private forums are made ready. Nobody is greeted.
    game.stage = "greeting"
    if game.mode == "live" and not rooms_are_ready(table):
        return
    due = _fair_deadline(table, command, state)
    _name_characters(table, command)
    table.apply(
        replace(command, opened_at=opened_at, due=due, records=ledger.records_of(table.session, game)), BY_MASTER
    )
    _read_posts_again(table, taken, opened_at)
    hand_over(table)
    table.tell(TakenOver(deadlines(table), put_back=due != command.due))


def _is_read(table: Table) -> bool:
    unread = select(Incoming.id).filter_by(game_id=table.game.id, status="pending", kind="post")
    source = row_for(table.session, Source, topic_key(table.game))
    return source.read_at is not None and table.session.scalars(unread).first() is None


def _time_of(table: Table, post: str) -> datetime | None:
    game = table.game
    if seen := table.session.get(SeenPost, (game.id, post)):
        return seen.sent_at
    # The bot's own posts are not collected. One may open the turn of a game that she had taken back.
    own = select(Outgoing.sent_at).filter_by(board=game.board, kind="post", remote_id=post)
    if sent_at := table.session.scalars(own).first():
        return sent_at
    if table.first_time(NOT_FOUND):
        table.tell(NoStartingPost(post))
        return None
    raise UserError(f"post {post} is not in the game's topic; give `conteur topic` the link to the right post")


def _fair_deadline(table: Table, command: TakeOver, state: State) -> datetime | None:
    first = state.next_timer()
    if first is None or command.due is None or first.due - table.now >= TIME_TO_TELL:
        return command.due
    start = hours.when_awake(table.now, state.options.zone, table.timing)
    return command.due + (next_minute(start + FAIR_NOTICE) - first.due)


def _name_characters(table: Table, command: TakeOver) -> None:
    """Where there are no roles, the sheets hold them."""
    for line in command.lines if table.rules.deals_roles else ():
        holder, gender = table.holder(line.seat), line.word("gender")
        holder.character = line.word("character") or holder.character
        holder.gender = gender if gender in ("f", "m") else holder.gender


def _read_posts_again(table: Table, taken: Takeover, opened_at: datetime) -> None:
    """They were collected when there was no game to count them in."""
    posts = (
        Incoming.game_id == table.game.id,
        Incoming.room.is_(None),
        Incoming.kind.in_(("post", "edit", "deletion")),
    )
    # Times are to the second, so the order of the topic tells which posts came before hers.
    hers = select(Incoming.id).where(*posts, Incoming.remote_id == taken.from_post).order_by(Incoming.id)
    since = (Incoming.sent_at >= opened_at, Incoming.id > (table.session.scalars(hers).first() or 0))
    table.session.execute(update(Incoming).where(*posts, *since).values(status="pending", outcome=None))
