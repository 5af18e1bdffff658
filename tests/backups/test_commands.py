"""`conteur backup` and `conteur restore`, as an operator uses them."""

import sqlite3
import stat
from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import select

from conteur.service.config import load_config
from conteur.store import backups
from conteur.store.copying import copy_rows
from conteur.store.database import Database
from conteur.store.lock import lock_of
from conteur.store.tables import Base, Game, Member
from tests.cli.desk import invoke
from tests.formats import dump

BOARD = '[boards.practice]\nurl = "http://board.invalid/"\nusername = "Conteur"\npassword_env = "UNUSED"\n'


class Site:
    def __init__(self, folder, database="conteur.db"):
        folder.mkdir()
        self.folder, self.config, self.file = folder, folder / "conteur.toml", folder / "conteur.db"
        self.config.write_text(f'database = "{database}"\n{BOARD}')

    def do(self, *words, **how):
        return invoke(*words, "--config", self.config, **how).output

    def open(self):
        return closing(Database(load_config(self.config).database))

    def games(self):
        with self.open() as database, database.transaction() as session:
            return {game.name: game.paused_at is not None for game in session.scalars(select(Game))}


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "100% ¿mío?")
    dump.write_database(dump.newest(), site.file)
    with site.open():
        for file in site.folder.glob("backups/*"):
            file.unlink()
    return site


@pytest.fixture
def copy(site, tmp_path):
    site.do("backup", tmp_path / "copy.db")
    return tmp_path / "copy.db"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def contents(path):
    return {name: execute(path, f"SELECT * FROM {name} ORDER BY 1, 2") for name in Base.metadata.tables}


def test_a_backup_is_private_and_has_what_was_committed_while_the_daemon_writes_on(site):
    with site.open() as database:
        assert lock_of(database).take()
        with database.transaction() as session:
            session.add(Member(board="practice", remote_id="98", name="Committed"))
        with database.transaction() as session:
            session.add(Member(board="practice", remote_id="99", name="Not yet"))
            session.flush()
            backups.write_backup(database.engine, site.folder / "copy.db")
    assert stat.S_IMODE((site.folder / "copy.db").stat().st_mode) == 0o600
    assert execute(site.folder / "copy.db", "SELECT name FROM members WHERE remote_id IN ('98', '99')") == [
        ("Committed",)
    ]


def test_keep_deletes_only_the_oldest_of_its_own_backups(site):
    folder = site.folder / "backups"
    folder.mkdir(exist_ok=True)
    others = {"before-restore-20200101-000000Z.db", "conteur-20200101-000000Z.db.gpg", "conteur-20200102-000000Z-2.db"}
    for name in (*others, "conteur-20200102-000000Z.db", "conteur-20200101-000000Z.db"):
        (folder / name).touch()
    said = site.do("backup", "--keep", 2)
    (new,) = {file.name for file in folder.iterdir()} - others
    assert (len(list(folder.iterdir())), said.count("Deleted")) == (4, 2)
    assert contents(folder / new) == contents(site.file)


def test_a_backup_overwrites_nothing_and_leaves_nothing_half_written(site, copy, tmp_path):
    assert "exists already" in site.do("backup", site.file, code=1)
    assert "needs a folder" in site.do("backup", tmp_path / "new", "--keep", 1, code=1)
    assert "No such file" in site.do("backup", tmp_path / "gone/copy.db", code=1)
    assert "nothing to back up" in Site(tmp_path / "empty").do("backup", code=1)
    execute(site.file, "DELETE FROM members")
    assert "is damaged" in site.do("backup", f"{tmp_path}/new/", "--keep", 1, code=1)
    assert list((tmp_path / "new").iterdir()) == []


