"""A game that was taken over, and a rule set from another package."""

import pytest

from conteur.errors import UserError
from conteur.service.starting.creation import NewGame, create_game
from tests.service.scene import Play
from tests.takeover.by_hand import ByHand
from tests.test_open_core import mafia, site  # noqa: F401
from tests.undo.looking import exported, facts, told

pytestmark = pytest.mark.slow


def test_the_first_verdict_after_a_take_over_is_undone_but_not_the_take_over(scene):
    game = ByHand(scene)
    game.open_turn()
    game.vote("Bea", "Gala")
    game.hand_over()
    dead = game.dead
    assert "Balas que le quedan a la Justiciera: 1" in exported(game, "es")
    game.act("close")
    game.act("undo")
    assert (game.dead, game.votes) == (dead, {"Bea": "Gala"})
    game.act("undo", step=1)
    with pytest.raises(UserError, match="nothing to undo"):
        game.act("undo")
    game.act("close")
    assert set(game.dead) == {*dead, "Gala"}


@pytest.mark.usefixtures("mafia")
def test_an_outside_rule_set_has_a_history_a_forecast_an_undo_and_an_export(scene):
    players = ["Anne", "Bruno", "Chloé", "David", "Élise"]
    for name in players:
        scene.member(name)
    topic = scene.board.new_topic(scene.member("Marie"), "Palerme", "On commence.")
    create_game(scene.context, NewGame(topic.url, players, "mafia", "Palerme", "Marie", seed="seed"))
    game = Play(scene, "Palerme", topic, players)
    game.wait_for_greetings()
    game.order(**dict.fromkeys(players, "je suis là"))
    scene.wait_for(lambda: game.timer and game.timer.running)
    by_role = {player.role: players[int(seat) - 1] for seat, player in game.state.players.items()}
    killer, victim = by_role["mafioso"], by_role["citoyen"]
    game.order(**{killer: f"j'abats {victim}"})
    assert f"• {killer} : abattre {victim}" in exported(game, "fr")
    assert facts(game)[0].startswith(victim)
    game.act("close")
    game.act("undo")
    assert f"{victim} revient" in game.last("Rectification")
    game.act("close")
    assert game.dead == [victim]
    assert told(game)[0][1] == "End of night 1."
