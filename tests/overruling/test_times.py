from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from conteur.errors import UserError
from conteur.phrases import translate
from conteur.service.actions.times import read_date, read_time

PARIS = ZoneInfo("Europe/Paris")
WEDNESDAY = datetime(2027, 1, 27, 18, 5, 30, tzinfo=PARIS)
DEADLINE = datetime(2027, 1, 27, 21, tzinfo=PARIS)
TIMES = {
    "27/01 22:00": ["22h", "22:00", "22 H", "22", "a las 22", "10pm", "10 p.m.", "ce soir 10h", "+1h", "２２：００"],
    "27/01 22:30": ["22h30", "22 h 30", "22.30", "à 22h30.", "22:30h", "+1h30", "+90 min", "+1 hora y 30 minutos"],
    "28/01 09:00": ["9h", "a las 9 de la mañana", "mañana a las 9 de la mañana", "demain matin 9h", "+12 heures"],
    "28/01 20:00": [
        "demain 20h",
        "Demain à 20\u00a0h",
        "tomorrow at 8pm",
        "20h demain",
        "demain 8h du soir",
        "jeu. 20h",
    ],
    "28/01 22:00": ["mañana a las 22:00", "manana 22h", "mañana a las 10 de la noche", "el 28 a las 22"],
    "28/01 21:00": ["demain", "+1 día", "+un jour"],
    "28/01 00:00": ["minuit", "hoy a medianoche", "a las 12 de la noche"],
    "28/01 12:00": ["demain midi", "tomorrow noon", "12pm"],
    "29/01 22:00": [
        "viernes 22:00",
        "vendredi à 22 heures",
        "après-demain 22h",
        "pasado mañana 22h",
        "Friday 29/01 22:00",
    ],
    "29/01 21:00": ["+2 jours", "+2d", "+ 48 horas"],
    "31/01 22:00": [
        "31/01 22:00",
        "31/1/27 22h",
        "2027-01-31T22:00",
        "2027-01-31 22:00:00",
        "le 31 janvier à 22h",
        "Jan 31st, 10pm",
    ],
    "01/02 22:00": ["1er février 22h", "el 1 de febrero a las 22:00", "01/02 22:00"],
    "03/02 10:00": ["mercredi 10h"],
    "02/02 10:00": ["mar 10h"],
    "02/03 10:00": ["2 mar 10h"],
    "27/01 20:05": ["dans 2 heures", "en 2 horas", "in 2 hours"],
    "26/01 22:00": ["26/01 22h"],
}


def test_times_as_people_type_them():
    read = {
        written: read_time(written, WEDNESDAY, DEADLINE).astimezone(PARIS).strftime("%d/%m %H:%M %Y")
        for forms in TIMES.values()
        for written in forms
    }
    assert read == {written: f"{meant} 2027" for meant, forms in TIMES.items() for written in forms}


def test_whole_days_keep_the_hour_when_the_clocks_change():
    saturday = datetime(2027, 3, 27, 22, tzinfo=PARIS)
    assert read_time("+2 jours", saturday, saturday).astimezone(PARIS).hour == 22


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("demian 20h", "dire\xa0: demain 20h"),
        ("+2 juors", "+2 jours"),
        ("48h", "+48h"),
        ("24h", "+24h"),
        ("jeudi 29/01 22h", "deux jours différents"),
        *(
            (text, "Écris l’heure")
            for text in ("", "25:00", "22h75", "31/02 22h", "22h 23h", "+", "+999999w", "\ud800")
        ),
    ],
)
def test_a_near_miss_gets_choices(written, hint):
    with pytest.raises(UserError) as error:
        read_time(written, WEDNESDAY, DEADLINE)
    assert hint in translate(error.value, "fr")


def test_dates_as_people_type_them():
    today = WEDNESDAY.date()
    forms = [
        "dimanche",
        "el domingo",
        "31/01",
        "2027-01-31",
        "+4 días",
        "jusqu’au 31",
        "31 de enero",
        "2027-01-31T10:00",
    ]
    assert {read_date(written, today, today) for written in forms} == {date(2027, 1, 31)}
    assert read_date("jeudi", today, date(2027, 1, 31)) == date(2027, 2, 4)
    with pytest.raises(UserError, match="domingo"):
        read_date("domigno", today, today)
