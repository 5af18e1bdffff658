"""Copies every row from one database to another of the same format, whichever engine each has."""

from typing import Any

from sqlalchemy import JSON, Connection, MetaData, Table, TableClause, Text, cast, column, func, select, table

from conteur.errors import UserError

BATCH = 500


def copy_rows(source: Connection, target: Connection) -> None:
    """Replaces all that `target` holds. One of the two is a file that holds our tables alone, and names them."""
    schema = MetaData()
    schema.reflect(source if source.dialect.name == "sqlite" else target)
    tables = schema.sorted_tables
    for each in reversed(tables):
        target.execute(each.delete())
    for each in tables:
        columns = [cast(one, Text).label(one.name) if isinstance(one.type, JSON) else one for one in each.columns]
        rows = select(*columns).order_by(*each.primary_key).execution_options(yield_per=BATCH)
        copied = 0
        for batch in source.execute(rows).mappings().partitions():
            target.execute(_with_json_as_text(each).insert(), [dict(row) for row in batch])
            copied += len(batch)
        if target.scalar(select(func.count()).select_from(each)) != copied:
            raise UserError(f"The copy of the table {each.name} is not whole.")
        if target.dialect.name == "postgresql":
            _move_sequence(target, each)


def _with_json_as_text(stored: Table) -> TableClause:
    """Decoding it would turn SQL's NULL into JSON's null."""
    columns: list[Any] = [column(one.name, None if isinstance(one.type, JSON) else one.type) for one in stored.columns]
    return table(stored.name, *columns)


def _move_sequence(target: Connection, stored: Table) -> None:
    """Never backwards: a sequence would stay there if the transaction were rolled back."""
    for key in stored.primary_key:
        sequence = target.scalar(select(func.pg_get_serial_sequence(stored.name, key.name)))
        if sequence and (highest := target.scalar(select(func.max(key)))):
            target.execute(select(func.setval(sequence, func.greatest(highest, func.nextval(sequence)))))
