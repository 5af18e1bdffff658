import pytest

from conteur.errors import UserError
from conteur.game.actions import Action
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered
from conteur.reading.replies import Asked, Declined, is_yes, read_reply

ROSTER = Roster({name: [name] for name in ("Marco", "Marta", "Luis", "La Fouine", "Léa")})
MARCO, MARTA = Ordered("kill", ("Marco",)), Ordered("kill", ("Marta",))
EITHER = Asked((MARCO, MARTA), Action("kill"))


@pytest.mark.parametrize(
    "text",
    ["2", "la segunda", "La seconde, merci !", "the second one", "sí, la 2", "the latter", "Marta", "perdón, a marta"],
)
def test_a_number_a_place_or_a_name_picks_an_option(text):
    assert read_reply(text, EITHER, ROSTER) == MARTA


@pytest.mark.parametrize(
    "text",
    [
        "sí",
        "3",
        "la primera o la segunda",
        "la primera no",
        "¿la segunda?",
        "Marta no",
        "no, Marta",
        "Mar",
        "gracias",
        "",
    ],
)
def test_an_answer_that_settles_nothing_picks_nothing(text):
    assert read_reply(text, EITHER, ROSTER) is None


@pytest.mark.parametrize("text", ["sí", "Si", "oui, c'est ça", "yes please", "Marco"])
def test_a_yes_takes_the_only_option(text):
    assert read_reply(text, Asked((MARCO,)), ROSTER) == MARCO


@pytest.mark.parametrize("text", ["no", "ninguno de los dos", "ni l'un ni l'autre", "neither, sorry"])
def test_he_may_have_meant_none(text):
    assert read_reply(text, EITHER, ROSTER) == Declined()


def test_a_name_completes_the_action_that_lacked_one():
    assert read_reply("La Fouine", Asked(action=Action("see")), ROSTER) == Ordered("see", ("La Fouine",))
    assert read_reply("a Luis", EITHER, ROSTER) == Ordered("kill", ("Luis",))
    assert read_reply("Luis", Asked(action=Action("redirect", targets=2)), ROSTER) is None


def test_a_name_that_every_option_shares_settles_nothing():
    links = tuple(Ordered("link", ("Léa", other)) for other in ("Marco", "Marta"))
    assert read_reply("Léa", Asked(links), ROSTER) is None
    assert read_reply("Léa", Asked(links[:1]), ROSTER) is None
    assert read_reply("Marta", Asked(links), ROSTER) == links[1]


def test_a_player_called_like_an_answer_is_not_taken_for_one():
    assert read_reply("Uno", EITHER, Roster({"Uno": ["Uno"], "Marco": ["Marco"]})) is None


@pytest.mark.parametrize(
    ("text", "agrees"),
    [
        ("Sí, es mía", True),
        ("oui", True),
        ("sí, pero a Luis", False),
        ("si quieres", False),
        ("¿sí?", False),
        ("no", False),
    ],
)
def test_only_a_plain_yes_is_a_yes(text, agrees):
    assert is_yes(text) == agrees


def test_a_community_adds_its_own_answers(tmp_path):
    (tmp_path / "replies.toml").write_text('yes = ["simón"]', "utf-8")
    assert is_yes("Simón", tmp_path)
    assert not is_yes("Simón")


def test_a_mistake_in_them_names_the_file_and_the_key(tmp_path):
    (tmp_path / "replies.toml").write_text('yess = ["simón"]', "utf-8")
    with pytest.raises(UserError, match=r"replies\.toml: yess"):
        is_yes("sí", tmp_path)
