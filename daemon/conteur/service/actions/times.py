"""Times and dates as people type them on a phone, in French, Spanish or English. The day comes before the month."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from difflib import get_close_matches

from conteur.errors import UserError
from conteur.game.timers import DAY
from conteur.phrases import Phrase
from conteur.service.actions.time_words import (
    DAYS_AHEAD,
    EARLY_IN_THE_DAY,
    FILLERS,
    LATER_IN_THE_DAY,
    MONTHS,
    NAMED_HOURS,
    NUMBERS,
    UNITS,
    WEEKDAYS,
)

LONGEST_TEXT = 80
_LENGTH = re.compile(r"(?P<sign>\+|dans |dentro de |en |in ) ?(?P<length>.+)")
_ISO = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)(?:t|\b)")
_NUMERIC = re.compile(r"(?<![\d:])(\d\d?)[/-](\d\d?)(?:[/-](\d{4}|\d\d))?(?![\d:])")
_HOUR = re.compile(r"(?<!\d)(\d\d?) ?(?:(?:heures?|horas?|hs?|[:.])(?: ?(\d\d)(?::\d\d)?(?!\d))?(?![a-z])|(?=[ap]m\b))")
_BARE_HOUR = re.compile(r"\b(?:a las|a la|a|at|vers) (\d\d?)()(?![\d:.h]| h)")


def read_time(written: str, now: datetime, counted_from: datetime) -> datetime:
    """Both moments are on the table's clock."""
    text = _folded(written)
    with suppress(ValueError, OverflowError):
        if match := _LENGTH.fullmatch(text):
            start = now.replace(second=0, microsecond=0)
            return _after(max(start, counted_from) if match["sign"] == "+" else start, _length(match["length"]))
        return _moment(text, now, counted_from.time().replace(second=0, microsecond=0))
    forms = Phrase(
        'Write the time as "+6h", "22:00", "tomorrow 20:00" or "31/01 22:00". Hours are those of {zone}.',
        zone=now.tzinfo,
    )
    raise _unreadable(text, forms, may_be_a_length=True)


def read_date(written: str, today: date, earliest: date) -> date:
    """A weekday, or a day with no month, is the first from `earliest` on."""
    text = _folded(written)
    with suppress(ValueError, OverflowError):
        if match := _LENGTH.fullmatch(text):
            return today + _length(match["length"])
        days, _ = _split(text)
        if days:
            return _day(days, today, earliest)
    raise _unreadable(text, Phrase('Write the date as "tomorrow", "Friday", "31/01" or "+3 days".'))


def day_title(day: date) -> Phrase:
    return Phrase("{day}/{month}/{year}", day=f"{day.day:02}", month=f"{day.month:02}", year=day.year)


def _folded(written: str) -> str:
    letters = unicodedata.normalize("NFKD", written[:LONGEST_TEXT].casefold())
    text = "".join(each for each in letters if not unicodedata.combining(each) and unicodedata.category(each) != "Cf")
    text = re.sub(r"(?<=[a-z])[-'’.](?=[a-z ])|,", " ", text)
    return re.sub(r"\b([ap]) m\b", r"\1m", " ".join(text.split()).rstrip(".!"))


def _length(text: str) -> timedelta:
    text = re.sub(r"\b(media hora|(une )?demi heure|half an hour)\b", "30 min", text.replace(" more ", " "))
    text = " ".join(str(NUMBERS.get(word, word)) for word in text.split())
    text = re.sub(r"(?<=\d)( ?h ?\d\d)$", r"\1 min", re.sub(r"\b(une?|una|an?|one)\b", "1", text))
    text = re.sub(r"\b(et|y|and)\b", "", text)
    part = r" *(\d{1,6}) ?([a-z]+)"
    parts = re.findall(part, text)
    if not re.fullmatch(f"(?:{part})+", text) or any(unit not in UNITS for _, unit in parts):
        raise ValueError
    return sum((int(amount) * UNITS[unit] for amount, unit in parts), timedelta())


def _after(start: datetime, length: timedelta) -> datetime:
    """Whole days are counted on the wall clock, so that 22:00 stays 22:00."""
    return (start + length.days * DAY).astimezone(UTC) + length % DAY


def _moment(text: str, now: datetime, usual_hour: time) -> datetime:
    days, hour = _split(text, bare_number_is_hour=True)
    if not days and hour is None:
        raise ValueError
    since_midnight = timedelta(hours=usual_hour.hour, minutes=usual_hour.minute) if hour is None else hour

    def on(earliest: date) -> datetime:
        return datetime.combine(_day(days, now.date(), earliest), time(), now.tzinfo) + since_midnight

    return on(now.date()) if on(now.date()) > now else on(now.date() + DAY)


