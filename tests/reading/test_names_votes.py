import random

import pytest

from conteur.errors import UserError
from conteur.reading.names import Fit, Roster

BYSTANDERS = ["Wenceslao", "Ursule"]


def read(written, *names):
    return Roster({name: [name] for name in (*names, *BYSTANDERS)}).match_vote(written)


@pytest.mark.parametrize(
    ("written", "names", "why"),
    [
        ("María", ["María", "Maria", "Mario"], "exact"),
        ("Nadie", ["Nadie", "Nadia"], "exact"),
        ("🐺", ["🐺"], "exact"),
        ("ANABEL!", ["Anabel", "Ana"], "accents_or_spacing"),
        ("jean pierre", ["Jean-Pierre", "Jean"], "accents_or_spacing"),
        ("coeur de loup", ["Cœur de Loup"], "accents_or_spacing"),
        ("sombra", ["xXSombraXx", "Sombrerero"], "decoration"),
        ("Zoé", ["[LG] Zoé", "[LG] Max"], "decoration"),
        ("lobo gris", ["L0b0_Gr1s"], "decoration"),
        ("m4rt4", ["Marta", "María"], "decoration"),
        ("Luiiiis", ["Luis", "Luisa"], "doubled_letters"),
        ("Trueno", ["Rayo y Trueno"], "word"),
        ("Dupont Marie", ["Marie Dupont", "Marie Curie"], "word"),
        ("Fer", ["Fernando", "Felipe"], "prefix"),
        ("Juanma", ["Juan Manuel", "Juan Carlos"], "prefix"),
        ("JP", ["Jean-Pierre", "Jean-Luc"], "initials"),
        ("J.-P.", ["Jean-Pierre", "Jean-Luc"], "initials"),
        ("MA", ["Miguel Ángel", "Marta"], "initials"),
        ("DL", ["La Dama del Lago"], "initials"),
        ("GN", ["gatonegro", "Gonzalo"], "hidden_initials"),
        ("Bíctor", ["Víctor", "Héctor"], "sound"),
        ("Elena", ["Helena"], "sound"),
        ("Frenando", ["Fernando", "Armando"], "typo"),
        ("Guilaumme", ["Guillaume"], "doubled_letters"),
        ("Paco", ["Francisco", "Pablo"], "short_form"),
        ("Chema", ["José María", "María"], "short_form"),
        ("Bill", ["William_77"], "short_form"),
        ("Francisco", ["Paco", "Pablo"], "full_form"),
        ("Paquito", ["Francisco"], "diminutive"),
        ("Juanita", ["Juana", "Juan"], "diminutive"),
        ("Carlitos", ["Carlos", "Carla"], "diminutive"),
        ("lobito", ["ElLoboFeroz"], "diminutive"),
        ("Pierrot", ["Pierre"], "diminutive"),
        ("Juju", ["Julien", "Jeanne"], "pet_name"),
        ("Susi", ["Susana"], "pet_name"),
        ("Majo", ["María José", "Mario"], "contraction"),
        ("Juan Manuel", ["Juanma"], "full_form"),
        ("Niko", ["Nicolas"], "sound"),
        ("IoIa", ["lola"], "look_alike"),
        ("Trotamundos7", ["Trotamundos4"], "other_number"),
        ("tortamndas", ["Trotamundos"], "typo"),
        ("feroz", ["elloboferoz"], "inside"),
    ],
)
def test_the_first_name_wins_on_this_evidence(written, names, why):
    match = read(written, *names)
    assert (match.key, match.why) == (names[0], why)


