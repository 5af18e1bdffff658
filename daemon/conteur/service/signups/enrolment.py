"""The game master gives seats and takes them back, until the roles go out."""

from collections.abc import Sequence

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.actions.finding import find_player
from conteur.service.deliver.outbox import drop_unsent
from conteur.service.signups.commitments import Commitments
from conteur.service.signups.dealing import check_not_taken_over, check_undealt, record_deal, setup_of
from conteur.service.signups.roll import call_roll
from conteur.service.signups.wishes import note_decision, standing_wishes
from conteur.service.starting.creation import check_players, member_name
from conteur.service.starting.seating import renew_token
from conteur.service.table import Table
from conteur.store.signups import Wish
from conteur.store.tables import Holder, Outgoing


def proposed_names(table: Table) -> list[str]:
    check_undealt(table)
    if table.game.stage != "signups":
        raise UserError(Phrase("{game} is not taking sign-ups. Name the members to enrol.", game=table.game.name))
    return [wish.member.name for wish in call_roll(table).proposed]


def enrol(table: Table, names: Sequence[str] | None = None) -> list[Holder]:
    """By default, the proposed roster. A name that did not sign up is `wanted` until the board has found it."""
    check_not_taken_over(table)
    if table.rules.deals_roles:
        check_undealt(table)
    game, names = table.game, proposed_names(table) if names is None else list(map(member_name, names))
    check_players(names, table.context.config.boards[game.board].username)
    commitments, wishes = Commitments(table.session, game), _wishes_by_name(table)
    seated = {name.casefold() for holder in game.seats for name in (holder.name, holder.wanted) if name}
    holders = []
    for name in names:
        if name.casefold() in seated:
            raise UserError(Phrase("{player} is already enrolled in {game}.", player=name, game=game.name))
        wish = wishes.get(name.casefold())
        commitments.check_free(name, wish.said_at if wish and wish.kind == "join" else None)
        holders.append(_add_seat(table, name, wish))
    _note_new_table(table)
    return holders


def drop(table: Table, names: Sequence[str]) -> list[str]:
    """Off the table, or off the waiting list, until he signs up anew. Returns those who had a role by hand."""
    check_undealt(table)
    had_roles = []
    for name in map(member_name, names):
        wish = _wishes_by_name(table).get(name.casefold())
        if wish and not table.holder_for(wish.member_id):
            note_decision(table, wish.member_id, "dropped")
            continue
        holder = find_player(table, name)
        if holder.member_id:
            note_decision(table, holder.member_id, "dropped")
        if unseat(table, holder):
            had_roles.append(holder.name)
    _note_new_table(table)
    return had_roles


def unseat(table: Table, holder: Holder) -> bool:
    """Returns whether a role had been dealt to that seat by hand."""
    setup = setup_of(table)
    had_role = holder.seat in setup.given
    setup.given = {seat: role for seat, role in setup.given.items() if seat != holder.seat}
    drop_unsent(table.session, Outgoing.game_id == table.game.id, Outgoing.seat == holder.seat)
    table.session.delete(holder)
    table.session.flush()
    table.session.expire(table.game, ["seats"])
    return had_role


def _note_new_table(table: Table) -> None:
    # Sign-ups may be too few to deal to; once play has begun, a newcomer joins when the board has found him.
    if table.game.stage != ("signups" if table.rules.deals_roles else "playing"):
        record_deal(table)


def _wishes_by_name(table: Table) -> dict[str, Wish]:
    wishes = standing_wishes(table.session, table.game.id) if table.game.stage == "signups" else {}
    return {wish.member.name.casefold(): wish for wish in wishes.values()}


def _add_seat(table: Table, name: str, wish: Wish | None) -> Holder:
    setup = setup_of(table)
    setup.last_seat += 1
    holder = Holder(seat=str(setup.last_seat), wanted=None if wish else name)
    table.game.seats.append(holder)
    if wish:
        holder.member, holder.seated_at = wish.member, table.now
        renew_token(table, holder)
        note_decision(table, wish.member_id, "join")
    table.session.flush()
    return holder
