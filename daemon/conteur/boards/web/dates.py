"""Dates as boards show them, in English, French and Spanish."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from conteur.boards.board import BoardError
from conteur.boards.web.date_words import DAYS_BACK, UNITS, months, plain, weekdays
from conteur.phrases import Phrase

_SECOND = timedelta(seconds=1)
_MINUTE = timedelta(minutes=1)
_DAY = timedelta(days=1)
_BUILDING = timedelta(seconds=3)
"""How long before it was served a page may have been written."""
_DRIFT = timedelta(minutes=5)
_ZONE_STEP = timedelta(minutes=15)

_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)")
_TIME = re.compile(r"(?<![\d:])(\d{1,2})(?::| ?h ?)(\d\d)(?::(\d\d))?(?!\d)(?: ?([ap])\.? ?m\b\.?)?")
_NUMERIC = re.compile(r"(?<!\d)(\d{4}|\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d{1,2})(?!\d)")
_NEAR_DAY = re.compile(rf"\b({'|'.join(DAYS_BACK)})\b")
_AGO = re.compile(r"\b(?:ago|il y a|hace)\b")
_AMOUNT = re.compile(
    rf"\b(less than |moins d[e'] ?|menos de )?(\d{{1,4}} ?|(?:an?|one|un[ea]?) )({'|'.join(UNITS)})s?\b"
)
_JUST_NOW = re.compile(r"\b(?:just now|a l'instant|ahora mismo|moments?|momentos?|instantes?|seconde?s|segundos)\b")
_DAY_FIRST = re.compile(r"(?<!\d)(?P<day>\d{1,2})(?:st|nd|rd|th|er|o)?[ ./-]*(?:de |of )?(?P<month>[a-z]{3,})")
_MONTH_FIRST = re.compile(r"\b(?P<month>[a-z]{3,})[ ./-]*(?P<day>\d{1,2})(?:st|nd|rd|th)?\b")
_YEAR = re.compile(r"[ .,/-]*(?:del? )?'?(\d{4}|\d\d)\b")


class UnreadableDate(BoardError):
    """The text holds no date, or one that could be read in two ways."""


def read_date(
    text: str, now: datetime, zone: tzinfo, language: str | None = None, date_format: str | None = None
) -> tuple[datetime, timedelta]:
    """The earliest moment that the text can mean, in UTC, and how much later it can be: 59 seconds for "20:02".

    `now` is when the page was served. `date_format` tells the order of a date in figures, and may be written as
    `%d/%m/%Y`, `d/m/Y` or `DD/MM/YYYY`. Words around the date are ignored, but names and subjects must be left out.
    """
    try:
        if stamped := _ISO.search(text):
            leeway = timedelta(0) if stamped[1] else _MINUTE - _SECOND
            return datetime.fromisoformat(stamped[0]).astimezone(UTC), leeway
        words = plain(text)
        if not _TIME.search(words) and (elapsed := _elapsed(words)):
            least, most = elapsed
            return now.astimezone(UTC) - most, most - least
        shown, precision = _wall_time(words, now.astimezone(zone).replace(tzinfo=None), language, date_format)
        first, second = sorted(shown.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    except (ValueError, OverflowError):
        raise UnreadableDate(Phrase("The date “{text}” can't be read.", text=" ".join(text.split())[:60])) from None
    # When the clocks go back an hour occurs twice, unless its second turn is still to come.
    return first, precision - _SECOND + (second - first if second <= now else timedelta(0))


def zone_of_clock(
    text: str, now: datetime, language: str | None = None, date_format: str | None = None
) -> timezone | None:
    """The offset at which a page's own clock ("Current time: …") shows `now`, or None if there is no such offset.

    It holds for today: a date from before the clocks last changed may be an hour out.
    """
    utc = now.astimezone(UTC).replace(tzinfo=None)
    words = plain(text)
    if _NEAR_DAY.search(words):
        return None
    # Only one order of day and month can come within hours of the true time.
    for order in (date_format, "dmy", "mdy"):
        with suppress(ValueError, OverflowError, UnreadableDate):
            shown, precision = _wall_time(words, utc, language, order)
            offset = round((shown - utc) / _ZONE_STEP) * _ZONE_STEP
            if precision <= _MINUTE and abs(offset) <= timedelta(hours=14) and abs(shown - utc - offset) <= _DRIFT:
                return timezone(offset)
    return None


def _elapsed(words: str) -> tuple[timedelta, timedelta] | None:
    """At least and at most how long ago. Boards round down: "8 hours ago" lasts until the ninth is full."""
    amounts = _AMOUNT.findall(words) if _AGO.search(words) else []
    if not amounts:
        return (timedelta(0), _MINUTE) if _JUST_NOW.search(words) else None
    total = sum((UNITS[unit] * (int(n) if n[0].isdigit() else 1) for _, n, unit in amounts), timedelta(0))
    if amounts[0][0]:
        return timedelta(0), total
    return total, total + min(UNITS[unit] for _, _, unit in amounts)


def _wall_time(words: str, now: datetime, language: str | None, date_format: str | None) -> tuple[datetime, timedelta]:
    clock = _TIME.search(words)
    hour, precision = time(), _DAY
    if clock:
        hours = int(clock[1])
        if clock[4] and hours <= 12:
            hours = hours % 12 + (12 if clock[4] == "p" else 0)
        hour, precision = time(hours, int(clock[2]), int(clock[3] or 0)), _SECOND if clock[3] else _MINUTE
        words = f"{words[: clock.start()]} {words[clock.end() :]}"
    if figures := _NUMERIC.search(words):
        day = _in_figures(figures, date_format)
    elif near := _NEAR_DAY.search(words):
        day = _near_day(DAYS_BACK[near[1]], hour, now)
    else:
        day = _in_words(words, now.date(), language)
    return datetime.combine(day, hour), precision


def _near_day(days_back: int, hour: time, now: datetime) -> date:
    """Midnight may have passed between the writing of the page and `now`."""
    since_midnight = now - datetime.combine(now.date(), time())
    if days_back == 0 and since_midnight < _DRIFT and datetime.combine(now.date(), hour) > now + _DRIFT:
        days_back = 1
    elif days_back and timedelta(0) < since_midnight < _BUILDING:
        raise UnreadableDate("The page was written at midnight, so its “yesterday” may be either of two days.")
    return now.date() - days_back * _DAY


def _in_figures(figures: re.Match[str], date_format: str | None) -> date:
    numbers = [int(figures[group]) for group in (1, 3, 4)]
    order = "ymd" if len(figures[1]) == 4 else _order_of(date_format)
    if order is None:
        if numbers[0] != numbers[1] and max(numbers[:2]) <= 12:
            raise UnreadableDate(
                Phrase(
                    "In “{text}”, day and month could be swapped. Set the board's date_format to %d/%m/%Y or %m/%d/%Y.",
                    text=figures[0],
                )
            )
        order = "dmy" if numbers[0] > 12 else "mdy"
    parts = dict(zip(order, numbers, strict=True))
    return date(_full_year(parts["y"]), parts["m"], parts["d"])


def _order_of(date_format: str | None) -> str | None:
    written = date_format or ""
    letters = re.findall(r"%-?([demyY])" if "%" in written else "[djmnyDMY]", re.sub(r"\bD\b|[Hh]+:\w+", "", written))
    order = "".join(dict.fromkeys("".join(letters).lower().translate(str.maketrans("ejn", "ddm"))))
    return order if len(order) == 3 else None


def _in_words(words: str, today: date, language: str | None) -> date:
    # "Mar" is Tuesday too. In "Mar 19 Abr" the month follows the day; in "Mar Abr 19" it is the word next to it.
    for pattern in (_DAY_FIRST, _MONTH_FIRST):
        for found in pattern.finditer(words):
            if (month := months(language).get(found["month"])) is None:
                continue
            if year := _YEAR.match(words, found.end()):
                return date(_full_year(int(year[1])), month, int(found["day"]))
            return _latest(month, int(found["day"]), _weekday(words[: found.start()], language), today)
    weekday = _weekday(words, language)
    if weekday is None or re.search(r"\d", words):
        raise ValueError
    return today - ((today.weekday() - weekday - 1) % 7 + 1) * _DAY


def _weekday(words: str, language: str | None) -> int | None:
    last = [word for word in re.findall("[a-z]+", words) if word in weekdays(language)][-1:]
    return weekdays(language)[last[0]] if last else None


def _latest(month: int, day: int, weekday: int | None, today: date) -> date:
    """The last time that this day came, on this day of the week if one is given."""
    for year in range(today.year + 1, today.year - 29, -1):
        with suppress(ValueError):
            candidate = date(year, month, day)
            if candidate <= today + _DAY and weekday in (None, candidate.weekday()):
                return candidate
    raise ValueError


def _full_year(year: int) -> int:
    return year if year > 99 else year + (1900 if year > 89 else 2000)
