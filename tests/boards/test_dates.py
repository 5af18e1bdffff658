from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from babel.dates import get_day_names, get_month_names

from conteur.boards.web.date_words import LANGUAGES, months, plain, weekdays
from conteur.boards.web.dates import UnreadableDate, read_date, zone_of_clock

PARIS = ZoneInfo("Europe/Paris")


def paris(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS).astimezone(UTC)


NOW = paris("2024-06-20 15:30")


@pytest.mark.parametrize(
    ("text", "earliest", "seconds"),
    [
        ("Aujourd'hui à 10:18", "2024-06-20 10:18", 59),
        ("Hier à 20h02", "2024-06-19 20:02", 59),
        ("Ayer a las 12:05 a. m.", "2024-06-19 00:05", 59),
        ("Today at 12:01:07 PM", "2024-06-20 12:01:07", 0),
        ("Ven 19 Fév 2021 - 19:36", "2021-02-19 19:36", 59),
        ("Ven 17 Juin - 3:46", "2022-06-17 03:46", 59),
        ("31 Déc - 23:00", "2023-12-31 23:00", 59),
        ("Miér 8 Mayo - 17:58", "2024-05-08 17:58", 59),
        ("Mar 19 Mar - 3:33", "2024-03-19 03:33", 59),
        ("Mar 16 Abr 2024, 9:38 pm", "2024-04-16 21:38", 59),
        ("Mar Abr 16, 2024 12:42 am", "2024-04-16 00:42", 59),
        ("3 de Agosto de 2023, 10:00", "2023-08-03 10:00", 59),
        ("on: March 3rd, 2024, 01:02:03 PM", "2024-03-03 13:02:03", 0),
        ("le 1er juil. 2023", "2023-07-01 00:00", 86399),
        ("Monday at 9:00 AM", "2024-06-17 09:00", 59),
        ("12-22-2023, 11:17 PM", "2023-12-22 23:17", 59),
        ("22.12.23 11:17", "2023-12-22 11:17", 59),
        ("2024-03-04 11:17", "2024-03-04 11:17", 59),
        ("2024-03-04T11:17:05+0000", "2024-03-04 12:17:05", 0),
        ("Hace 8 horas", "2024-06-20 06:30", 3600),
        ("il y a 5 minutes", "2024-06-20 15:24", 60),
        ("an hour ago", "2024-06-20 13:30", 3600),
        ("1 hour, 5 minutes ago", "2024-06-20 14:24", 60),
        ("Il y a moins d'une minute", "2024-06-20 15:29", 60),
        ("A moment ago", "2024-06-20 15:29", 60),
    ],
)
def test_a_date_gives_the_span_that_it_can_mean(text, earliest, seconds):
    assert read_date(text, NOW, PARIS) == (paris(earliest), timedelta(seconds=seconds))


@pytest.mark.parametrize("text", ["", "10:18", "31 Fév 2024 10:00", "Hier à 25:00", "Lun 3 Jui 2024", "99/99/9999"])
def test_what_is_no_date_is_an_error(text):
    with pytest.raises(UnreadableDate):
        read_date(text, NOW, PARIS)


def test_day_and_month_are_never_guessed():
    with pytest.raises(UnreadableDate, match="date_format"):
        read_date("03/04/2024 10:00", NOW, PARIS, "fr")
    for written, month in {"%d/%m/%Y %H:%M": 4, "m-d-Y, h:i A": 3, "HH:mm DD/MM/YYYY": 4, "D n/j/y": 3}.items():
        assert read_date("03/04/2024 10:00", NOW, PARIS, date_format=written)[0].month == month


def test_midnight_passes_while_the_page_is_on_its_way():
    now = paris("2024-06-21 00:00:01")
    assert read_date("Hoy a las 23:59", now, PARIS)[0] == paris("2024-06-20 23:59")
    with pytest.raises(UnreadableDate, match="midnight"):
        read_date("Ayer a las 23:59", now, PARIS)


def test_the_hour_that_occurs_twice_may_be_either():
    first = datetime(2024, 10, 27, 0, 30, tzinfo=UTC)
    assert read_date("Today, 02:30", first + timedelta(minutes=9), PARIS) == (first, timedelta(seconds=59))
    assert read_date("Today, 02:30", first + timedelta(hours=5), PARIS) == (first, timedelta(seconds=3659))


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("La date/heure actuelle est Jeu 2 Mai - 1:29", 2),
        ("Fecha y hora actual: Miér Mayo 01, 2024 5:30 pm", -6),
        ("Current time: 05-02-2024, 05:00 AM", 5.5),
        ("Current time: 05-09-2024, 05:00 AM", None),
        ("Welcome", None),
    ],
)
def test_the_clock_on_a_page_gives_its_offset(text, hours):
    zone = zone_of_clock(text, datetime(2024, 5, 1, 23, 30, 1, tzinfo=UTC))
    assert (zone and zone.utcoffset(None) / timedelta(hours=1)) == hours


@pytest.mark.parametrize("language", LANGUAGES)
def test_months_and_days_are_named_as_in_babel(language):
    for ours, theirs in ((months, get_month_names), (weekdays, get_day_names)):
        for number, name in theirs("wide", locale=language).items():
            assert ours(language)[plain(name)] == number
