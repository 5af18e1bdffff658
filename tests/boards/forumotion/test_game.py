"""A short game of Titanic through the real daemon."""

import pytest

from conteur.errors import UserError
from tests.boards.forumotion.simulated import VARIANTS, Simulated
from tests.service import scene as scenes


@pytest.mark.slow
@pytest.mark.parametrize("variant", [VARIANTS[0], VARIANTS[1], VARIANTS[5]], ids=lambda variant: variant[0])
def test_the_passengers_find_the_cultist(variant, tmp_path, monkeypatch):
    def board(clock, flood_delay):
        site = Simulated(clock, *variant, flood_delay=flood_delay)
        site.password = "secret"
        return site

    monkeypatch.setattr(scenes, "NearBoard", board)
    scene = scenes.Scene(tmp_path, flood=15, board={"engine": "forumotion"})
    with scene.exits:
        game = scene.start_game()
        scene.wait(5 * scenes.MINUTE)
        assert "sectaria" in " ".join(message.text for message in scene.messages("Ana")).lower()
        game.quiet_first_night()
        game.vote("Ana", "Fermín")
        game.all_vote("Ana", but=["Ana"])
        assert game.votes == {name: "Fermín" if name == "Ana" else "Ana" for name in scenes.CAST}
        game.close()
        scene.wait(10 * scenes.MINUTE)
        assert game.dead == ["Ana"]
        with pytest.raises(UserError, match="is over"), game.table():
            pass
        texts = [post.text for post in game.posts()]
        assert len(set(texts)) == len(texts) > 2
