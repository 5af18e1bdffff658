"""Writes each member's XP in his profile, a few at a time, so that the games are not kept waiting."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from conteur.boards.board import Board
from conteur.service.context import Context
from conteur.service.members import remember
from conteur.service.season import ledger
from conteur.store.season import PROFILES, Adjustment, Publication, ShownXp
from conteur.store.tables import Member

MEMBERS_A_STEP = 3


def update_profiles(context: Context, name: str, board: Board) -> None:
    field = context.config.boards[name].xp_field or ""
    with context.database.transaction() as session:
        behind, unclaimed = _work_left(session, name, field)
    for member, xp in behind[:MEMBERS_A_STEP]:
        _write(context, board, member, field, xp)
    for row in unclaimed[: max(MEMBERS_A_STEP - len(behind), 0)]:
        _look_up(context, board, row)
    with context.database.transaction() as session:
        publication = session.get_one(Publication, (name, PROFILES))
        publication.settle()
        publication.due = any(_work_left(session, name, field))


def _work_left(session: Session, board: str, field: str) -> tuple[list[tuple[Member, int]], list[Adjustment]]:
    """The profiles that are behind, and the imported names that the board has not been asked about."""
    written = select(ShownXp).join(Member).where(Member.board == board, ShownXp.field == field)
    rows = session.scalars(written).all()
    shown, tries = {row.member_id: row.xp for row in rows}, {row.member_id: row.tries for row in rows}
    totals = [(line.member, line.totals.xp) for line in ledger.standings(session, board) if line.member]
    behind = [(member, xp) for member, xp in totals if shown.get(member.id) != xp]
    # A profile that can't be written, such as a founder's, goes last the next time.
    behind.sort(key=lambda pair: tries.get(pair[0].id, 0))
    return behind, list(session.scalars(select(Adjustment).filter_by(board=board, member_id=None, looked_up=False)))


def _write(context: Context, board: Board, member: Member, field: str, xp: int) -> None:
    with context.database.transaction() as session:
        shown = session.get(ShownXp, member.id)
        session.merge(ShownXp(member_id=member.id, field=field, xp=None, tries=shown.tries + 1 if shown else 1))
    board.write_profile(member.remote_id, field, str(xp))
    with context.database.transaction() as session:
        session.merge(ShownXp(member_id=member.id, field=field, xp=xp, tries=0))


def _look_up(context: Context, board: Board, row: Adjustment) -> None:
    found = board.find_member(row.name)
    with context.database.transaction() as session:
        session.execute(update(Adjustment).filter_by(id=row.id, name=row.name).values(looked_up=True))
        if found:
            remember(session, row.board, found)
