"""Root runs a command on the service's database."""

import os
from pathlib import Path

import pytest

from conteur.store.ownership import hand_over
from tests.cli.desk import CONFIG, invoke

SERVICE = 4321


@pytest.fixture
def given(tmp_path, monkeypatch):
    """The names of the files that were given to the service. Root is played, so that any user can run this."""
    given, stat, lstat = set(), Path.stat, os.lstat

    def owned(result, uid):
        return os.stat_result((*result[:4], uid, uid, *result[6:]))

    def as_seen(path, **how):
        is_its = path == tmp_path or path.name in given
        return owned(stat(path, **how), SERVICE if is_its else 0)

    def chown(path, uid, gid, follow_symlinks):
        assert (uid, gid, follow_symlinks) == (SERVICE, SERVICE, False)
        given.add(path.name)

    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "chown", chown)
    monkeypatch.setattr(Path, "stat", as_seen)
    monkeypatch.setattr(Path, "lstat", lambda path: owned(lstat(path), 0))
    return given


def test_the_database_and_its_lock_go_to_the_owner_of_the_folder(tmp_path, given):
    (tmp_path / "conteur.toml").write_text(CONFIG.format(url="http://127.0.0.1/", poll="1m"))
    invoke("status", "--config", tmp_path / "conteur.toml")
    assert {"conteur.db", "conteur.db.lock"} <= given


def test_a_link_gives_nothing_away(tmp_path, tmp_path_factory, given):
    own = tmp_path_factory.mktemp("root") / "notes"
    own.touch()
    (tmp_path / "soft").symlink_to(own)
    (tmp_path / "hard").hardlink_to(own)
    for name in ("soft", "hard"):
        hand_over(tmp_path / name)
    assert not given
