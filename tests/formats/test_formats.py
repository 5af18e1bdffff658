"""Games that an earlier Conteur left in mid-turn are finished by this one."""

import json
import sqlite3
from contextlib import closing

import pytest

from conteur.errors import UserError
from conteur.store.backups import flaw_in
from conteur.store.database import Database
from conteur.store.formats import known_formats
from tests.formats import dump
from tests.formats.make import VILLAGERS
from tests.service.quick import quick_databases  # noqa: F401
from tests.service.scene import CAST, Play, Scene

FORMATS = known_formats()
KEPT = sorted(file.stem for file in dump.FOLDER.glob("*.sql"))


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture(params=KEPT)
def scene(request, tmp_path):
    """The house has changed its mind about every game's options since."""
    options = {"titanic": {"day": "5h", "marker": "bold"}, "loups-garous": {"night_at": "23:00"}}
    scene = Scene(tmp_path, config={"options": options})
    with scene.exits:
        scene.rehearsal.close()
        scene.config = scene.config.model_copy(update={"database": tmp_path / "old.db"})
        dump.write_database(request.param, scene.config.database, scene.board.url)
        dump.fill_board(request.param, scene)
        stored = "SELECT name, json_extract(state, '$.options') FROM journal JOIN games ON id = game_id"
        scene.options = {name: json.loads(written) for name, written in rows(scene.config.database, stored)}
        scene.unsent = rows(scene.config.database, "SELECT text FROM outbox WHERE status = 'pending'")
        scene.restart()
        yield scene


def game_in(scene, name, players=()):
    return Play(scene, name, next(each for each in scene.board.topics.values() if each.title == name), list(players))


def test_every_format_has_its_database():
    assert set(FORMATS) <= set(KEPT), "run `python -m tests.formats.make`"


def test_a_game_keeps_every_option_that_it_began_with(scene):
    # Before there were these, each game had its rule set's own language and story.
    unset = dict.fromkeys(("language", "place_name", "setting"))
    for name, stored in scene.options.items():
        # An option that is added later shows up here. Its migration must write in the value that old games had.
        assert game_in(scene, name).state.options.model_dump(mode="json") == unset | stored


@pytest.mark.slow
def test_the_games_are_played_to_their_end(scene):
    scene.wait()
    texts = [post.text for topic in scene.board.topics.values() for post in topic.posts]
    texts += [message.text for message in scene.board.messages.values()]
    assert scene.unsent
    assert [texts.count(text) for (text,) in scene.unsent] == [1] * len(scene.unsent)

    if "Disette" in scene.options:
        chronicle = game_in(scene, "Disette")
        scene.answer("3")
        assert "fouille le bureau" in chronicle.last("papier")
        chronicle.act("end")
        assert chronicle.report.stage == "ended"

        village = game_in(scene, "Brume", VILLAGERS)
        village.all_vote("Luc", but=["Zoé"])
        village.close()
        assert village.report.winner == "village"

    titanic = game_in(scene, "Titanic", CAST)
    if titanic.queued("Chapter")[-1].status == "draft":
        titanic.act("approve")
        titanic.act("review", on=False)
        titanic.all_vote("Ana", but=["Ana"])
        titanic.vote("Ana", "Bea")
        titanic.close()
    else:
        # The first format had no drafts. There, the verdict waits for her word on a card.
        scene.answer("1")
    assert (titanic.report.stage, titanic.report.alive) == ("ended", [name for name in CAST if name != "Ana"])
    posts = [post.text for post in titanic.posts()]
    assert len(posts) == len(set(posts))


def test_a_migration_backs_up_first_and_only_once(tmp_path):
    path = tmp_path / "conteur.db"
    dump.write_database("0001", path)
    journal = rows(path, "SELECT * FROM journal")
    for _ in range(2):
        Database(path).close()
    (copy,) = (tmp_path / "backups").iterdir()
    assert copy.name.startswith("before-upgrade-from-0001-")
    assert (flaw_in(copy), rows(copy, "SELECT * FROM alembic_version")) == (None, [("0001",)])
    assert rows(copy, "SELECT * FROM journal") == journal


def test_nothing_is_migrated_if_the_backup_fails(tmp_path):
    path = tmp_path / "conteur.db"
    dump.write_database("0001", path)
    (tmp_path / "backups").touch()
    with pytest.raises(UserError, match="starts with a backup"):
        Database(path)
    assert rows(path, "SELECT * FROM alembic_version") == [("0001",)]
