"""Which account a name in a spreadsheet stands for."""

from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.reading.words import tidy
from conteur.store.tables import Member


def name_key(name: str) -> str:
    """Spreadsheets curl an apostrophe as it is typed."""
    return tidy(name).casefold().replace("’", "'")


class Directory:
    """The members of one board whom the daemon has seen."""

    def __init__(self, session: Session, board: str) -> None:
        self.members = {member.id: member for member in session.scalars(select(Member).filter_by(board=board))}
        self._named: dict[str, list[Member]] = defaultdict(list)
        self._once_named: dict[str, list[Member]] = defaultdict(list)
        for member in self.members.values():
            for name in (member.name, _with_id(member)):
                self._named[name_key(name)].append(member)
            for key in set(map(name_key, member.former_names)):
                self._once_named[key].append(member)

    def find(self, name: str) -> list[Member]:
        """Whoever has this name, or else whoever had it."""
        key = name_key(name)
        return self._named.get(key) or self._once_named.get(key, [])

    def label(self, member: Member) -> str:
        """Two accounts share a name here when one took it from another that has not been seen since."""
        return member.name if len(self.find(member.name)) == 1 else _with_id(member)


def _with_id(member: Member) -> str:
    return f"{member.name} (#{member.remote_id})"
