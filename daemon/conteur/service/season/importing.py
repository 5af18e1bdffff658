"""Sets members' totals from a spreadsheet's rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from rapidfuzz import fuzz, process
from sqlalchemy.orm import Session

from conteur.service.season import ledger
from conteur.service.season.ledger import Totals
from conteur.service.season.names import Directory, name_key
from conteur.service.season.sheet import Entry, Sheet, refuse
from conteur.store.season import Adjustment
from conteur.store.tables import Member

ALIKE = 80
"""Out of 100. A new name that is this close to a known one is pointed out, and never merged with it."""


@dataclass(frozen=True)
class Change:
    name: str
    before: Totals
    after: Totals
    remark: str | None


def set_totals(session: Session, board: str, sheet: Sheet, now: datetime) -> list[Change]:
    """A member who is not listed keeps his totals, and an empty cell keeps its own."""
    directory = Directory(session, board)
    members = _identify(sheet, directory)
    standings = ledger.standings(session, board)
    current = {_key(line.member, line.name): line.totals for line in standings}
    rows = {row.member_id or name_key(row.name): row for row in ledger.adjustments(session, board, directory)}
    earned = ledger.earnings(session, Member.board == board)
    names = {line.name for line in standings} | {member.name for member in directory.members.values()}
    known = {name: name_key(name) for name in sorted(names)}
    changes = []
    for entry, member in zip(sheet.entries, members, strict=True):
        key = _key(member, entry.name)
        before = current.get(key, Totals())
        after = before._replace(**entry.values)
        if after == before:
            continue
        row = rows.get(key) or Adjustment(board=board, member_id=member.id if member else None)
        row.name, row.imported_at, row.looked_up = entry.name, now, False
        row.xp, row.won, row.played = after.minus(earned[member.id]) if member else after
        session.add(row)
        if member is None and not any(after):
            session.delete(row)
        remark = _renamed(entry, member) if member else None if key in current else _unseen(entry, known)
        changes.append(Change(directory.label(member) if member else entry.name, before, after, remark))
    if changes:
        ledger.note_change(session, board)
    return changes


def _key(member: Member | None, name: str) -> int | str:
    return member.id if member else name_key(name)


def _identify(sheet: Sheet, directory: Directory) -> list[Member | None]:
    members, mistakes = [], []
    listed: dict[int | str, Entry] = {}
    for entry in sheet.entries:
        found = directory.find(entry.name)
        members.append(member := found[0] if found else None)
        if len(found) > 1:
            choices = " or ".join(f'"{directory.label(each)}"' for each in found)
            mistakes.append(f"line {entry.line}: several accounts have been named {entry.name}. Write {choices}.")
        elif (first := listed.setdefault(_key(member, entry.name), entry)) is not entry:
            alias = "" if first.name == entry.name else f", as {first.name}"
            mistakes.append(f"line {entry.line}: {entry.name} is already on line {first.line}{alias}. Keep one.")
    if mistakes:
        raise refuse(sheet.path, mistakes)
    return members


def _renamed(entry: Entry, member: Member) -> str | None:
    return None if name_key(entry.name) == name_key(member.name) else f"listed as {entry.name}"


def _unseen(entry: Entry, known: Mapping[str, str]) -> str:
    near = process.extractOne(name_key(entry.name), known, scorer=fuzz.ratio, score_cutoff=ALIKE)
    return f"new name; did you mean {near[2]}?" if near else "new name"
