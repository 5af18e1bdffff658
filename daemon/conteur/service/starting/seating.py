"""Finds on the board the topic and the members that the game master named, and seats them."""

from typing import Literal

from sqlalchemy import bindparam, select

from conteur.boards import board as remote
from conteur.errors import UserError
from conteur.game.commands import Join, Replace
from conteur.mail.tokens import new_token
from conteur.service import notices
from conteur.service.context import ACTIVE, Context, log
from conteur.service.deliver.outbox import drop_unsent
from conteur.service.people.co_masters import co_masters_of, look_up_master
from conteur.service.people.members import remember
from conteur.service.signups.commitments import Commitments
from conteur.service.signups.notices import MemberBusy
from conteur.service.signups.wishes import note_decision, signed_up_at
from conteur.service.starting.lobby import greet
from conteur.service.table import Table, open_table
from conteur.service.turns.absences import forget_absences
from conteur.store.signups import SignupTopic
from conteur.store.tables import Game, Holder, Mark, Member, Outgoing

PROBLEMS = {
    "unknown": "the board has no member named {name}",
    "seated": "{name} already has a seat",
    "bot": "{name} is the bot's own account",
}
_WANTED = select(Holder.seat, Holder.wanted).filter_by(game_id=bindparam("game"), problem=None).order_by(Holder.id)


def look_up(context: Context, board: remote.Board, game_id: int) -> Game:
    """Makes no request unless something is still to be found."""
    with open_table(context, game_id) as table:
        game = table.game
        wanted = {seat: name for seat, name in table.session.execute(_WANTED, {"game": game_id}) if name}
        wanted_masters = [row.name for row in co_masters_of(table) if row.member is None]
    if game.master_id is None:
        master = board.find_member(game.master_name)
        if master is None:
            raise UserError(f"the board has no member named {game.master_name}, the game master; cancel this game")
        with open_table(context, game_id) as table:
            table.game.master = remember(table.session, game.board, master)
    for name in wanted_masters:
        look_up_master(context, board, game_id, name)
    if game.topic_id is None:
        game.topic_id = board.find_topic(game.topic_url)
        with open_table(context, game_id) as table:
            # `conteur start` may have named another topic meanwhile.
            if table.game.topic_url == game.topic_url:
                _take_topic(table, game.topic_id)
    for seat, name in wanted.items():
        found, bot = board.find_member(name), board.me()
        with open_table(context, game_id) as table:
            for holder in table.game.seats:
                if (holder.seat, holder.wanted) == (seat, name):
                    _seat(table, holder, name, found, bot)
    return game


def _take_topic(table: Table, topic_id: str) -> None:
    game, signups = table.game, table.session.get(SignupTopic, table.game.id)
    has_moved = signups is not None and game.stage != "signups"
    remedy = "give `conteur start` another" if has_moved else "cancel this game"
    leaving = select(SignupTopic.game_id).filter_by(is_leaving=True)
    rivals = select(Game.name).filter_by(board=game.board, topic_id=topic_id)
    if rival := table.session.scalars(rivals.where(Game.stage.in_(ACTIVE), Game.id.not_in(leaving))).first():
        raise UserError(f"{rival} is being played in that topic; {remedy}")
    if signups and not has_moved:
        signups.topic_id = topic_id
    elif signups and signups.topic_id == topic_id:
        raise UserError(f"that is the sign-up topic; {remedy}")
    game.topic_id = topic_id


def decide_on_cards(table: Table, holder: Holder, clear: bool) -> None:
    """Kept until the board has found the newcomer."""
    _take_decision(table, holder)
    if clear:
        table.first_time(f"clear-cards:{holder.seat}")


def _take_decision(table: Table, holder: Holder) -> bool:
    if mark := table.session.get(Mark, (table.game.id, f"clear-cards:{holder.seat}")):
        table.session.delete(mark)
        table.session.flush()
    return mark is not None


def renew_token(table: Table, holder: Holder) -> None:
    """Each token follows from the game's secret seed and the one before it, which stops working."""
    holder.token = new_token(table.state.seed.encode(), f"{table.game.id}:{holder.seat}:{holder.token}")


def _seat(table: Table, holder: Holder, name: str, found: remote.Member | None, bot: remote.Member) -> None:
    member = remember(table.session, table.game.board, found) if found and found.id != bot.id else None
    if member is None or table.holder_for(member.id):
        _report(table, holder, name, "seated" if member else "bot" if found else "unknown")
        return
    if busy_in := _busy_in(table, member):
        holder.problem = f"{name} is in {busy_in}, and may be in only one game at a time"
        table.tell(MemberBusy(name, busy_in))
        return
    if table.game.stage == "signups":
        note_decision(table, member.id, "join")
        if holder.member_id:
            note_decision(table, holder.member_id, "dropped")
            # He never played, so the story has nobody to replace.
            holder.member_id = None
    former_name, holder.former_member_id, holder.seated_at = holder.name, holder.member_id, table.now
    drop_unsent(table.session, Outgoing.game_id == table.game.id, Outgoing.seat == holder.seat)
    holder.member, holder.member_id, holder.wanted = member, member.id, None
    holder.heard, holder.address, holder.address_confirmed = False, None, False
    holder.nicknames = holder.nicknames if holder.former_member_id is None else []
    renew_token(table, holder)
    clear_cards = _take_decision(table, holder)
    if holder.former_member_id:
        forget_absences(table, holder.seat)
    if table.game.stage == "playing" and holder.former_member_id is None and not table.rules.deals_roles:
        table.apply(Join(holder.seat), actor="master")
        return
    if table.game.stage == "playing":
        if holder.former_member_id:
            table.tell(notices.Replaced(holder.seat, former_name))
        table.apply(Replace(holder.seat, clear_cards), actor="master")
        return
    holder.character = holder.gender = None
    if table.game.stage == "greeting":
        table.withdraw_questions()
        table.game.greeting_ends_at = table.now + table.timing.greeting_wait
        greet(table, [holder])


def _busy_in(table: Table, member: Member) -> str | None:
    """The command line could only go by his name, which may have changed."""
    return Commitments(table.session, table.game).busy_in(member, signed_up_at(table, member.name))


def _report(table: Table, holder: Holder, name: str, reason: Literal["unknown", "seated", "bot"]) -> None:
    holder.problem = PROBLEMS[reason].format(name=name)
    log.warning("%s: %s", table.game.name, holder.problem)
    table.tell(notices.UnknownMember(name, reason))
