"""A template fails in the middle of a game."""

import pytest
from sqlalchemy import select

from conteur.service.views.drafts import waiting_chapters
from conteur.store.tables import Mark
from tests.service.scene import plain

pytestmark = pytest.mark.slow

FAILED = "Ha fallado una plantilla"
QUIET = {"Ana": "espío a Dani", "Bea": "protejo a Dani", "Carlos": "espío a Dani"}


@pytest.fixture
def scene(stage, tmp_path):
    return stage(config={"templates": str(tmp_path / "texts")})


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        file = tmp_path / "texts" / "titanic" / "es" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    return save


def scenes_told(scene):
    with scene.context.database.transaction() as session:
        return session.scalars(select(Mark.key).where(Mark.key.startswith("scene "))).all()


def test_the_plain_facts_go_out_and_she_is_told_where_to_look(scene, night, save):
    save("scenes/fog.j2", "Niebla.")
    save("public/chapter.j2", "{{ scene('fog') }}\n{{ captain }}")
    before = scenes_told(scene)
    night.order(**QUIET)
    night.close()
    assert night.last("Capítulo 1").split()[:4] == ["Capítulo", "1", "En", "claro"]
    assert night.timer.running
    assert scenes_told(scene) == before
    told = scene.news("Marisa")
    assert "titanic/es/public/chapter.j2, línea 2" in told
    assert "'captain' is undefined" in told


def test_a_draft_still_waits_for_her_with_room_for_a_story(scene, night, save):
    save("public/chapter.j2", "{% if %}")
    night.act("review")
    night.order(**QUIET)
    night.close()
    assert FAILED in scene.news("Marisa")
    with night.table() as table:
        (draft,) = waiting_chapters(table)
    assert not draft.story
    night.act("approve")
    assert "En claro" in night.last("Capítulo 1")


@pytest.mark.parametrize("name", ["subject.j2", "words.j2", "private/receipt.j2"])
def test_she_is_told_once_and_a_mended_file_counts_at_once(scene, night, save, name, caplog):
    save(name, "{{ captain }}")
    assert "espiar a Dani" in scene.ask("Carlos", "espío a Dani")
    scene.restart()
    assert "proteger a Dani" in scene.ask("Bea", "protejo a Dani")
    told = scene.news("Marisa")
    assert told.count(FAILED) == 1
    assert name in told
    assert "a template failed" in caplog.text
    assert "captain" not in caplog.text
    assert name not in caplog.text
    if name == "private/receipt.j2":
        save(name, "Apuntado, marinero.")
        assert scene.ask("Bea", "protejo a Eva") == "Apuntado, marinero."


def test_a_master_who_plays_learns_nothing_of_a_private_text(scene, save):
    save("private/role_dealt.j2", "{{ {}[event.role] }}")
    scene.start_game(master="Gala")
    told = "\n".join(plain(message.text) for message in scene.messages("Gala"))
    assert told.count(FAILED) == 1
    assert not any(word in told for word in ("role_dealt", "sectaria", "doctora", "línea 1"))
