import random

import pytest

from conteur.errors import UserError
from conteur.reading.challenges import Move, UnclearMove, read_move
from conteur.reading.challenges.reader import parse_move
from conteur.reading.names import Roster

ROSTER = Roster({name: [name] for name in ("Margot", "Pierre", "Gaspard_le_Noir", "Dame Irène", "Théo", "Le Borgne")})
ABILITIES = ["Armes blanches", "Esquive", "Bagarre", "Informatique", "Brawl", "Pelea"]


def read(text, extra=None):
    """By the grammar. The odds may turn its reading into a question or back, but never into another move."""
    parsed, settled = (
        parse_move(text, ROSTER, ABILITIES, "Margot", extra)[0],
        read_move(text, ROSTER, ABILITIES, "Margot", extra),
    )
    assert settled == parsed or isinstance(settled, UnclearMove) or isinstance(parsed, UnclearMove)
    return parsed


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("Pierre", "rock"),
        ("Bonsoir,\n\nPierre.\n\nMerci", "rock"),
        ("Contre Pierre je joue pierre, forcément", "rock"),
        ("[b]✊[/b]", "rock"),
        ("Margot ramasse une pierre et la fait sauter. (HRP : papier)", "paper"),
        ("Pierre joue toujours ciseaux, donc papeir", "paper"),
        ("pierre non papier", "paper"),
        ("Remplace ma pierre par papier stp", "paper"),
        ("Tu peux me mettre papier ?", "paper"),
        ("Ni pierre ni papier : ciseaux", "scissors"),
        ("Ciseaux, et si je perds tant pis", "scissors"),
        ("Oublie mon papier, je joue ciseaux", "scissors"),
        ("Papel... no, mejor piedra", "rock"),
        ("Scissors. No wait, rock.", "rock"),
    ],
)
def test_a_throw(text, sign):
    assert read(text) == Move("throw", sign=sign)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Je saute par la fenêtre, en physique", Move("declare", (), "physical")),
        ("Je lance une pierre sur Théo (action physique)", Move("declare", ("Théo",), "physical")),
        ("Nature : social\nCible : Irène\nAction : la convaincre", Move("declare", ("Dame Irène",), "social")),
        ("Je plaque Théo pour protéger Irène, action physique", Move("declare", ("Théo",), "physical")),
        ("Défi physique : je frappe Théo, enfin non, Irène", Move("declare", ("Dame Irène",), "physical")),
        ("Je domine gaspard, c'est du mental. Ciseaux", Move("declare", ("Gaspard_le_Noir",), "mental", "scissors")),
        ("Acción física: golpeo a Théo", Move("declare", ("Théo",), "physical")),
        ("Je reteste avec arme blanche", Move("retest", ability="Armes blanches")),
        ("retest info", Move("retest", ability="Informatique")),
        ("Retest Bagarre... euh non, Esquive", Move("retest", ability="Esquive")),
        ("Retest Bagarre, et je joue papier", Move("retest", sign="paper", ability="Bagarre")),
        ("Gasto un punto de Pelea para repetir", Move("retest", ability="Pelea")),
        ("Je contre son retest de Bagarre avec mon Esquive", Move("counter", ability="Esquive")),
        ("J'annule le retest de Théo avec un point d'esquive", Move("counter", ability="Esquive")),
        ("jrelance ac armes bl.", Move("retest", ability="Armes blanches")),
        ("Esquive pour la relance", Move("retest", ability="Esquive")),
        ("J'ai 2 en Bagarre, j'en claque un pour relancer", Move("retest", ability="Bagarre")),
        ("J'oppose ma Bagarre à sa relance", Move("counter", ability="Bagarre")),
        ("Je bloque la trappe, action physique", Move("declare", (), "physical")),
        ("I counter with Brawl", Move("counter", ability="Brawl")),
        ("Je garde mon point de Bagarre, pas de retest", Move("pass")),
        ("Non, je ne contrerai pas", Move("pass")),
        ("Oublie mon retest en Bagarre", Move("cancel")),
        ("Je retire mon signe, je réfléchis encore", Move("cancel")),
    ],
)
def test_other_moves(text, move):
    assert read(text) == move


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Margot s'assoit sur un banc de pierre et déplie un papier jauni.",
        "Merci Pierre !",
        "Pierre joue papier",
        "J'aurais dû jouer papier...",
        "Le papier bat la pierre, non ?",
        "Si je perds un retest, je perds deux traits ?",
        "Je passe te dire que la scène était top",
        "Je suis contre l'idée d'une pause",
        "Coge una piedra del suelo y sonríe a la luna.",
        "Je n'utilise pas le forum en vacances",
        "Il m'a soufflé « papier » pour rire",
        "That scene was mental, thanks all",
    ],
)
def test_talk(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Papier s'il attaque, sinon pierre", "condition"),
        ("Retest Bagarre. Si c'est autorisé bien sûr.", "condition"),
        ("Je joue pas ciseaux", "negation"),
        ("Ciseaux. Oh et puis zut, papier peut me sauver", "unsure"),
        ("Je dépense un point d'Esquive", "several_moves"),
        ("Je joue puits", "missing_sign"),
        ("Action mentale", "missing_deed"),
        ("Retest !", "missing_ability"),
        ("Retest en Conduite", "unknown_ability"),
        ("Action physique : je frappe Gontran", "unknown_name"),
        ("Action mentale : je fouille le bureau de Théo", "unclear_target"),
        ("pierre " * 2000, "too_long"),
    ],
    ids=lambda value: value[:40],
)
def test_what_is_asked_about(text, reason):
    assert read(text).reason == reason


