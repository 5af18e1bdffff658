"""The forms that excusing an absence takes."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from conteur.errors import UserError
from conteur.game.timers import DAY
from conteur.phrases import Phrase
from conteur.service.actions.finding import local, open_timer, require_playing, turn_title
from conteur.service.actions.request import Report, done
from conteur.service.actions.times import day_title, read_date
from conteur.service.overrule_notices import DatesSkipped, ExcuseCancelled, Excused
from conteur.service.table import Table
from conteur.service.turns.absences import absences_of, has_turns, step_over_absences
from conteur.store.overrules import Absence
from conteur.store.tables import Holder

LONGEST_ABSENCE = timedelta(days=92)


@dataclass(frozen=True)
class Dates:
    """The midnights at which its first and last days begin, on the table's clock."""

    first: datetime
    last: datetime

    @property
    def span(self) -> tuple[datetime, datetime]:
        return self.first.astimezone(UTC), (self.last + DAY).astimezone(UTC)

    @property
    def title(self) -> Phrase:
        first, last = day_title(self.first), day_title(self.last)
        if self.first == self.last:
            return Phrase("on {day}", day=first)
        return Phrase("from {first} to {last} inclusive", first=first, last=last)


def find_dates(table: Table, since: str, until: str) -> Dates:
    """With no `since`, from today. With no `until`, one day."""
    today, zone = local(table, table.now).date(), table.state.options.zone
    first = read_date(since, today, today) if since.strip() else today
    last = read_date(until, today, first) if until.strip() else first
    if last < today:
        raise UserError(Phrase("That date has passed. You can pardon a card instead."))
    if last < first:
        raise UserError(Phrase("That absence would end before it begins. Check the dates."))
    if last - max(first, today) > LONGEST_ABSENCE or last.year > today.year + 1:
        raise UserError(Phrase("That is more than three months, or too far away. Check the dates."))
    return Dates(datetime.combine(max(first, today), time(), zone), datetime.combine(last, time(), zone))


def for_the_turn(table: Table, holder: Holder) -> Report:
    require_playing(table)
    if not has_turns(table):
        raise UserError(Phrase("Say until when {player} is away. Those scenes will wait.", player=holder.name))
    turn = table.overview.turn or open_timer(table).turn
    for timer in table.state.timers.values():
        if not timer.tentative:
            _note(table, holder, (table.now, timer.due), timer.name)
    table.tell(Excused(holder.seat, None, has_cards=True))
    return done("{player} is excused for {turn}: no card and no reminder.", player=holder.name, turn=turn_title(turn))


def for_dates(table: Table, holder: Holder, dates: Dates) -> Report:
    _add(table, holder, dates)
    table.tell(Excused(holder.seat, (dates.first, dates.last), has_turns(table)))
    _move_deadlines(table)
    if not has_turns(table):
        return done("{player} is away {dates}. Those scenes will wait.", player=holder.name, dates=dates.title)
    return done("{player} is excused {dates}: no card and no reminder.", player=holder.name, dates=dates.title)


def skip(table: Table, dates: Dates | None) -> Report:
    if dates is None:
        raise UserError(Phrase("Name a player to excuse, or the dates that the whole table skips."))
    _add(table, None, dates)
    table.tell(DatesSkipped(dates.first, dates.last))
    _move_deadlines(table)
    return done("Nothing closes {dates}. The table will be told.", dates=dates.title)


def cancel(table: Table, holder: Holder | None, dates: Dates | None) -> Report:
    """Those that touch `dates`, or all that are not over."""
    seat = holder.seat if holder else None
    found = [
        each
        for each in absences_of(table)
        if each.seat == seat and (each.timer in table.state.timers if each.timer else table.now < each.ends_at)
        if dates is None or _overlaps(each, dates)
    ]
    if not found:
        raise UserError(Phrase("There is no such absence to cancel."))
    for each in found:
        table.session.delete(each)
    if holder:
        table.tell(ExcuseCancelled(holder.seat))
        return done("{player} is no longer excused, and will be told.", player=holder.name)
    table.tell(*(DatesSkipped(each.begins_at, local(table, each.ends_at) - DAY, cancelled=True) for each in found))
    return done("Those dates are no longer skipped. A deadline that has already moved stays where it is.")


def _add(table: Table, holder: Holder | None, dates: Dates) -> None:
    """Only the days that are new, so that no deadline steps over one twice."""
    seat, (begins_at, ends_at) = holder.seat if holder else None, dates.span
    gaps = []
    for each in absences_of(table):
        if each.seat == seat and not each.timer and _overlaps(each, dates):
            gaps.append((begins_at, each.begins_at))
            begins_at = each.ends_at
    gaps = [(start, end) for start, end in (*gaps, (begins_at, ends_at)) if start < end]
    if not gaps:
        raise UserError(Phrase("Those dates are already noted."))
    for gap in gaps:
        _note(table, holder, gap)


def _note(table: Table, holder: Holder | None, span: tuple[datetime, datetime], timer: str | None = None) -> None:
    if holder and table.game.stage == "playing" and holder.seat not in table.overview.alive:
        raise UserError(Phrase("{player} is out of the game.", player=holder.name))
    seat = holder.seat if holder else None
    table.session.add(Absence(game_id=table.game.id, seat=seat, timer=timer, begins_at=span[0], ends_at=span[1]))
    table.session.flush()


def _overlaps(absence: Absence, dates: Dates) -> bool:
    return absence.begins_at < dates.span[1] and dates.span[0] < absence.ends_at


def _move_deadlines(table: Table) -> None:
    if not table.game.paused_at:
        step_over_absences(table)
