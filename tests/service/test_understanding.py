"""Questions back and their short answers, nicknames, markers, other languages, and a community's own words."""

import pytest

from conteur.errors import UserError
from conteur.service.actions.players import teach_nickname
from conteur.service.process.daemon import build_daemon
from conteur.service.views import status
from tests.service.scene import CAST


@pytest.mark.parametrize("answer", ["2", "la segunda", "Eva"])
def test_a_question_names_the_readings_and_a_short_answer_completes_the_order(scene, night, answer):
    question = scene.ask("Ana", "mato a Dani o a Eva")
    assert "1. Matar a Dani\n2. Matar a Eva" in question
    assert "Anotado para la noche 1: matar a Eva" in scene.ask("Ana", answer)


def test_a_yes_confirms_the_only_reading_once(scene, night):
    assert "¿Quieres proteger a Dani?" in scene.ask("Bea", "¿protejo a Dani?")
    assert "Anotado para la noche 1: proteger a Dani" in scene.ask("Bea", "sí")
    scene.ask("Bea", "protejo a Eva")
    assert "Anotado" not in scene.ask("Bea", "sí")


def test_a_name_completes_an_order_that_lacked_one(scene, night):
    scene.ask("Ana", "bloqueo a Torcuato")
    assert "bloquear a Gala" in scene.ask("Ana", "perdón, Gala")


def test_a_no_leaves_the_standing_order_as_it_was(scene, night):
    scene.ask("Bea", "protejo a Gala")
    scene.ask("Bea", "protejo a Dani o a Eva")
    assert "no anoto nada. Sigue en pie tu orden de proteger a Gala" in scene.ask("Bea", "ninguno")
    assert "Anotado" not in scene.ask("Bea", "la primera")


def test_a_yes_to_last_nights_question_is_no_order_for_tonight(scene, night):
    scene.ask("Bea", "¿protejo a Dani?")
    night.close()
    assert "Anotado" not in scene.ask("Bea", "sí")
    assert night.state.orders == []


def test_a_yes_written_before_the_question_was_asked_answers_nothing(scene, night):
    scene.write("Bea", "¿protejo a Dani?")
    scene.ask("Bea", "vale")
    assert night.state.orders == []


def test_a_whisper_keeps_its_text_through_a_question(scene):
    game = scene.start_game(CAST | {"Gala": "susurrante", "Marco": "pasajero", "Marta": "pasajero"})
    scene.ask("Gala", "susurro a Mar: cuidado con la bodega")
    assert "cuidado con la bodega" in scene.ask("Gala", "Marta")
    game.quiet_first_night()
    assert "cuidado con la bodega" in scene.messages("Marta")[-1].text


def test_a_taught_nickname_counts_in_votes_and_orders_until_it_is_forgotten(scene, day):
    day.vote("Ana", "Pulpo")
    scene.wait()
    assert day.votes == {}
    day.master(teach_nickname, "Dani", "el Pulpo")
    day.vote("Ana", "pulpo")
    assert "proteger a Eva" in scene.ask("Bea", "protejo a Eva")
    assert "espiar a Dani" in scene.ask("Carlos", "espío al Pulpo")
    assert day.votes == {"Ana": "Dani"}
    day.master(teach_nickname, "Dani", "El pulpo", True)
    assert "No he anotado" in scene.ask("Carlos", "espío al Pulpo")


@pytest.mark.parametrize("nickname", ["eva", "Marisa"])
def test_a_nickname_may_not_be_somebody_elses_name(night, nickname):
    with pytest.raises(UserError, match="already stands for"):
        night.master(teach_nickname, "Dani", nickname)


def test_a_vote_for_the_dead_never_slides_to_a_living_neighbour(scene):
    game = scene.start_game(CAST | {"Daniela": "pasajero"})
    game.order(Ana="mato a Dani", Bea="protejo a Eva", Carlos="espío a Eva")
    game.close()
    game.vote("Gala", "Dani")
    scene.wait()
    assert game.votes == {}
    assert "Dani ya no está con vida" in scene.news("Gala")


@pytest.mark.parametrize(
    ("marker", "vote", "told"),
    [
        ("bold", "Voto a [b]Dani[/b]", "en negrita"),
        ("##vote", "##vote Dani", "tras «##vote»"),
        ("blue", "[color=#0000FF]Dani[/color]", "en azul"),
    ],
)
def test_the_marker_is_a_house_option(scene, marker, vote, told):
    game = scene.start_game(marker=marker).quiet_first_night()
    assert told in game.last("Capítulo 1")
    game.post("Ana", vote)
    game.post("Bea", "Voto a [color=red]Eva[/color]")
    scene.wait()
    assert game.votes == {"Ana": "Dani"}
    assert f"no está {told}" in scene.news("Bea")


def test_players_may_write_in_french_or_english(scene, day):
    day.post("Gala", "Je vote contre [color=red]Dani[/color], pas contre Eva.")
    assert "proteger a Eva" in scene.ask("Bea", "Salut ! Cette nuit je protège Eva")
    assert "espiar a Gala" in scene.ask("Carlos", "I'll spy on Gala tonight, thanks")
    assert day.votes == {"Gala": "Dani"}


def test_a_community_adds_its_own_words(stage, snapshots, tmp_path):
    (tmp_path / "words/es").mkdir(parents=True)
    (tmp_path / "words/es/titanic.toml").write_bytes('[actions.protect]\r\nfirm = ["apapachó"]\r\n'.encode("cp1252"))
    scene = stage(vocabulary=tmp_path / "words")
    scene.restore(snapshots["night"])
    assert "Anotado para la noche 1: proteger a Dani" in scene.ask("Bea", "apapachó a Dani")


def test_a_mistake_in_its_words_stops_the_daemon_at_its_start(stage, tmp_path):
    (tmp_path / "words/fr").mkdir(parents=True)
    (tmp_path / "words/fr/titanic.toml").write_text("[actions.protect]\nfrim = ['x']")
    with pytest.raises(UserError, match="frim"):
        build_daemon(stage(vocabulary=tmp_path / "words").context, tmp_path / "conteur.toml")


def test_a_message_past_the_limit_is_refused_whole(scene, night):
    assert "No he podido leer" in scene.ask("Bea", "protejo a Dani " + "bla " * 3000)
    assert night.state.orders == []
    assert "at most 10,000" in status.set_aside(scene.context)[0].outcome
