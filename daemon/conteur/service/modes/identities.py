"""On a board that can't be searched, a member is only a name until he first posts."""

from collections.abc import Iterable

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from conteur.boards import board as remote
from conteur.service.people.members import remember
from conteur.store.tables import Base, Member, Outgoing

PROVISIONAL = "named:"


def is_provisional(member: Member) -> bool:
    return member.remote_id.startswith(PROVISIONAL)


def provisional_members(session: Session, board: str) -> list[Member]:
    return list(session.scalars(select(Member).filter_by(board=board).where(Member.remote_id.startswith(PROVISIONAL))))


def by_name(session: Session, board: str, name: str) -> remote.Member:
    """Somebody whom the daemon has seen under that name, or else a provisional member."""
    members = (
        member for member in session.scalars(select(Member).filter_by(board=board)) if not is_provisional(member)
    )
    known = [member for member in members if member.name.casefold() == name.casefold()]
    if len(known) == 1:
        return remote.Member(known[0].remote_id, known[0].name)
    return remote.Member(PROVISIONAL + name.casefold(), name)


def identify(session: Session, board: str, seen: Iterable[remote.Member]) -> None:
    """Each of them takes over whatever was kept under his name."""
    names = {member.name.casefold(): member for member in seen}
    for stand_in in provisional_members(session, board):
        if found := names.get(stand_in.name.casefold()):
            _merge(session, stand_in, remember(session, board, found))


def _merge(session: Session, stand_in: Member, member: Member) -> None:
    keys = (key for table in Base.metadata.tables.values() for key in table.foreign_keys)
    for column in (key.parent for key in keys if key.target_fullname == "members.id"):
        session.execute(update(column.table).where(column == stand_in.id).values({column: member.id}))
    to_him = update(Outgoing).filter_by(board=member.board, recipient=stand_in.remote_id)
    session.execute(to_him.values(recipient=member.remote_id))
    session.delete(stand_in)
