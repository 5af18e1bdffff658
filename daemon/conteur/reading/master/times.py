"""Times and dates as people write them: "mañana a las 22", "vendredi 22h30", "+6h", "31/01"."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cache

from conteur.reading.master.grammar import Grammar, Words
from conteur.reading.words import fold, folded_words

_PIECE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{4})?|\d\d?[:.]\d\d|\d\d? ?h(?: ?\d\d)?(?![a-z0-9])|\d{1,4}|[a-z]+|[+-]"
)
_MINUTES = {"days": 24 * 60, "hours": 60, "minutes": 1}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "after_tomorrow": 2}


@dataclass
class _Said:
    days: list[date] = field(default_factory=list)
    weekdays: list[int] = field(default_factory=list)
    hours: list[tuple[int, int]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)


def read_time(slot: str, text: str, now: datetime, grammar: Grammar) -> str | None:
    """In the form that the actions take, or None unless every word of it is clear. `now` is in the game's zone."""
    try:
        pieces = _pieces(text, grammar)
        if slot in ("since", "until"):
            return _date(_take_apart(pieces, now.date()), now.date())
        if slot == "length" or (slot == "time" and _is_a_length(pieces, text)):
            return f"+{_minutes([piece for piece in pieces if piece != '+'])}m"
        if pieces[:1] == ["from_now"]:
            return f"{datetime.fromtimestamp(now.timestamp() + 60 * _minutes(pieces[1:]), now.tzinfo):%Y-%m-%d %H:%M}"
        return _moment(_take_apart(pieces, now.date()), now)
    except (ValueError, OverflowError):
        return None


def _pieces(text: str, grammar: Grammar) -> list[str]:
    """Numbers as they are, and words by their meaning."""
    typed, known = _PIECE.findall(fold(text)), _calendar() | grammar.times
    pieces, index = [], 0
    while index < len(typed):
        length = next((size for size in (4, 3, 2, 1) if tuple(typed[index : index + size]) in known), 0)
        if length:
            pieces.append(known[tuple(typed[index : index + length])])
        elif typed[index].isalpha():
            raise ValueError(typed[index])
        elif typed[index] != "-" or index == 0:
            pieces.append(typed[index])
        index += length or 1
    return [piece for piece in pieces if piece != "pads"]


@cache
def _calendar() -> dict[Words, str]:
    from babel.dates import get_day_names, get_month_names

    return {
        folded_words(name): f"{kind} {number}"
        for language in ("en", "fr", "es")
        for kind, names in (("weekday", get_day_names), ("month", get_month_names))
        for number, name in names("wide", locale=language).items()
    }


def _is_a_length(pieces: list[str], text: str) -> bool:
    """ "2 horas" is, but "à 22 heures" and "22h" are hours of the clock."""
    starts_with_it = bool(pieces) and (text[:1].isdigit() or pieces[0] == "one")
    return pieces[:1] == ["+"] or (starts_with_it and pieces[-1] in _MINUTES and ":" not in text)


def _minutes(pieces: list[str]) -> int:
    total, amount = 0, None
    for piece in pieces:
        if clock := re.fullmatch(r"(\d+) ?h ?(\d*)", piece):
            total += 60 * int(clock[1]) + int(clock[2] or 0)
        elif piece in _MINUTES and amount is not None:
            total, amount = total + amount * _MINUTES[piece], None
        elif amount is None:
            amount = 1 if piece == "one" else int(piece)
        else:
            raise ValueError(piece)
    if amount is not None or not total:
        raise ValueError(pieces)
    return total


def _take_apart(pieces: list[str], today: date) -> _Said:
    said = _Said()
    for piece in pieces:
        kind, _, number = piece.partition(" ")
        if piece in _DAYS_AHEAD:
            said.days.append(today + timedelta(_DAYS_AHEAD[piece]))
            said.marks |= {"pm"} if piece == "tonight" else set()
        elif kind == "weekday":
            said.weekdays.append(int(number))
        elif kind == "month" and said.numbers:
            said.days.append(_next_date(said.numbers.pop(), int(number), today))
        elif "/" in piece:
            day, month, *year = map(int, piece.split("/"))
            said.days.append(date(year[0], month, day) if year else _next_date(day, month, today))
        elif piece.count("-") == 2:
            said.days.append(date.fromisoformat(piece))
        elif clock := re.fullmatch(r"(\d+) ?[h:.] ?(\d*)", piece):
            said.hours.append((int(clock[1]), int(clock[2] or 0)))
        elif piece in ("noon", "midnight"):
            said.hours.append((12 if piece == "noon" else 24, 0))
        elif piece in ("am", "pm", "hours"):
            said.marks.add(piece)
        else:
            said.numbers.append(int(piece))
    return said


def _next_date(day: int, month: int, today: date) -> date:
    """One that has only just passed is not next year's."""
    found = date(today.year, month, day)
    return found if found > today - timedelta(60) else date(today.year + 1, month, day)


def _day(said: _Said, earliest: date) -> date | None:
    if len(said.days) > 1 or len(said.weekdays) > 1:
        raise ValueError(said)
    if said.days and said.weekdays not in ([], [said.days[0].weekday()]):
        raise ValueError(said)
    if said.weekdays and not said.days:
        return earliest + timedelta((said.weekdays[0] - earliest.weekday()) % 7)
    return said.days[0] if said.days else None


def _date(said: _Said, today: date) -> str | None:
    if len(said.numbers) == 1 and not said.days:
        ahead = (today + timedelta(days) for days in range(62))
        said.days, said.numbers = [day for day in ahead if day.day == said.numbers[0]][:1], []
        if not said.days:
            return None
    day = _day(said, today)
    return day.isoformat() if day and not said.hours and not said.numbers else None


def _moment(said: _Said, now: datetime) -> str:
    ((hour, minute),) = [*said.hours, *((number, 0) for number in said.numbers)]
    if "pm" in said.marks and hour <= 12:
        # Twelve at night is the midnight that ends the day, and 12 pm is noon: neither is worth a guess.
        hour = hour + 12 if hour < 12 else -1
    elif "am" in said.marks and hour >= 12:
        hour = -1
    ends_the_day = (hour, minute) == (24, 0)
    clock = time(0 if ends_the_day else hour, minute)
    day = _day(said, now.date() + timedelta(clock <= now.time() and not ends_the_day))
    return f"{day + timedelta(ends_the_day)} {clock:%H:%M}" if day else f"{clock:%H:%M}"