@pytest.mark.parametrize(
    "text",
    [
        "jpasse",
        "Je jette l'éponge",
        "Je te laisse la victoire",
        "pas de retest je garde mes points",
        "Je conserve ma Bagarre pour plus tard",
        "Je ne vais pas gâcher un point",
        "J'ai choisi de ne pas contrer",
        "Tiro la toalla",
        "Let it slide",
    ],
)
def test_the_many_ways_of_passing(text):
    assert read(text) == Move("pass")


@pytest.mark.parametrize(
    "text",
    [
        "Super scène ! Tant pis pour cette fois",
        "Rien de plus, tu peux conclure",
        "Je passe pour saluer la compagnie",
        "J'abandonne, mon wifi rame",
        "Oh well, so be it",
    ],
)
def test_what_may_be_a_pass_is_offered_as_one(text):
    assert read(text) == UnclearMove("unsure", (Move("pass"),))


@pytest.mark.parametrize(
    "text",
    [
        "Je plie bagage devant cet énergumène",
        "Idem",
        "Mes traits sociaux fondent",
        "Merci la feuille !",
        "Non.",
        "Bravo à elle, je ne bronche pas",
        "J'ai un faible pour Esquive",
        "Je suis team ciseaux",
    ],
)
def test_what_is_not_plainly_talk_is_asked_about(text):
    assert isinstance(read(text), UnclearMove)


def test_a_nature_is_asked_for_and_the_rest_is_kept():
    options = tuple(Move("declare", ("Théo",), nature, "rock") for nature in ("physical", "social", "mental"))
    assert read("Je frappe Théo et je joue pierre") == UnclearMove("missing_nature", options)


def write_words(folder, text):
    (folder / "fr").mkdir()
    (folder / "fr" / "challenges.toml").write_bytes(text.encode("cp1252"))
    return folder


def test_a_community_adds_its_own_words(tmp_path):
    assert read("je joue pavé", write_words(tmp_path, '[signs]\r\nrock = ["pavé"]')) == Move("throw", sign="rock")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [('rock = ["x"]', "under"), ('[signs]\nwell = ["x"]', "no list well"), ('[signs]\nrock = "x"', "list of texts")],
)
def test_a_mistake_in_those_words_is_named(tmp_path, text, complaint):
    with pytest.raises(UserError, match=complaint):
        read("pierre", write_words(tmp_path, text))


PIECES = """je joue pierre Pierre papier une la de pas non si ou et mais contre retest annule le Théo Bagarre action
physique frappe passe pour avec son attends finalement remplace no rock piedra xyz ? , . : ( ' - ✊ 3"""


def test_any_jumble_of_words_gives_whole_moves_only():
    lots, pieces = random.Random(3), [*PIECES.split(), "\n"]
    for _ in range(400):
        reading = read(" ".join(lots.choices(pieces, k=lots.randint(1, 10))))
        for move in reading.options if isinstance(reading, UnclearMove) else filter(None, [reading]):
            needed = {"throw": move.sign, "declare": move.nature, "retest": move.ability, "counter": move.ability}
            assert needed.get(move.action, True)
            assert "Margot" not in move.targets
