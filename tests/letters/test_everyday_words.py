"""What she types on a phone, and what a player's seat makes of her words."""

import pytest

from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, Unclear, read_in_any_language
from tests.letters.test_reading import read, requests
from tests.service.scene import CAST


def as_doctora(text):
    roster = Roster({name: [name] for name in ("Ana", "Diego")})
    return read_in_any_language(text, menu_for("titanic", "doctora"), roster, "titanic", "Ana")[1][0]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Bea protege a Luis", "protege a Luis"),
        ("bon, Bea protège Luis", "protège Luis"),
        ("Bea saves Luis", "saves Luis"),
    ],
)
def test_what_a_player_does_is_entered_as_her_order(text, order):
    assert requests(text) == [("order", {"player": "Bea", "text": order})]


@pytest.mark.parametrize("text", ["Bea protege a Luis?", "Bea no protege a Luis", "Bea mata a todos de risa"])
def test_talk_of_a_player_is_no_order(text):
    assert [line.intent for line in read(text)] == [None]


@pytest.mark.parametrize(
    ("text", "time"), [("amplía el plazo 2h", "+2h"), ("prolonge 2 heures", "+2 heures"), ("repousse à 22h", "à 22h")]
)
def test_hours_that_she_adds_are_no_time_of_day(text, time):
    assert requests(text) == [("deadline", {"time": time})]


def test_words_of_the_game_enrol_nobody():
    assert [line.intent for line in read("apunta la tarjeta de Ana")] == [None]


@pytest.mark.parametrize(
    "text",
    ["echa a diego", "echo a diego", "sustituye a diego", "zarandea a diego porfa", "vire diego", "pardon Diego"],
)
def test_a_verb_that_is_not_her_roles_gets_a_question(text):
    assert isinstance(as_doctora(text), Unclear)


@pytest.mark.parametrize("text", ["protege a diego", "a diego", "amurallo a diego", "cambia a diego", "protects Diego"])
def test_her_own_verb_or_a_bare_name_is_still_an_order(text):
    assert as_doctora(text) == Ordered("protect", ("Diego",))


@pytest.mark.slow
def test_the_history_has_real_names_and_the_log_no_draft_that_was_only_previewed(scene, day, caplog):
    caplog.set_level("INFO", "conteur")
    day.act("review")
    day.act("nickname", player="Ana", nickname="Anita")
    for name in CAST:
        scene.ask("Marisa", "anita vota a bea" if name == "Ana" else f"{name} vota a Ana")
    history = scene.ask("Marisa", "historial")
    assert "voto de Ana" in history
    assert "anita" not in history
    assert "Responde «sí»" in scene.ask("Marisa", "termina la partida")
    assert "a draft waits" not in caplog.text
    scene.ask("Marisa", "sí")
    assert caplog.text.count("a draft waits") == 1


@pytest.mark.slow
def test_a_line_like_no_command_gets_examples(scene, day):
    assert "Ana vota a Luis" in scene.ask("Marisa", "zzz kkk")
