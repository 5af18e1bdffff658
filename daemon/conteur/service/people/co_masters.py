"""Game masters who join a game, take the lead of it, or leave it."""

from collections.abc import Sequence

from sqlalchemy import bindparam, or_, select, update

from conteur.boards import board as remote
from conteur.game.values import MASTER
from conteur.service.context import Context
from conteur.service.deliver.outbox import UNSENT, drop_unsent
from conteur.service.overrule_notices import MasterAdded, MasterNotFound
from conteur.service.people.masters import masters_of
from conteur.service.people.members import remember
from conteur.service.table import Table, open_table
from conteur.store.letters import MasterAddress
from conteur.store.masters import CoMaster
from conteur.store.tables import Member, Outgoing

_SHARED = select(CoMaster).filter_by(game_id=bindparam("game")).order_by(CoMaster.id)


def co_masters_of(table: Table) -> Sequence[CoMaster]:
    """With those who are still to be found."""
    return table.session.scalars(_SHARED, {"game": table.game.id}).all()


def look_up_master(context: Context, board: remote.Board, game_id: int, name: str) -> None:
    found, bot = board.find_member(name), board.me()
    with open_table(context, game_id) as table:
        for row in co_masters_of(table):
            if row.name == name and row.member is None:
                _admit(table, row, found if found and found.id != bot.id else None)


def give_lead(table: Table, row: CoMaster) -> None:
    """The two change places."""
    game, former, new = table.game, table.game.master, row.member
    assert former is not None
    assert new is not None
    game.master, game.master_name = new, new.name
    row.member, row.name, row.leads_once_found = former, former.name, False
    # What the storyteller's characters are asked is now for the new one to answer.
    unsent = update(Outgoing).filter_by(game_id=game.id, seat=MASTER, kind="message", first_tried_at=None)
    table.session.execute(unsent.where(Outgoing.status.in_(UNSENT)).values(recipient=new.remote_id))
    table.session.flush()


def dismiss(table: Table, row: CoMaster) -> None:
    if row.member:
        _cut_off(table, row.member)
    table.session.delete(row)
    table.session.flush()


def _admit(table: Table, row: CoMaster, found: remote.Member | None) -> None:
    member = remember(table.session, table.game.board, found) if found else None
    if member is None or member in masters_of(table.session, table.game):
        dismiss(table, row)
        if member is None:
            table.tell(MasterNotFound(row.name))
        return
    row.member, leads = member, row.leads_once_found
    table.session.flush()
    if leads:
        give_lead(table, row)
    table.tell(MasterAdded(member.name, leads, tuple((each.id, each.text) for each in table.open_questions())))


def _cut_off(table: Table, master: Member) -> None:
    """What is meant for her as a player still goes."""
    as_master = (Outgoing.game_id == table.game.id, or_(Outgoing.seat.is_(None), Outgoing.seat == MASTER))
    drop_unsent(table.session, *as_master, Outgoing.kind == "message", Outgoing.recipient == master.remote_id)
    if mail := table.session.get(MasterAddress, master.id):
        drop_unsent(table.session, *as_master, Outgoing.kind == "mail", Outgoing.recipient == mail.address)
    for room in table.game.rooms:
        # She may have joined its group, where a game master is let be. The keeper now sees somebody to put out.
        if room.status == "open" and master.remote_id not in room.granted:
            room.granted = sorted([*room.granted, master.remote_id])
