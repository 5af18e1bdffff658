import pytest

from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, read_in_any_language

NAMES = ["Berta", "z0rro", "Kaos", "Sh4dow_Wolf", "Valentina", "BigBoss77", "Nicolás", "Tía Rosa", "PetitChat", "Malo"]


def meant(written, *names):
    return Roster({name: [name] for name in names}).match(written).key


def read(text):
    roster = Roster({name: [name] for name in NAMES})
    return read_in_any_language(text, menu_for("titanic", "doctora"), roster, "titanic", "Berta")[1][0]


@pytest.mark.parametrize(
    ("leet", "plain"), [("z0rro", "zorro"), ("k4os", "Kaos"), ("Sh4dow", "shadow"), ("L0b0", "lobo"), ("A1ex", "alex")]
)
def test_leet_is_read_both_ways(leet, plain):
    assert meant(plain, leet, "Ana") == leet
    assert meant(leet, plain, "Ana") == plain
    assert [meant(written, leet, plain) for written in (leet, plain)] == [leet, plain]


@pytest.mark.parametrize(
    ("written", "names"),
    [("zorro", ["z0rro", "zorr0"]), ("Luisa", ["Luis4"]), ("M4rio", ["María"]), ("Jugador4", ["Jugador1"])],
)
def test_leet_does_not_make_another_name(written, names):
    assert meant(written, *names) is None


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("protejo a zorro", "z0rro"),
        ("protejo a k4os", "Kaos"),
        ("protejo a shadow", "Sh4dow_Wolf"),
        ("protejo a vale", "Valentina"),
        ("protejo a la tía", "Tía Rosa"),
        ("protect boss", "BigBoss77"),
        ("je protège petit", "PetitChat"),
        ("nico esta noche", "Nicolás"),
        ("buenas! nico, gracias", "Nicolás"),
        ("protejo a Kaos, vale", "Kaos"),
        ("I protect Kaos boss", "Kaos"),
    ],
)
def test_a_handle_is_found_in_an_order(text, target):
    assert read(text) == Ordered("protect", (target,))


@pytest.mark.parametrize("text", ["vale", "gracias, vale", "hola, nico", "thanks boss", "je protège mal"])
def test_an_everyday_word_is_no_nickname_elsewhere(text):
    assert not isinstance(read(text), Ordered)
