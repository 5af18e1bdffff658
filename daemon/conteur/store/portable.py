"""SQL that means the same on SQLite and on PostgreSQL."""

import re
from typing import Any

from sqlalchemy import JSON, ColumnElement, Dialect, Text, TypeDecorator, type_coerce
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import GenericFunction

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """PostgreSQL refuses a NUL, and both refuse half a surrogate pair. One such message must not stop a whole inbox."""
    return _UNSTORABLE.sub("\ufffd", text)


class AnyText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return storable(value) if isinstance(value, str) else value


class json_items(GenericFunction[Any]):
    """The items of a JSON array, as rows with a column `value`."""

    inherit_cache = True


@compiles(json_items)
def _json_items(element: json_items, compiler: SQLCompiler, **keywords: Any) -> str:
    name = "json_each" if compiler.dialect.name == "sqlite" else "json_array_elements"
    return f"{name}({compiler.process(element.clauses, **keywords)})"


def item_field(items: Any, name: str) -> ColumnElement[str]:
    found: ColumnElement[str] = type_coerce(items.c.value, JSON)[name].as_string()
    return found
