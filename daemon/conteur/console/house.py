"""A rule set's house options, as the fields of a form."""

from dataclasses import dataclass
from datetime import time, timedelta
from functools import cache
from typing import Any, Literal, get_args, get_origin
from zoneinfo import available_timezones

from pydantic import ValidationError
from werkzeug.datastructures import MultiDict

from conteur.console.house_words import CLASHES, EXPLAINED, UNUSED, VALUES
from conteur.console.wording import LANGUAGE_NAMES
from conteur.errors import UserError
from conteur.game.options import Options
from conteur.phrases import Phrase, verbatim
from conteur.rules import find_rules
from conteur.service.languages import languages_of

PREFIX = "option-"
REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific", "UTC")


@dataclass(frozen=True)
class HouseRule:
    key: str
    label: Phrase
    explanation: Phrase | None
    value: str | list[str]
    """A list where several choices can be made."""
    choices: dict[str, Phrase]

    @property
    def is_prose(self) -> bool:
        return self.key == "setting"

    @property
    def field(self) -> str:
        return PREFIX + self.key


def house_rules(rules: str, options: Options) -> list[HouseRule]:
    """An option of an outside rule set goes by its key, and by its field's description."""
    found = []
    for key, field in type(options).model_fields.items():
        if key not in UNUSED.get(rules, ()):
            own = (verbatim(key), verbatim(field.description) if field.description else None)
            label, explanation = EXPLAINED.get(key, own)
            values = sorted({*_zones(), options.timezone}) if key == "timezone" else _values(field.annotation)
            choices = {each: VALUES.get(f"{key}={each}") or VALUES.get(each) or verbatim(each) for each in values}
            value = _written(getattr(options, key))
            if key == "language":
                choices = {each: verbatim(LANGUAGE_NAMES[each]) for each in languages_of(rules)}
                value = value or find_rules(rules).language
            found.append(HouseRule(key, label, explanation, value, choices))
    return found


def read_options(rules: str, usual: Options, form: "MultiDict[str, str]") -> dict[str, Any]:
    """Those that she changed. An empty field switches its option off, or else leaves it as usual."""
    model, fields, changed = find_rules(rules).options_type, house_rules(rules, usual), dict[str, Any]()
    for rule in fields:
        written = form.getlist(rule.field) if isinstance(rule.value, list) else form.get(rule.field, "").strip()
        may_be_empty = isinstance(written, list) or model.model_fields[rule.key].default is None
        if written != rule.value and (written or may_be_empty):
            changed[rule.key] = None if written == "" else written
    try:
        model.model_validate(usual.model_dump(mode="json") | changed)
    except ValidationError as error:
        problem = error.errors()[0]
        for rule in fields:
            if problem["loc"][:1] == (rule.key,):
                advice = rule.explanation or problem["msg"]
                raise UserError(
                    Phrase("“{option}” can't be read. {advice}", option=rule.label, advice=advice)
                ) from None
        raise UserError(CLASHES.get(rules, problem["msg"])) from None
    return changed


def _values(annotation: Any) -> list[str]:
    if annotation is bool:
        return ["true", "false"]
    if get_origin(annotation) is tuple:
        return _values(get_args(annotation)[0])
    return list(map(str, get_args(annotation))) if get_origin(annotation) is Literal else []


def _written(value: object) -> str | list[str]:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            minutes, seconds = divmod(int(value.total_seconds()), 60)
            parts = zip((*divmod(minutes, 60), seconds), "hms", strict=True)
            return "".join(f"{amount}{unit}" for amount, unit in parts if amount) or "0m"
        case tuple():
            return list(map(str, value))
    return str(value)


@cache
def _zones() -> list[str]:
    return [zone for zone in available_timezones() if zone.partition("/")[0] in REGIONS]
