"""What can go wrong with a server that can't with a file."""

import sys
import threading
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest
from sqlalchemy.exc import DBAPIError, OperationalError

from conteur.errors import UserError
from conteur.service.config import load_config
from conteur.store.database import Database
from conteur.store.lock import lock_of
from conteur.store.server import DatabaseServer
from conteur.store.tables import Login, Mark
from tests.cli.desk import invoke
from tests.postgres import PASSWORD

BOARD = '[boards.foro]\nurl = "http://127.0.0.1/foro/"\n'


def config_with(folder, database, more=""):
    (path := folder / "conteur.toml").write_text(f'database = "{database}"\n{more}\n{BOARD}')
    return path


@pytest.mark.parametrize("scheme", ["postgresql", "postgres", "postgresql+psycopg"])
@pytest.mark.parametrize("rest", ["/conteur", "ana@db.example.org:5433/conteur?sslmode=verify-full", "[::1]/c"])
def test_an_address_is_read_as_people_write_it(tmp_path, scheme, rest):
    assert load_config(config_with(tmp_path, f"{scheme}://{rest}")).database == DatabaseServer(f"postgresql://{rest}")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("postgresql://ana:iceberg@localhost/conteur", "leave the password out"),
        ("postgresql://ana:ice/iceberg@x@localhost/conteur", "leave the password out"),
        ("postgresql://localhost/conteur?password=iceberg", "leave the password out"),
        ("host=localhost password=iceberg", "leave the password out"),
        ("postgresql://localhost/conteur?pass=iceberg", "only these options"),
        ("postgresql://ana:iceberg/conteur", "an address such as"),
        ("postgresql://localhost", "an address such as"),
        ("mysql://localhost/iceberg", "an address such as"),
    ],
)
def test_a_wrong_address_is_refused_and_not_repeated(tmp_path, written, cause):
    with pytest.raises(UserError, match=cause) as caught:
        load_config(config_with(tmp_path, written))
    assert "iceberg" not in str(caught.value)


def test_a_file_has_no_password(tmp_path):
    with pytest.raises(UserError, match="an SQLite file has no password"):
        load_config(config_with(tmp_path, "conteur.db", 'database_password_file = "database.secret"'))


def test_a_missing_driver_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "conteur.store.postgres", raising=False)
    with pytest.raises(UserError, match=r"conteur\[postgresql\]"):
        Database(DatabaseServer(f"postgresql:///conteur?host={tmp_path}"))


def test_a_server_that_is_down_is_named(tmp_path):
    config = config_with(tmp_path, f"postgresql:///conteur?host={tmp_path}")
    assert "Check that the server is running" in invoke("status", "--config", config, code=1).output


@pytest.mark.slow
def test_the_password_comes_from_a_file_or_a_credential_and_is_never_shown(cluster, tmp_path, monkeypatch):
    url = cluster.new_database().url.replace("conteur@", "guarded@")
    config = config_with(tmp_path, url, 'database_password_file = "database.secret"')
    secret = tmp_path / "database.secret"
    assert "database_password_file: No such file" in invoke("status", "--config", config, code=1).output
    secret.write_text("iceberg")
    refusal = invoke("status", "--config", config, code=1).output
    assert "password authentication failed" in refusal and "iceberg" not in refusal
    secret.write_text(f"\ufeff{PASSWORD}\r\n")
    invoke("status", "--config", config)
    (credentials := tmp_path / "credentials").mkdir()
    secret.rename(credentials / secret.name)
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(credentials))
    invoke("status", "--config", config)


@pytest.mark.slow
def test_a_database_that_is_not_ours_to_use_is_refused_and_left_alone(cluster):
    foreign, newer = cluster.new_database(), cluster.new_database()
    Database(newer).close()
    for server, change in (
        (foreign, "CREATE TABLE recipes ()"),
        (newer, "UPDATE alembic_version SET version_num=9999"),
    ):
        with psycopg.connect(server.url) as link:
            link.execute(change)
    cluster.execute("CREATE ROLE visitor LOGIN")
    for server, cause in (
        (foreign, "belongs to another program"),
        (newer, "comes from a newer Conteur"),
        (cluster.new_database("ENCODING LATIN1 TEMPLATE template0"), "UTF8"),
        (replace(newer, url=newer.url.replace("/games", "/typo")), "does not exist. Create it"),
        (DatabaseServer(cluster.new_database().url.replace("conteur@", "visitor@")), "Make this user the owner"),
    ):
        with pytest.raises(UserError, match=cause):
            Database(server)
    with psycopg.connect(foreign.url) as link:
        assert link.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall() == [("recipes",)]


@pytest.fixture
def opened(cluster):
    with cluster.lend() as server, closing(Database(server)) as database:
        yield database


@pytest.mark.slow
def test_an_error_quotes_no_row(opened):
    with pytest.raises(DBAPIError) as caught, opened.transaction() as session:
        session.add(Mark(game_id=40404, key="the sectaria"))
    assert str(opened.explain(caught.value)).endswith("the server answered ForeignKeyViolation.")


@pytest.mark.slow
def test_a_server_that_comes_back_is_used_again_and_kept_no_half_of_anything(cluster, opened):
    lock = lock_of(opened)
    with pytest.raises(OperationalError), opened.transaction() as session:
        session.add(Login(key="half"))
        session.flush()
        with cluster.stopped():
            assert not lock.take()
    with opened.transaction() as session:
        assert session.get(Login, "half") is None
    with cluster.stopped():
        pass
    assert lock.take()
    lock.release()


@pytest.mark.slow
def test_who_has_lost_the_lock_begins_nothing_more_and_is_told(cluster, opened):
    told = threading.Event()
    lock = lock_of(opened, on_loss=told.set)
    assert lock.take()
    with opened.transaction() as session:
        session.add(Login(key="before"))
    cluster.cut_the_lock(opened.place)
    with closing(Database(opened.place)) as other:
        heir = lock_of(other)
        for _ in ("while nobody has it", "once another has"):
            with pytest.raises(OperationalError, match="lost its lock"), opened.transaction() as session:
                session.add(Login(key="after"))
            assert heir.is_taken() or heir.take()
        with other.transaction() as session:
            assert [login.key for login in session.query(Login)] == ["before"]
        heir.release()
    assert told.wait(60)
    lock.release()
