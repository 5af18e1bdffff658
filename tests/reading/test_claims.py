import pytest

from conteur.reading.claims import looks_like_claim, names_a_role
from conteur.reading.names import Roster
from conteur.reading.vocabulary import load_vocabulary

SPANISH = load_vocabulary("es", "titanic")
ROSTER = Roster({"1": ["Ana"], "2": ["Luis"]})


@pytest.mark.parametrize(
    "post",
    [
        "soy la Doctora",
        "No me linchéis, que yo soy el ermitaño",
        "La espía soy yo",
        "Soy espía",
        "Me ha tocado ser la stripper",
        "anoche protegí a Ana",
        "protejo a Ana",
        "Esta noche voy a matar a Luis",
    ],
)
def test_ones_own_role_or_action_is_a_claim(post):
    assert looks_like_claim(post, SPANISH, ROSTER)


@pytest.mark.parametrize(
    "post",
    [
        "Ana es la Doctora",
        "no soy la Sectaria",
        "¿Y si soy la doctora?",
        "Soy inocente y Luis es el asesino",
        "Dicen que soy el híbrido",
        "Anoche alguien protegió a Ana",
        "La sectaria mato a Luis",
        "Luis va a matar a Ana",
        "Voto a Luis",
        "Me mato a trabajar",
    ],
)
def test_talk_of_others_and_denials_are_not(post):
    assert not looks_like_claim(post, SPANISH, ROSTER)


def test_a_role_is_named_in_either_gender():
    assert all(names_a_role(text, SPANISH) for text in ("soy DOCTOR", "ermitana aquí", "soy_la_sectaria", "hibrido"))
    assert not names_a_role("no sé nada del doctorado", SPANISH)
