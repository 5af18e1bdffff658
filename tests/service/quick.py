"""Spares the tests a cost that a daemon, with its one database, does not have."""

import pytest
from sqlalchemy import create_engine

with create_engine("sqlite://").connect() as _connection:
    _DIALECT, _COMPILED = _connection.dialect, {}


@pytest.fixture(autouse=True, scope="module")
def quick_databases():
    """SQLAlchemy keeps its compiled statements by dialect object, and each engine would make a new one."""

    def engine_with_shared_statements(*arguments, **settings):
        engine = create_engine(*arguments, **settings, execution_options={"compiled_cache": _COMPILED})
        engine.dialect = _DIALECT
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("conteur.store.sqlite.create_engine", engine_with_shared_statements)
        yield
