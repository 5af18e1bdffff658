"""Shadow and paste games through the daemon, with no account, on boards that are only read."""

import re

import pytest

from conteur.practice.demo import practice_config
from conteur.service.starting.creation import NewGame
from tests.modes.by_hand import paste_all, receive, shown, to_paste, view
from tests.readers.sites import Discourse, VBulletin, XenForo
from tests.service.scene import CAST

pytestmark = pytest.mark.slow
BEA = "bea@example.org"


@pytest.fixture(params=[XenForo, Discourse, VBulletin])
def begin(request, stage, monkeypatch):
    def begin(mode, **settings):
        site = request.param
        monkeypatch.setattr("tests.service.scene.NearBoard", site)
        monkeypatch.setattr("tests.service.scene.NewGame", lambda *given, **more: NewGame(*given, **more, mode=mode))
        monkeypatch.setattr("tests.service.scene.practice_config", _without_account)
        scene = stage(board=site.settings, **settings)
        game = scene.new_game()
        if site is Discourse:
            game.vote = lambda name, target: game.post(name, f"Voto a **{target}**")
        scene.wait()
        return scene, game

    return begin


def _without_account(*given, boards, **more):
    guest = {key: value for key, value in boards["practice"].items() if key not in ("username", "password_env")}
    return practice_config(*given, boards={"practice": guest}, **more)


def test_it_shadows_a_night_and_a_day(begin):
    scene, game = begin("shadow")
    scene.wait()
    receive(game, Ana="mato a Eva")
    game.close()
    assert (game.turn, game.dead) == ("day-1", ["Eva"])
    game.all_vote("Dani", but=["Gala"])
    game.post("Gala", "[quote][color=red][b]Ana[/b][/color][/quote] No sé.")
    scene.wait()
    assert "Gala" not in game.votes
    assert "Dani" in shown(game)
    game.close()
    assert (game.dead, game.cards) == (["Dani", "Eva"], [])


def test_a_pasted_game_with_an_order_by_mail_is_played_to_its_end(begin):
    scene, game = begin("paste", mail=True)
    assert sorted(each.to for each in to_paste(game) if each.kind == "message") == list(CAST)
    paste_all(game)
    told = receive(game, Bea=f"mi correo es {BEA}")
    scene.wait()
    scene.mail(BEA, "Soy yo: " + re.findall(r"\b\d{6}\b", told)[-1])
    scene.wait()
    scene.mail(BEA, "protejo a Dani")
    scene.wait()
    assert "proteger a Dani" in scene.mails(BEA)[-1].get_content()
    receive(game, Ana="mato a Eva", Carlos="espío a Ana")
    game.close()
    scene.answer("yes")
    assert (game.dead, game.timer.running) == (["Eva"], False)
    paste_all(game)
    assert game.timer.running
    game.all_vote("Ana", but=["Ana"])
    game.vote("Ana", "Bea")
    game.close()
    assert game.report.winner
    assert view(game, lambda table: table.state.cards) == []