@pytest.mark.parametrize(
    "written",
    [
        "a Marta",
        "¡¡Marta!!",
        "mi voto va para la Martita",
        "Marta, lo siento mucho",
        "Marta porque defiende a Luis",
        "Marta por no hablar",
        "Marta que no para de mentir",
        "Marta y punto",
        "Marta, no me fío",
        "la pesada de Marta",
        "Marta otra vez",
        "Marta (2 votos)",
        "je vote contre Marta, désolé",
        "Marta sans hésiter",
        "cette fourbe de Marta",
        "unvote, vote Marta",
        "Marta L-2",
        "Marta[/color]",
        "@marta",
        "Luis --> Marta",
        "Marta -> fuera",
        "Marta, ahora sí",
    ],
)
def test_talk_around_the_name_is_left_aside(written):
    assert read(written, "Marta", "María", "Luis", "Porthos", "Conchita", "Losada").key == "Marta"


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Mar", ["Marco", "Marta"]),
        ("Marti", ["Marta", "Martín"]),
        ("Lu", ["Luis"]),
        ("Lu", ["Lobo Urbano"]),
        ("JP", ["Jean-Pierre", "Jean-Paul"]),
        ("Juju", ["Julien", "Julie"]),
        ("Juan", ["Juan Carlos", "Juanito"]),
        ("Anabel", ["Ana"]),
        ("Ana", ["Mariana"]),
        ("María", ["Mario"]),
        ("Marta", ["María"]),
        ("Luis", ["Luisa"]),
        ("Luisita", ["Luis"]),
        ("Juanito", ["Juana"]),
        ("Louise", ["Louis"]),
        ("Renée", ["René"]),
        ("Paul", ["Pauline"]),
        ("Loba", ["Lobo"]),
        ("Hernando", ["Fernando"]),
        ("Ana Belén", ["Ana"]),
        ("Jean-Marc", ["Jean-Marie"]),
        ("Juan Pablo", ["Juan Carlos"]),
        ("Jugador3", ["Jugador1"]),
        ("Jugador 3", ["Jugador1"]),
        ("nadie", ["Nadia"]),
        ("en blanco", ["Blanca"]),
        ("vote blanc", ["Blanche"]),
        ("personne", ["Perséphone"]),
        ("MJ", ["Marie-Jeanne"]),
        ("mod", ["Modesto"]),
        ("Ana o Luis", ["Ana", "Luis"]),
        ("Ana o Pepe", ["Ana"]),
        ("Ana, María", ["Ana", "María", "Ana María"]),
        ("no voto a Ana", ["Ana"]),
        ("a Ana no", ["Ana"]),
        ("pas Marie", ["Marie"]),
        ("todos menos Ana", ["Ana"]),
        ("quito mi voto a Ana", ["Ana"]),
        ("quizá Ana", ["Ana"]),
        ("Ana si miente", ["Ana"]),
        ("Ana por pesada... es broma", ["Ana"]),
        ("cambio a Ana por Luis", ["Ana", "Luis"]),
        ("Ana porque miente. No, mejor Luis", ["Ana", "Luis"]),
        ("Ana/Pepe", ["Ana"]),
        ("a Ana o a Pepe", ["Ana"]),
        ("Ana --> Pepe", ["Ana"]),
        ("Ana o nadie", ["Ana"]),
        ("el que mató a Ana", ["Ana"]),
        ("le maire", ["Marie"]),
        ("un loup", ["Loup Gris"]),
        ("Pepe", ["Pedro"]),
        ("Ramira", ["Ramiro"]),
        ("Larina", ["Marina"]),
        ("Marie-Laure", ["Marie-Lou"]),
        ("Caballero Rojo", ["Caballero Negro"]),
        ("el gato de Ana", ["Ana"]),
        ("Ana's cat", ["Ana"]),
        ("pido la luna", ["Luna"]),
        ("una pizza con piña", ["Conchita", "Unai"]),
        ("", ["Ana"]),
        ("!!", ["Ana"]),
    ],
)
def test_a_doubtful_vote_is_for_nobody(written, names):
    assert read(written, *names).key is None


def test_a_doubt_names_those_to_ask_about():
    assert read("Mar", "Marco", "Marta").candidates == ("Marco", "Marta")
    assert read("Mario", "María").fit is Fit.NEAR


def test_the_names_of_one_person_are_no_rivals():
    roster = Roster({"7": ["Margarita77", "Marga", "Lady Margaret"], "8": ["Luis"]})
    assert {roster.match_vote(written).key for written in ("marg", "Margarita (Marga)", "LM")} == {"7"}


def test_running_text_is_not_read_as_boldly():
    roster = Roster({"7": ["Francisco"], "8": ["gatonegro"]})
    assert [roster.match(written).key for written in ("Paco", "GN")] == [None, None]


def test_a_community_adds_its_own_words(tmp_path):
    own = '[ca]\r\nnobody = ["ningú"]\r\n[ca.short_forms]\r\nFrancesc = ["Cisquet"]\r\n'
    (tmp_path / "names.toml").write_bytes(own.encode("cp1252"))
    names = {name: [name] for name in ("Francesc", "Ningunear", "José")}
    roster = Roster(names, tmp_path)
    assert [roster.match_vote(written).key for written in ("Cisquet", "ningú", "Pepe")] == ["Francesc", None, "José"]
    assert Roster(names, tmp_path / "empty").match_vote("Cisquet").key is None


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('[es]\nnobodi = ["x"]', "did you mean nobody"),
        ('[es]\nnobody = "x"', "es.nobody: this must be a list"),
        ('nobody = ["x"]', "under a heading"),
        ("[es", "not valid TOML"),
    ],
)
def test_a_mistake_in_those_words_is_explained(tmp_path, text, advice):
    (tmp_path / "names.toml").write_text(text)
    with pytest.raises(UserError, match=advice):
        Roster({}, tmp_path)


def test_any_text_gets_an_answer_that_ignores_the_order_of_the_roster():
    chance = random.Random(3)
    pieces = [*"aeilmnorsAMX 013_-.,[]()'@ñé🐺\n\u0301\u200b", "Ana", "ito", " de ", " no ", " o ", "xX", "Mar", " a "]

    def text():
        return "".join(chance.choices(pieces, k=chance.randint(1, 8)))

    for _ in range(100):
        names = list(dict.fromkeys(text() for _ in range(6)))
        forwards, backwards = (Roster({name: [name] for name in each}) for each in (names, names[::-1]))
        for written in (text(), names[0] + text()):
            assert forwards.match_vote(written).key == backwards.match_vote(written).key
        if names[0].strip():
            assert names[0] in forwards.match_vote(names[0]).candidates
