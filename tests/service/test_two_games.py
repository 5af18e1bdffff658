"""Several games at once, with members who play in two, or run one and play in another."""

import pytest

from conteur.service.actions.ending import cancel_game
from tests.service.scene import CAST

WITH_MARISA = {"Ana": "doctora", "Bea": "sectaria", "Dani": "pasajero", "Marisa": "pasajero"}


def test_an_order_that_fits_two_games_is_asked_about(scene):
    first, second = scene.resume_game(name="Proa"), scene.start_game(name="Popa")
    answer = scene.ask("Bea", "protejo a Dani")
    assert "Proa" in answer
    assert "Popa" in answer
    assert first.state.orders == second.state.orders == []
    assert "proteger a Dani" in scene.ask("Bea", "popa")
    assert (len(first.state.orders), len(second.state.orders)) == (0, 1)

    assert "proteger a Eva" in scene.ask("Bea", "protejo a Eva", subject="Re: Proa · Noche 1")
    assert "proteger a Gala" in scene.ask("Bea", "En Proa: protejo a Gala")
    assert (len(first.state.orders), len(second.state.orders)) == (2, 1)
    assert scene.ask("Bea", "estado").count("Tu rol") == 2


def test_an_order_that_fits_one_of_two_games_goes_to_that_one(scene):
    first = scene.resume_game(name="Proa")
    second = scene.start_game(CAST | {"Bea": "pasajero", "Eva": "doctora"}, name="Popa")
    assert "proteger a Dani" in scene.ask("Bea", "protejo a Dani", subject="Re: Popa · Noche 1")
    assert (len(first.state.orders), len(second.state.orders)) == (1, 0)


def test_talk_from_a_player_of_two_games_reaches_no_master_by_guess(scene):
    scene.resume_game(name="Proa")
    scene.start_game(name="Popa", master="Olga")
    assert "para qué partida" in scene.ask("Ana", "¿Es normal que siendo Sectaria nadie me hable?")
    assert scene.news("Marisa") == scene.news("Olga") == ""
    scene.ask("Ana", "Popa")
    assert "nadie me hable" in scene.news("Olga")
    assert scene.news("Marisa") == ""


def test_two_games_run_side_by_side(scene):
    first, second = scene.resume_game(name="Proa"), scene.start_game(name="Popa", first_night="2d")
    first.order(Ana="mato a Eva", Bea="protejo a Dani", Carlos="espío a Dani")
    second.order(Ana="mato a Gala", Bea="protejo a Dani", Carlos="espío a Dani")
    first.close()
    assert (first.turn, second.turn) == ("day-1", "night-1")
    second.close()
    assert (first.dead, second.dead) == (["Eva"], ["Gala"])


def test_a_message_that_may_be_for_another_game_is_never_shown_to_this_ones_master(scene):
    proa = scene.resume_game(name="Proa", master="Marisa")
    scene.start_game(WITH_MARISA, name="Popa", master="Olga")
    scene.ask("Bea", "mato a Dani o a Marisa")
    proa.order(Ana="espío a Dani", Carlos="espío a Dani")
    proa.close()
    told = scene.news("Marisa")
    assert "Bea" in told
    assert "mato" not in told
    assert proa.cards == []


@pytest.mark.parametrize(
    ("subject", "answer"), [("Re: Proa · Día 1", "No he hecho nada"), ("hola", "para qué partida")]
)
def test_what_a_master_says_of_her_game_never_reaches_the_game_that_she_plays_in(scene, subject, answer):
    scene.resume_game(name="Proa", master="Marisa")
    scene.start_game(WITH_MARISA, name="Popa", master="Gala")
    assert answer in scene.ask("Marisa", "¿Puedes quitarle la tarjeta a Bea, la Doctora?", subject=subject)
    assert scene.news("Gala") == ""


def test_an_order_for_a_game_that_is_over_does_not_land_in_another(scene):
    proa, popa = scene.resume_game(name="Proa"), scene.start_game(name="Popa")
    proa.master(cancel_game)
    assert "para qué partida" in scene.ask("Bea", "En Proa: protejo a Dani")
    assert "para qué partida" in scene.ask("Bea", "protejo a Eva", subject="Re: Proa · Noche 1")
    assert popa.state.orders == []
    assert "proteger a Eva" in scene.ask("Bea", "Popa")


def test_one_name_may_begin_with_another(scene):
    first, second = scene.resume_game(), scene.start_game(name="Titanic 2")
    second.order(Bea="protejo a Dani")
    scene.ask("Carlos", "En Titanic 2: espío a Dani")
    assert (len(first.state.orders), len(second.state.orders)) == (0, 2)


def test_merely_mentioning_a_game_does_not_choose_it(scene):
    proa, popa = scene.start_game(CAST | {"Gala": "susurrante"}, name="Proa"), scene.start_game(name="Popa")
    scene.ask("Bea", "protejo a Dani")
    scene.ask("Bea", "Popa no, la otra")
    assert popa.state.orders == []
    proa.order(Gala="susurro a Dani: nos vemos en popa esta noche")
    assert [order.action for order in proa.state.orders] == ["whisper"]
