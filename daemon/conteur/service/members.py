"""Keeps track of members as they change their names."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.boards import board as remote
from conteur.store.tables import Member


def remember(session: Session, board: str, seen: remote.Member) -> Member:
    member = session.scalars(select(Member).where(Member.board == board, Member.remote_id == seen.id)).first()
    if member is None:
        member = Member(board=board, remote_id=seen.id, name=seen.name, former_names=[])
        session.add(member)
        session.flush()
    elif member.name != seen.name:
        member.former_names = [name for name in (*member.former_names, member.name) if name != seen.name]
        member.name = seen.name
    return member
