"""Who has earned what. A member's totals are what his games paid, plus what an import adjusted."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from conteur.game.experience import Earned, Record
from conteur.service.season.names import Directory, name_key
from conteur.store.season import PROFILES, RANKING, Adjustment, Earning, Publication
from conteur.store.tables import Game, JournalEntry, Member


class Totals(NamedTuple):
    """They compare as the ranking does."""

    xp: int = 0
    won: int = 0
    played: int = 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals(self.xp + other.xp, self.won + other.won, self.played + other.played)

    def minus(self, other: "Totals") -> "Totals":
        return Totals(self.xp - other.xp, self.won - other.won, self.played - other.played)


@dataclass(frozen=True)
class Standing:
    name: str
    totals: Totals
    member: Member | None
    """None for an imported name that no account has claimed yet."""


def records_of(session: Session, game: Game) -> tuple[Record, ...]:
    """A newcomer has none."""
    known = {line.member.id: line.totals for line in standings(session, game.board) if line.member}
    return tuple(Record(holder.seat, *known[holder.member_id]) for holder in game.seats if holder.member_id in known)


def credit(session: Session, game: Game, earned: tuple[Earned, ...]) -> None:
    """Pays each seat's last holder, in place of whatever this game paid before."""
    if game.mode == "shadow":
        return
    holders = {holder.seat: holder.member_id for holder in game.seats}
    owed = {member_id: (each.xp, each.won) for each in earned if (member_id := holders[each.seat])}
    paid = session.scalars(select(Earning).filter_by(game_id=game.id)).all()
    if owed == {row.member_id: (row.xp, row.won) for row in paid}:
        return
    last_move = select(func.max(JournalEntry.at)).filter_by(game_id=game.id)
    paid_at = paid[0].paid_at if paid else session.scalars(last_move).one()
    for row in paid:
        session.delete(row)
    session.flush()
    for member_id, (xp, won) in owed.items():
        session.add(Earning(game_id=game.id, member_id=member_id, xp=xp, won=won, paid_at=paid_at))
    note_change(session, game.board)


def standings(session: Session, board: str) -> list[Standing]:
    """The best first, down to those whose totals were set to nothing."""
    directory = Directory(session, board)
    totals = earnings(session, Member.board == board)
    lines = []
    for row in adjustments(session, board, directory):
        if row.member_id is None:
            lines.append(Standing(row.name, amounts(row), None))
        else:
            totals[row.member_id] = totals[row.member_id].plus(amounts(row))
    for member_id, sums in totals.items():
        member = directory.members[member_id]
        # An ending that is corrected downwards after an import could take a total below zero.
        lines.append(Standing(directory.label(member), Totals(*(max(value, 0) for value in sums)), member))
    return sorted(lines, key=lambda line: (Totals().minus(line.totals), name_key(line.name)))


def ranking(session: Session, board: str) -> list[tuple[int, Standing]]:
    """Those who are level on all three totals share a rank."""
    ranks: dict[Totals, int] = {}
    lines = (line for line in standings(session, board) if any(line.totals))
    return [(ranks.setdefault(line.totals, place), line) for place, line in enumerate(lines, 1)]


def earnings(session: Session, *where: ColumnElement[bool]) -> defaultdict[int, Totals]:
    """From games alone, by member."""
    sums = select(Earning.member_id, func.sum(Earning.xp), func.count().filter(Earning.won), func.count())
    rows = session.execute(sums.join(Member).where(*where).group_by(Earning.member_id))
    return defaultdict(Totals, {member_id: Totals(xp, won, played) for member_id, xp, won, played in rows})


def adjustments(session: Session, board: str, directory: Directory) -> list[Adjustment]:
    """Names whose member has appeared are attached on the way."""
    rows = select(Adjustment).filter_by(board=board).order_by(Adjustment.id)
    for row in session.scalars(rows.filter_by(member_id=None)).all():
        if len(found := directory.find(row.name)) == 1:
            _attach(session, row, found[0])
    return list(session.scalars(rows))


def amounts(row: Adjustment) -> Totals:
    return Totals(row.xp, row.won, row.played)


def last_game_paid(session: Session, board: str) -> Game | None:
    games = select(Game).join(Earning).where(Game.board == board)
    return session.scalars(games.order_by(Earning.paid_at.desc(), Game.id.desc()).limit(1)).first()


def note_change(session: Session, board: str) -> None:
    for kind in (RANKING, PROFILES):
        session.merge(Publication(board=board, kind=kind, due=True, failures=0, retry_at=None, error=None))


def _attach(session: Session, row: Adjustment, member: Member) -> None:
    """He may have played, or been imported, under another name. The last import set his totals as they then were."""
    other = session.scalars(select(Adjustment).filter_by(member_id=member.id)).first()
    if other or member.name != row.name:
        note_change(session, row.board)
    if other and (other.imported_at, amounts(other)) >= (row.imported_at, amounts(row)):
        session.delete(row)
        return
    if other:
        session.delete(other)
        session.flush()
    if any(already := _earned_before(session, member, row.imported_at)):
        note_change(session, row.board)
    row.member_id = member.id
    row.xp, row.won, row.played = amounts(row).minus(already)


def _earned_before(session: Session, member: Member, moment: datetime) -> Totals:
    return earnings(session, Earning.member_id == member.id, Earning.paid_at < moment)[member.id]
