"""What her lines are taken to mean."""

import re
from pathlib import Path

import pytest

from conteur.errors import UserError
from conteur.reading.master.grammar import load_grammar
from conteur.reading.master.intents import INTENTS
from conteur.reading.master.lines import Reader
from conteur.reading.words import folded_words
from conteur.service.actions.verbs import VERBS
from conteur.service.letters.commands import request_of
from conteur.service.letters.helping import LANGUAGES, example_of

PLAYERS = {folded_words(name) for name in ("Ana", "Bea", "Luis", "Jean de la Lune", "No Name", "Merci", "Émile")}
MANUAL = Path(__file__).parents[2] / "docs/running/messages.md"


def read(text, words=None):
    return Reader(load_grammar(words), lambda name: folded_words(name) in PLAYERS).lines(text)


def requests(text, words=None):
    lines = read(text, words)
    assert all(line.is_clear for line in lines), lines
    return [(each.verb, each.arguments) for each in (request_of(line, load_grammar(words)) for line in lines)]


def test_every_action_has_its_words():
    assert set(VERBS) <= {verb for verb, _ in INTENTS.values()}


def test_each_example_of_the_help_and_the_manual_means_what_it_claims():
    rows = re.findall(r"^\| `(\w+)` \| (.+) \| (.+) \| (.+) \|$", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert {intent for intent, *_ in rows} == set(INTENTS)
    for intent, *examples in rows:
        assert examples == [example_of(intent, language) for language in LANGUAGES]
        for example in examples:
            assert [(line.intent, line.unclear) for line in read(example)] == [(intent, ())], example


@pytest.mark.parametrize(
    ("text", "verb", "arguments"),
    [
        ("Hola! ANA VOTA A LUIS, gracias 😊", "vote", {"player": "ANA", "target": "LUIS"}),
        ("Jean de la Lune vote pour emile", "vote", {"player": "Jean de la Lune", "target": "emile"}),
        ("annule le vote d’Émile stp", "void", {"player": "Émile"}),
        ("gracier No Name", "pardon", {"player": "No Name"}),
        ("gracier Merci", "pardon", {"player": "Merci"}),
        ("quítale la tarjeta de abstención a Ana", "pardon", {"player": "Ana", "kind": "abstention"}),
        ("orden de Bea: no hago nada, ¿vale?", "order", {"player": "Bea", "text": "no hago nada, ¿vale?"}),
        ("repousser à 22h", "deadline", {"time": "à 22h"}),
        ("repousse de 6h", "deadline", {"time": "+6h"}),
        ("aplaza 2 horas", "deadline", {"time": "+2 horas"}),
        ("plazo +6h", "deadline", {"time": "+6h"}),
        ("cierra el turno a las 22:00", "deadline", {"time": "a las 22:00"}),
        ("inscribe a Zoe, «Sal y Pimienta» y a Noa, gracias", "enrol", {"names": ["Zoe", "Sal y Pimienta", "Noa"]}),
        ('remplace Ana par "Pas Moi"', "replace", {"player": "Ana", "newcomer": "Pas Moi"}),
        ("réécrire 2 : Il pleut.\n\ntuer Luis", "rewrite", {"number": "2", "text": "Il pleut.\n\ntuer Luis"}),
        ("pausa\n\n> mata a Luis", "pause", {}),
        ("¿Cómo va la partida?", "status", {}),
        ("me he equivocado, deshaz el ultimo veredicto", "undo", {}),
        ("cierra la votacion ya xfa", "close", {}),
        ("dales 2 horas mas", "deadline", {"time": "+2 horas"}),
        ("alarga el dia 2 horas", "deadline", {"time": "+2 horas"}),
        ("bea queria votar a ana", "vote", {"player": "bea", "target": "ana"}),
        ("el voto de bea no vale", "void", {"player": "bea"}),
        ("ponle una amarilla a luis por no votar", "card", {"player": "luis", "kind": "abstention"}),
        ("Zoe entra por luis", "replace", {"player": "luis", "newcomer": "Zoe"}),
    ],
)
def test_a_line_as_she_would_type_it(text, verb, arguments):
    assert requests(text) == [(verb, arguments)]


@pytest.mark.parametrize(
    "text",
    [
        *("no mata a Luis", "no perdones a Ana", "Ana no vota a Luis", "¿mata a Luis?", "pause ?", "mato a Luis"),
        *("ne pas tuer Luis", "Ana ne vote pas Luis", "je crois que Ana vote Luis", "don't kill Luis", "je tue Luis"),
        *("remplace Ana par Zoe si elle ne répond pas", "inscribe a Zoe mañana", "mata a Luis o a Ana"),
        *(
            "cierra el día 2",
            "clore le tour 2",
            "pausa no",
            "qué partida tan buena",
            "inscrire Zoe ?",
            "un jour de plus ?",
        ),
    ],
)
def test_a_doubt_a_negation_or_chatter_is_no_command(text):
    assert [line.is_clear for line in read(text)] == [False]


def test_a_community_adds_its_own_words(tmp_path):
    (tmp_path / "master.toml").write_text('[es.commands]\nkill = ["(tira|tirar) a {player} por la borda"]')
    assert requests("Tira a Luis por la borda", tmp_path) == [("kill", {"player": "Luis"})]


def test_a_mistake_in_them_is_named(tmp_path):
    (tmp_path / "master.toml").write_text('[es.commands]\nkill = ["tira a {jugador}"]')
    with pytest.raises(UserError, match=r"es\.commands\.kill: no such blank as \{jugador\}"):
        load_grammar(tmp_path)


def test_what_a_notice_tells_her_to_reply_is_understood():
    notices = (MANUAL.parents[2] / "templates").glob("*/*/master/*.j2")
    texts = (re.sub(r"\{\{.*?}}|\b(ANCIEN|SALE|OLD)\b", "Ana", file.read_text("utf-8")) for file in notices)
    replies = [reply for text in texts for reply in re.findall(r"^[«“](.+)[»”]$", text, re.MULTILINE)]
    assert len(replies) > 15
    assert [reply for reply in replies if not all(line.is_clear for line in read(reply))] == []
