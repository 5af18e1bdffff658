import pytest
from sqlalchemy import select

from conteur.errors import UserError
from conteur.game.values import RuleError
from conteur.store.season import Earning
from conteur.store.tables import Game
from tests.chronicle.test_through_the_daemon import open_scene
from tests.service.scene import MINUTE


def stage_of(scene):
    with scene.context.database.transaction() as session:
        return session.scalars(select(Game.stage)).one()


@pytest.mark.parametrize(("winner", "result"), [(None, "No gana nadie"), ("los azules", "Gana el bando de Dagón")])
def test_she_ends_the_voyage_with_an_epilogue(scene, day, winner, result):
    day.act("vote", player="Dani", target="Ana")
    day.act("pause")
    with pytest.raises(UserError, match="the passengers, Dagon's side, nobody"):
        day.ask("end", winner="Ana")
    assert "reveals every role" in str(day.ask("end", winner=winner).lines[0])
    assert stage_of(scene) == "playing"
    day.act("end", winner=winner)
    epilogue = day.last("Epílogo")
    assert all(words in epilogue for words in (result, "por terminada", "Ana: Sectaria", "fijó el voto de Dani"))
    assert "al cierre" in day.last("Recuento")
    with pytest.raises(UserError, match="is over"):
        day.act("end")


@pytest.mark.slow
def test_ending_a_village_pays_its_experience_and_empties_its_rooms(village):
    scene = village("loups")
    game = scene.start_game()
    scene.play_until(game, "day-1")
    with pytest.raises(RuleError, match="village, wolves, nobody"):
        game.ask("end", winner="les amoureux")
    assert "Experience is paid" in game.act("end", winner="les loups")
    scene.wait(5 * MINUTE)
    epilogue = game.last("Épilogue")
    assert "Les loups-garous l'emportent" in epilogue
    assert "victoire, 1 jour de survie" in epilogue
    with scene.context.database.transaction() as session:
        assert sorted(session.scalars(select(Earning.won))) == [False] * 4 + [True] * 2
    assert not scene.inside("loups") & {"Luc", "Rémi"}


@pytest.mark.slow
def test_a_chronicle_ends_with_no_winner(chronicle):
    open_scene(chronicle, "Cave", "Albin, Boris")
    assert "storyteller plays" in chronicle.act("kill", player="Luc")
    with pytest.raises(RuleError, match="no winner"):
        chronicle.ask("end", winner="Ana")
    chronicle.act("end")
    assert stage_of(chronicle.scene) == "ended"