def test_a_restore_asks_keeps_what_it_replaces_and_voids_the_console(site, copy):
    execute(copy, "INSERT INTO console_passes (digest, kind, board, name, expires_at, news) VALUES (1, 2, 3, 4, 5, 6)")
    execute(site.file, "UPDATE games SET name = 'Later' WHERE name = 'Brume'")
    before, backup = contents(site.file), copy.read_bytes()
    assert "Titanic" in site.do("restore", copy, typed="n\n", code=1)
    assert contents(site.file) == before

    assert "conteur resume" in site.do("restore", copy, typed="y\n")
    assert site.games() == {"Titanic": True, "Brume": True, "Disette": True}
    assert contents(site.file)["console_passes"] == []
    assert [contents(file) for file in site.folder.glob("backups/before-restore-*")] == [before]
    assert copy.read_bytes() == backup
    assert "not been compared" in site.do("resume", "Brume", typed="no\n", code=1)


SPOILED = {
    "damaged": lambda path: path.write_bytes(path.read_bytes()[:30_000]),
    "no database": lambda path: path.write_text("Ana\nLuis\n" * 50),
    "is empty": lambda path: path.write_text(""),
    "newer Conteur": lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'"),
    "another program": lambda path: execute(path, "DROP TABLE alembic_version"),
    "[boards.gone]": lambda path: execute(path, "UPDATE games SET board = 'gone'"),
}


def test_a_file_that_is_not_fit_to_restore_changes_nothing(site, copy):
    before, sound = contents(site.file), copy.read_bytes()
    for cause, spoil in SPOILED.items():
        copy.write_bytes(sound)
        spoil(copy)
        assert cause in site.do("restore", copy, "--yes", code=1)
    assert "the database itself" in site.do("restore", site.file, "--yes", code=1)
    assert contents(site.file) == before


def test_a_restore_waits_for_the_daemon_to_be_stopped(site, copy):
    with site.open() as database:
        lock = lock_of(database)
        assert lock.take()
        assert "Stop it first" in site.do("restore", copy, "--yes", code=1)
        lock.release()
    assert not any(site.games().values())


@pytest.mark.parametrize("state", ["damaged", "newer Conteur", "missing"])
def test_an_old_format_replaces_a_database_that_cannot_be_used(site, tmp_path, state):
    dump.write_database("0001", tmp_path / "old.db")
    SPOILED.get(state, lambda path: path.unlink())(site.file)
    site.do("restore", tmp_path / "old.db", "--yes")
    assert site.games() == {"Titanic": True}
    assert len(list(site.folder.glob("backups/before-restore-*"))) == (state != "missing")


@pytest.mark.slow
def test_a_site_moves_to_postgresql_and_back(site, copy, cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    server = Site(tmp_path / "server", cluster.new_database().url)
    for _ in range(2):
        server.do("restore", copy, "--yes")
    with server.open() as database:
        lock = lock_of(database)
        assert lock.take()
        with database.transaction() as session:
            session.add(Member(board="practice", remote_id="99", name="New"))
        assert "Stop it first" in server.do("restore", copy, "--yes", code=1)

        def while_the_daemon_writes(source, target):
            with database.transaction() as session:
                session.add(Member(board="practice", remote_id="100", name="Too late"))
            copy_rows(source, target)

        monkeypatch.setattr(backups, "copy_rows", while_the_daemon_writes)
        server.do("backup")
        lock.release()
    (moved,) = tmp_path.glob("backups/conteur-*.db")
    there, here = contents(moved), contents(copy)
    assert there["members"][:-1] == here["members"]
    assert all(there[name] == here[name] for name in ("journal", "inbox", "holders", "questions", "chapters", "posts"))
    site.do("restore", moved, "--yes")
    assert site.games() == server.games()


@pytest.mark.slow
def test_postgresql_is_backed_up_before_a_migration(cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    server = cluster.new_database()
    with monkeypatch.context() as old_program:
        upgrade = command.upgrade
        old_program.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
        Database(server).close()
    Database(server).close()
    (kept,) = tmp_path.glob("backups/before-upgrade-from-0001-*")
    assert execute(kept, "SELECT * FROM alembic_version") == [("0001",)]