def _split(text: str, bare_number_is_hour: bool = False) -> tuple[list[str], timedelta | None]:
    """The words that name a day, and the time since its midnight."""
    text = re.sub(r"(?<=[:.]\d\d) ?h\b", "", text)
    text = _ISO.sub(r"\3/\2/\1 ", text)
    dates = [match[0].replace("-", "/") for match in _NUMERIC.finditer(text)]
    text = _NUMERIC.sub(" ", text)
    match = _BARE_HOUR.search(text) or _HOUR.search(text)
    if match is None and bare_number_is_hour and not re.search(r"\b(le|el|the)\b", text):
        match = None if any(word in MONTHS for word in text.split()) else re.search(r"(?<!\S)(\d\d?)()$", text)
    if match:
        text = f"{text[: match.start()]} {text[match.end() :]}"
    is_late, is_early = re.search(LATER_IN_THE_DAY, text), re.search(EARLY_IN_THE_DAY, text)
    text = re.sub(r"\b(ce soir|esta noche|esta tarde|tonight|aujourd ?hui)\b", "today", text)
    text = re.sub(r"\b(apres demain|pasado manana|day after tomorrow)\b", "overmorrow", text)
    text = re.sub(rf"{LATER_IN_THE_DAY}|{EARLY_IN_THE_DAY}", " ", text)
    words = [word for word in text.split() if word not in FILLERS]
    hours = [NAMED_HOURS[word] for word in words if word in NAMED_HOURS]
    if match:
        hour, minute = int(match[1]), int(match[2] or 0)
        if hour > 23 or minute > 59:
            raise ValueError
        if is_late and hour <= 12:
            hour = _late_hour(hour, is_late[0])
        hours.append(timedelta(hours=0 if is_early and hour == 12 else hour, minutes=minute))
    if len(hours) > 1:
        raise ValueError
    return [*dates, *(word for word in words if word not in NAMED_HOURS)], next(iter(hours), None)


def _late_hour(hour: int, part_of_day: str) -> int:
    """At night, twelve and the small hours come after that day's evening."""
    if part_of_day in ("noche", "night", "tonight", "soir") and (hour == 12 or hour < 5):
        return 24 + hour % 12
    return hour % 12 + 12


def _day(words: list[str], today: date, earliest: date) -> date:
    named = [today + DAYS_AHEAD[word] * DAY for word in words if word in DAYS_AHEAD]
    has_number = any(re.fullmatch(r"\d\d?(er|st|nd|rd|th|o)?", word) for word in words)
    # "mar" is Tuesday or March.
    months = [word for word in words if word in MONTHS and (has_number or word not in WEEKDAYS)][-1:]
    rest = [word for word in words if word not in DAYS_AHEAD]
    if months:
        rest.remove(months[0])
    weekdays = {WEEKDAYS[word] for word in rest if word in WEEKDAYS}
    numbers = re.sub(r"(?<=\d)(er|st|nd|rd|th|o)\b", "", " ".join(word for word in rest if word not in WEEKDAYS))
    parts = [int(part) for part in numbers.replace("/", " ").split()]
    if months:
        if not parts:
            raise ValueError
        parts.insert(1, MONTHS[months[0]])
    if parts:
        named.append(_date(parts, earliest))
    day = named[0] if named else earliest + (min(weekdays, default=earliest.weekday()) - earliest.weekday()) % 7 * DAY
    if set(named) - {day} or weekdays - {day.weekday()}:
        raise UserError(Phrase("That names two different days. Check the weekday against the date."))
    return day


def _date(parts: list[int], earliest: date) -> date:
    if len(parts) == 3:
        return date(parts[2] + 2000 * (parts[2] < 100), parts[1], parts[0])
    # One that has just passed is a slip, not a date in a year's time.
    start = earliest - 60 * DAY * (len(parts) == 2)
    for day in (start + offset * DAY for offset in range(366)):
        if [day.day, day.month][: len(parts)] == parts:
            return day
    raise ValueError


def _unreadable(text: str, forms: Phrase, may_be_a_length: bool = False) -> UserError:
    known = [*DAYS_AHEAD, *WEEKDAYS, *MONTHS, *NAMED_HOURS, *UNITS]
    choices = [
        text.replace(word, near)
        for word in re.findall(r"[a-z]{4,}", text)
        if word not in known and word not in FILLERS
        for near in get_close_matches(word, known, n=2, cutoff=0.75)
    ]
    with suppress(ValueError, OverflowError):
        if may_be_a_length and _length(text):
            choices.append(f"+{text}")
    return UserError(Phrase("Did you mean: {choices}? {forms}", choices=choices, forms=forms) if choices else forms)
