"""The words that boards write dates with, in lower case and without accents."""

import unicodedata
from datetime import timedelta
from functools import cache

LANGUAGES = ("en", "fr", "es")

# Babel has these too, but to load its three locales takes as long as to read a page.
_MONTHS = {
    "en": "january february march april may june july august september october november december",
    "fr": "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
}
_WEEKDAYS = {
    "en": "monday tuesday wednesday thursday friday saturday sunday",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "es": "lunes martes miercoles jueves viernes sabado domingo",
}

DAYS_BACK = {
    "today": 0,
    "aujourd'hui": 0,
    "hoy": 0,
    "yesterday": 1,
    "hier": 1,
    "ayer": 1,
    "avant-hier": 2,
    "anteayer": 2,
}
UNITS = {
    word: length
    for words, length in {
        "s sec second seconde seg segundo": timedelta(seconds=1),
        "min mn minute minuto": timedelta(minutes=1),
        "h hr hour heure hora": timedelta(hours=1),
        "d j day jour dia": timedelta(days=1),
        "week semaine semana": timedelta(weeks=1),
        "month mois mes mese": timedelta(days=30),
        "year an annee ano": timedelta(days=365),
    }.items()
    for word in words.split()
}


def plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


@cache
def months(language: str | None) -> dict[str, int]:
    """January is 1."""
    return _shortened([_MONTHS[each] for each in _with_ours(language)], first=1) | {"set": 9}


@cache
def weekdays(language: str | None) -> dict[str, int]:
    """Monday is 0."""
    return _shortened([_WEEKDAYS[each] for each in _with_ours(language)], first=0)


def _with_ours(language: str | None) -> list[str]:
    # A translated board often leaves its dates in English, so every language is always understood.
    return sorted(LANGUAGES, key=lambda each: each == (language or "")[:2].lower())


def _shortened(calendars: list[str], first: int) -> dict[str, int]:
    """Boards cut names where they like ("Fév", "Juil", "Miér"), so any start that fits one name alone will do."""
    words: dict[str, int] = {}
    for calendar in calendars:
        names = {name: number for number, name in enumerate(calendar.split(), first)}
        for name, number in names.items():
            starts = (name[:length] for length in range(3, len(name) + 1))
            words |= {start: number for start in starts if sum(other.startswith(start) for other in names) == 1}
    return words
