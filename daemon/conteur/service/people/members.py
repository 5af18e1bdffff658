"""Keeps track of members as they change their names."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from conteur.boards import board as remote
from conteur.store.tables import Member

_MEMBER = select(Member).filter_by(board=bindparam("board"), remote_id=bindparam("id"))


def remember(session: Session, board: str, seen: remote.Member) -> Member:
    member = session.scalar(_MEMBER, {"board": board, "id": seen.id})
    if member is None:
        member = Member(board=board, remote_id=seen.id, name=seen.name, former_names=[])
        session.add(member)
        session.flush()
    elif member.name != seen.name:
        member.former_names = [name for name in (*member.former_names, member.name) if name != seen.name]
        member.name = seen.name
    return member
