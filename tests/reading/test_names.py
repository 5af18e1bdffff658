import pytest

from conteur.reading.names import Roster


def meant(written, *names):
    return Roster({name: [name] for name in names}).match(written).key


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("ELOISE", ["Éloïse", "Elena"]),
        ("Anabel!", ["Anabel", "Ana"]),
        ("ana", ["Ana", "Anabel", "Mariana"]),
        ("maria", ["María", "Mario"]),
        ("María", ["María", "Maria"]),
        ("iñaki", ["Iñaki_88", "Inés"]),
        ("sombra", ["xX_Sombra_Xx", "Sombrerero"]),
        ("[\u200bLG] Zoé", ["[LG] Zoé", "[LG] Max"]),
        ("Fer", ["Fernando", "Felipe"]),
        ("lobo", ["ElLoboFeroz", "Luis"]),
        ("JP", ["Jean Pierre", "Juan"]),
        ("Frenando", ["Fernando", "Armando"]),
        ("Luiiiis", ["Luis", "Luisa"]),
        ("🐺", ["🐺", "Ana"]),
    ],
)
def test_the_first_name_is_the_clear_winner(written, names):
    assert meant(written, *names) == names[0]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Mar", ["Marco", "Marta"]),
        ("Lu", ["Luis"]),
        ("Anabel", ["Ana"]),
        ("Ana", ["Mariana"]),
        ("María", ["Mario"]),
        ("Marta", ["María"]),
        ("Luisa", ["Luis"]),
        ("Fernanda", ["Fernando"]),
        ("Ana", ["Ana María", "Anabel"]),
        ("Jugador3", ["Jugador1", "Ana"]),
        ("", ["Ana"]),
        ("!!", ["Ana"]),
    ],
)
def test_a_doubtful_name_is_nobody(written, names):
    assert meant(written, *names) is None


def test_all_the_names_of_one_person_lead_to_him():
    roster = Roster({"7": ["Marga", "Margarita77", "Lady Margaret"], "8": ["Luis"]})
    assert {roster.match(written).key for written in ("marg", "Margarita77", "lady margaret")} == {"7"}


def test_a_character_named_after_another_player_is_asked_about():
    assert Roster({"7": ["Ana"], "8": ["Luis", "Ana"]}).match("Ana").candidates == ("7", "8")
