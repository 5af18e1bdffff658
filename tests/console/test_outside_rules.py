from dataclasses import replace

import pytest

from conteur.errors import UserError
from conteur.service.starting.creation import NewGame, create_game
from tests.console import gallery
from tests.console.guest import GAME, Guest, let_create
from tests.service.scene import Play
from tests.test_open_core import site  # noqa: F401


@pytest.mark.slow
@pytest.mark.usefixtures("site")
def test_a_rule_set_from_another_package_has_every_page(scene):
    let_create(scene)
    players, topic = (
        [scene.member(name).name for name in ("Ana", "Bruno", "Cris", "Dora", "Eloy")],
        gallery.topic(scene, "P"),
    )
    her = Guest(scene).open("/new?rules=mafia&way=list")
    her.press("Create", topic=topic.url, name="Palerme", players="\n".join(players), **{"option-day": "2h"})
    game = Play(scene, "Palerme", topic, players)
    game.wait_for_greetings()
    her.open(GAME + "signups").press("Send the roles").agree()
    scene.wait_for(lambda: game.timer and game.timer.running)
    game.act("close")
    game.act("vote", player="Ana", target="Bruno")
    assert [page for page in gallery.OPEN_PAGES + gallery.SECRET_PAGES if her.open(GAME + page).status != 200] == []
    assert "Ana votes for Bruno" in her.open(GAME + "votes").text
    assert "Mafioso" in her.open(GAME + "secrets?reveal=1").text


@pytest.mark.slow
@pytest.mark.usefixtures("site")
def test_it_is_played_only_in_a_language_that_it_has(stage):
    scene = stage(board={"game_language": "en"})
    let_create(scene)
    offered = Guest(scene).open("/new?rules=mafia&way=list").page.select("[name=option-language] option")
    assert [option["value"] for option in offered] == ["fr"]
    plan = NewGame(gallery.topic(scene, "P").url, ["Ana", "Bruno", "Cris", "Dora", "Eloy"], "mafia", master="Marisa")
    with pytest.raises(UserError, match=r"no texts in the language “es”\. Choose among: fr"):
        create_game(scene.context, replace(plan, options={"language": "es"}))
    create_game(scene.context, plan)
    assert Play(scene, "mafia-1", None, []).state.options.language is None
