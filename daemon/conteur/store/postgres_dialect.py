"""Makes PostgreSQL keep the promises that SQLite keeps unasked: 64-bit integers, and rows in order of their keys."""

import json
from typing import Any, ClassVar

from sqlalchemy import BigInteger, Column, Integer, Select
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.base import PGTypeCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGCompiler_psycopg, PGDialect_psycopg

from conteur.store.portable import storable

DRIVER = "postgresql+conteur"


class _Types(PGTypeCompiler):
    def visit_integer(self, type_: Any, **keywords: Any) -> str:
        return "BIGINT"


class _Statements(PGCompiler_psycopg):
    def render_bind_cast(self, type_: Any, dbapi_type: Any, sqltext: str) -> Any:
        """In a query the driver picks an integer's size by its value: some functions take no BIGINT."""
        if isinstance(dbapi_type, Integer) and isinstance(self.statement, Select):
            return sqltext
        return super().render_bind_cast(type_, dbapi_type, sqltext)  # type: ignore[no-untyped-call]

    def visit_select(self, select_stmt: Select[Any], *arguments: Any, **keywords: Any) -> Any:
        """A row that is updated moves, so with no last word on the order two runs of a game could differ."""
        columns = list(select_stmt.selected_columns)
        is_grouped = select_stmt._distinct or select_stmt._group_by_clauses
        if not self.stack and not is_grouped and columns and all(isinstance(each, Column) for each in columns):
            select_stmt = select_stmt.order_by(*columns[0].table.primary_key)
        return super().visit_select(select_stmt, *arguments, **keywords)  # type: ignore[no-untyped-call]


class Dialect(PGDialect_psycopg):
    supports_statement_cache = True
    statement_compiler = _Statements
    type_compiler_cls = _Types
    colspecs: ClassVar = {**PGDialect_psycopg.colspecs, Integer: PGDialect_psycopg.colspecs[BigInteger]}  # type: ignore[misc]


registry.register(DRIVER.replace("+", "."), __name__, Dialect.__name__)


def to_json(value: object) -> str:
    """The server would take a NUL or half a surrogate pair, and then fail at every query that looks inside."""
    written = json.dumps(value)
    return json.dumps(_storable(value)) if "\\u0000" in written or "\\ud" in written else written


def _storable(value: object) -> object:
    if isinstance(value, dict):
        return {_storable(key): _storable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(each) for each in value]
    return storable(value) if isinstance(value, str) else value
