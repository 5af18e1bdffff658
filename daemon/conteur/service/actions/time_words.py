"""The words of times and dates, without their accents."""

from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")


def _each(meanings: dict[str, T]) -> dict[str, T]:
    return {word: meaning for words, meaning in meanings.items() for word in words.split()}


def _numbered(lines: list[str], first: int) -> dict[str, int]:
    return _each({words: number for number, words in enumerate(lines, first)})


NUMBERS = _each(
    {"deux dos two": 2, "trois tres three": 3, "quatre cuatro four": 4, "cinq cinco five": 5, "six seis": 6}
    | {"dix diez ten": 10, "douze doce twelve": 12, "quinze quince fifteen": 15, "trente treinta thirty": 30}
)
UNITS = _each(
    {
        "s": timedelta(seconds=1),
        "m mn min mins minute minutes minuto minutos": timedelta(minutes=1),
        "h hs hr hrs hour hours heure heures hora horas": timedelta(hours=1),
        "d j day days jour jours dia dias": timedelta(days=1),
        "w week weeks semaine semaines semana semanas": timedelta(weeks=1),
    }
)
DAYS_AHEAD = _numbered(["today hoy", "tomorrow demain manana", "overmorrow"], 0)
NAMED_HOURS = _each({"noon midi mediodia": timedelta(hours=12), "midnight minuit medianoche": timedelta(hours=24)})
WEEKDAYS = _numbered(
    [
        "monday lundi lunes mon lun",
        "tuesday mardi martes tue mar",
        "wednesday mercredi miercoles wed mer mie",
        "thursday jeudi jueves thu jeu jue",
        "friday vendredi viernes fri ven vie",
        "saturday samedi sabado sat sam sab",
        "sunday dimanche domingo sun dim dom",
    ],
    0,
)
MONTHS = _numbered(
    [
        "january janvier enero jan janv ene",
        "february fevrier febrero feb fev fevr",
        "march mars marzo mar",
        "april avril abril apr avr abr",
        "may mai mayo",
        "june juin junio jun",
        "july juillet julio jul juil",
        "august aout agosto aug ago",
        "september septembre septiembre sep sept",
        "october octobre octubre oct",
        "november novembre noviembre nov",
        "december decembre diciembre dec dic",
    ],
    1,
)
LATER_IN_THE_DAY = r"\b(?:pm|soir|apres midi|tarde|noche|evening|afternoon|night|tonight)\b"
EARLY_IN_THE_DAY = r"\b(?:am|matin|morning|la manana|madrugada)\b"
FILLERS = _each({"a al at au ce de del du el este hasta in jusqu l la las le of on por the until vers": None})
