"""Writes each member's XP in his profile, a few at a time, so that the games are not kept waiting."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from conteur.boards.board import Board, NotAllowed
from conteur.service.context import Context
from conteur.service.people.members import remember
from conteur.service.season import ledger
from conteur.store.season import PROFILES, Adjustment, Publication, ShownXp
from conteur.store.tables import Member

MEMBERS_A_STEP = 3


def update_profiles(context: Context, name: str, board: Board) -> None:
    field = context.config.boards[name].xp_field or ""
    with context.database.transaction() as session:
        work = _work_left(session, name, field)
    for item in work[:MEMBERS_A_STEP]:
        if isinstance(item, Adjustment):
            _look_up(context, board, item)
        else:
            _write(context, board, field, *item)
    with context.database.transaction() as session:
        publication = session.get_one(Publication, (name, PROFILES))
        publication.settle()
        publication.due = bool(_work_left(session, name, field))


def _work_left(session: Session, board: str, field: str) -> list[Adjustment | tuple[Member, int]]:
    """The imported names that the board has not been asked about, then the profiles that are behind."""
    written = select(ShownXp).join(Member).where(Member.board == board, ShownXp.field == field)
    rows = session.scalars(written).all()
    shown, tries = {row.member_id: row.xp for row in rows}, {row.member_id: row.tries for row in rows}
    totals = [(line.member, line.totals.xp) for line in ledger.standings(session, board) if line.member]
    behind = [(member, xp) for member, xp in totals if shown.get(member.id) != xp]
    # A profile that can't be written, such as a founder's, goes last the next time.
    behind.sort(key=lambda pair: tries.get(pair[0].id, 0))
    return [*session.scalars(select(Adjustment).filter_by(board=board, member_id=None, looked_up=False)), *behind]


def _write(context: Context, board: Board, field: str, member: Member, xp: int) -> None:
    with context.database.transaction() as session:
        shown = session.get(ShownXp, member.id)
        session.merge(ShownXp(member_id=member.id, field=field, xp=None, tries=shown.tries + 1 if shown else 1))
    try:
        board.write_profile(member.remote_id, field, str(xp))
    except NotAllowed as error:
        raise NotAllowed(f"{member.name}: {error}") from None
    with context.database.transaction() as session:
        session.merge(ShownXp(member_id=member.id, field=field, xp=xp, tries=0))


def _look_up(context: Context, board: Board, row: Adjustment) -> None:
    found = board.find_member(row.name)
    with context.database.transaction() as session:
        session.execute(update(Adjustment).filter_by(id=row.id, name=row.name).values(looked_up=True))
        if found:
            remember(session, row.board, found)
