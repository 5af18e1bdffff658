import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from conteur.errors import UserError
from conteur.store.database import Database
from conteur.store.tables import Base, Login, Mark, Source


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_the_migrations_build_the_tables_that_the_code_uses(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


@pytest.mark.parametrize(("fold", "hour"), [(0, 0), (1, 1)])
def test_a_time_comes_back_in_utc_even_from_the_hour_that_happens_twice(database, place, fold, hour):
    written = datetime(2027, 10, 31, 2, 30, 0, 7, tzinfo=ZoneInfo("Europe/Madrid"), fold=fold)
    with database.transaction() as session:
        session.add(Login(key="mail", wrote_at=written))
    with closing(Database(place)) as reopened, reopened.transaction() as session:
        login = session.get(Login, "mail")
    assert login.wrote_at == datetime(2027, 10, 31, hour, 30, 0, 7, tzinfo=UTC)
    assert (login.wrote_at.tzinfo, login.paused_until) == (UTC, None)


@pytest.mark.parametrize("touched_first", [False, True])
def test_the_file_and_its_side_files_are_private(path, touched_first):
    if touched_first:
        path.touch()
        path.chmod(0o644)
    with closing(Database(path)):
        modes = [stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()]
    assert modes == [0o600] * 3


def test_a_failed_transaction_leaves_nothing(database):
    with pytest.raises(IntegrityError, match=r"(?i)foreign key") as caught, database.transaction() as session:
        session.add(Login(key="mail"))
        session.flush()
        session.add(Mark(game_id=404, key="the sectaria"))
    assert "sectaria" not in str(caught.value)
    with database.transaction() as session:
        assert session.get(Login, "mail") is None


def test_writers_wait_for_each_other_and_lose_nothing(database):
    def count(_):
        with database.transaction() as session:
            session.get(Source, "mail").failures += 1

    with database.transaction() as session:
        session.add(Source(key="mail"))
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(count, range(30)))
    with database.transaction() as session:
        assert session.get(Source, "mail").failures == 30


def test_a_database_that_is_up_to_date_is_not_migrated_again(database, place, monkeypatch):
    monkeypatch.delattr("alembic.command.upgrade")
    Database(place).close()


def test_a_commit_waits_for_the_disk_unless_told_otherwise(path):
    with closing(Database(path)) as database, closing(Database(path, durable=False)) as fleeting:
        for opened, level in ((database, 2), (fleeting, 0)):
            with opened.engine.connect() as connection:
                assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == level


def from_the_future(path):
    Database(path).close()
    execute(path, "UPDATE alembic_version SET version_num = '9999'")


def cut_short(path):
    Database(path).close()
    path.write_bytes(path.read_bytes()[:6000])


@pytest.mark.parametrize(
    ("prepare", "cause"),
    [
        (from_the_future, "comes from a newer Conteur"),
        (cut_short, "damaged"),
        (lambda path: path.write_text("Ana\nLuis\n" * 50), "is no database"),
        (lambda path: execute(path, "CREATE TABLE recipes (name)"), "belongs to another program"),
    ],
)
def test_a_file_that_is_not_ours_to_use_is_refused_and_left_alone(path, prepare, cause):
    prepare(path)
    before = path.read_bytes()
    with pytest.raises(UserError, match=cause) as caught:
        Database(path)
    assert str(path) in str(caught.value)
    assert path.read_bytes() == before


def test_a_folder_is_no_database_and_a_missing_one_is_not_made(tmp_path):
    with pytest.raises(UserError, match="is not a file"):
        Database(tmp_path)
    with pytest.raises(UserError, match="a folder that exists"):
        Database(tmp_path / "gone" / "conteur.db")
    assert list(tmp_path.iterdir()) == []
