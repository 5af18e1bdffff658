"""Writes docs/config.md from the models that check the config. A key's meaning is the docstring under its field."""

import ast
import inspect
import json
import re
from collections.abc import Iterator
from datetime import time, timedelta
from itertools import pairwise
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from conteur.boards.engines import ENGINES
from conteur.console.house_words import UNUSED
from conteur.game.options import ZoneName
from conteur.game.plain.state import PlainOptions
from conteur.rules import find_rules
from conteur.service.config import Config
from conteur.service.config.values import BoardUrl, EngineName, TokenUrl
from conteur.store.server import DatabaseServer

PAGE = Path(__file__).parents[1] / "docs" / "config.md"
SHIPPED_RULES = ("titanic", "loups-garous", "challenges")
OPENING = """\
<!-- Written by `make docs` from the config's models: change a field's docstring, not this page. -->

# Config reference

The config is a TOML file: the one that `--config` names, else `$CONTEUR_CONFIG`, `./conteur.toml`, then
`/etc/conteur/conteur.toml`. [`conteur init`](running/setup.md) writes one, and `conteur example-config` prints
[a commented one](../config/conteur.example.toml). An unknown key is an error, and no password goes in the file.
[Operations](operations.md#changing-the-config) says what a reload takes.

| Type | Is written |
|---|---|
| length | `"30s"`, `"10m"`, `"1h30m"`, `"2d"` |
| hour | `"22:00"` |
| time zone | `"Europe/Madrid"` |
| path | `"board.secret"`; a relative one starts from the config's folder |
"""
PLAIN_TYPES = {
    str: "text",
    int: "number",
    bool: "`true`, `false`",
    timedelta: "length",
    time: "hour",
    Path: "path",
    DatabaseServer: "URL",
}
BOUNDS = {"ge": "from {}", "le": "to {}", "max_length": "of up to {} characters"}


def reference() -> str:
    parts = [OPENING, "## Before any heading\n", *_section(Config, ""), "## House options\n"]
    parts.append(f"{meaning(Config, 'options')}\n`conteur new --option key=value` sets one for a single game.\n")
    for rules in SHIPPED_RULES:
        model = find_rules(rules).options_type
        parts += [f"### `[options.{rules}]`\n", f"For [{rules.title()}]({rules}.md).\n"]
        parts.append(_table(model, [key for key in model.model_fields if key not in UNUSED.get(rules, ())]))
    parts += ["### `[options.NAME]`\n", "For [a rule set of your own](rule-sets.md).\n"]
    return "\n".join([*parts, _table(PlainOptions, list(PlainOptions.model_fields))])


def meaning(model: type[BaseModel], key: str) -> str:
    """Read from the source, which pydantic could do too, but then at each start of the daemon."""
    for owner in model.__mro__[: model.__mro__.index(BaseModel)]:
        (definition,) = ast.parse(inspect.getsource(owner)).body
        for field, following in pairwise(definition.body):
            match field, following:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))) if name == key:
                    return " ".join(text.split())
    raise LookupError(f"{model.__name__}.{key} has no description. Write a docstring under that field.")


def _section(model: type[BaseModel], heading: str) -> Iterator[str]:
    inner = {key: found for key, field in model.model_fields.items() if (found := _model_in(field.annotation))}
    yield _table(model, [key for key in model.model_fields if key not in (*inner, "options")])
    for key, part in inner.items():
        is_named = get_origin(model.model_fields[key].annotation) is dict
        path = f"{heading}.{key}".lstrip(".") + (f".{'ROOM' if heading else 'NAME'}" if is_named else "")
        yield f"{'###' if heading else '##'} `[{path}]`\n"
        yield meaning(model, key) + "\n"
        yield from _section(part, path)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    candidates = (annotation, *get_args(annotation))
    return next((each for each in candidates if inspect.isclass(each) and issubclass(each, BaseModel)), None)


def _table(model: type[BaseModel], keys: list[str]) -> str:
    hints, fields = get_type_hints(model, include_extras=True), model.model_fields
    rows = [
        f"| `{key}` | {_type(hints[key])} | {_default(fields[key])} | {_with_code(meaning(model, key))} |\n"
        for key in sorted(keys, key=lambda key: not fields[key].is_required())
    ]
    return "| Key | Type | Default | Meaning |\n|---|---|---|---|\n" + "".join(rows)


def _with_code(text: str) -> str:
    return re.sub(r'"[^"]+"', r"`\g<0>`", text)


def _type(hint: Any) -> str:
    named = {ZoneName: "time zone", BoardUrl: "URL", TokenUrl: "URL", EngineName: ", ".join(map(_value, ENGINES))}
    origin, parts = get_origin(hint), get_args(hint)
    if hint in named:
        return named[hint]
    if origin is Annotated:
        return " ".join([_type(parts[0]), *_bounds(parts[1:])])
    if origin in (Union, UnionType):
        return " or ".join(_type(part) for part in parts if part is not NoneType)
    if origin is Literal:
        return ", ".join(map(_value, parts))
    if origin is tuple:
        return f"list of {_type(parts[0])}"
    if origin is dict:
        return f"table of {_type(parts[1])}"
    return PLAIN_TYPES[hint]


def _bounds(annotations: tuple[Any, ...]) -> list[str]:
    limits = [limit for each in annotations if isinstance(each, FieldInfo) for limit in each.metadata]
    return [text.format(getattr(each, name)) for each in limits for name, text in BOUNDS.items() if hasattr(each, name)]


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "**required**"
    default = field.get_default(call_default_factory=True)
    return "none" if default in (None, "", (), {}) else _value(default)


def _value(value: object) -> str:
    match value:
        case timedelta():
            minutes, seconds = divmod(int(value.total_seconds()), 60)
            parts = zip((*divmod(minutes, 60), seconds), "hms", strict=True)
            value = "".join(f"{amount}{unit}" for amount, unit in parts if amount) or "0s"
        case time():
            value = f"{value:%H:%M}"
    return f"`{json.dumps(value, default=str, ensure_ascii=False)}`"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
