import random

import pytest

from conteur.game.actions import CANCEL, PASS, Action, Menu
from conteur.reading.claims import looks_like_claim
from conteur.reading.introductions import offered_address, read_introduction
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, read_orders
from conteur.reading.replies import is_yes
from conteur.reading.text import mentions, own_text, without_mention
from conteur.reading.vocabulary import load_vocabulary
from conteur.reading.votes import Spoiled, Voted, read_vote
from conteur.reading.votes.runs import marked_runs

SPANISH = load_vocabulary("es", "titanic")
NAMES = ["Ana", "Ana María", "Luis", "Paso", "Nadie", "[LG] Zoé", "🐺", "El Capitán", "No"]
ROSTER = Roster({name: [name] for name in NAMES})
WHISPER = Action("whisper", takes_text=True)
ACTIONS = (Action("kill"), Action("redirect", 2), WHISPER, Action("answer", 0, takes_text=True), PASS, CANCEL)
RED = '<span style="color:red">'
WORDS = """
mato|mató|voto|susurro|respondo|redirijo el voto de|vote|paso|cancela|elijo|retiro mi voto|estado
a|a|a|no|si|y|o|que|porque|mejor|la|me|mí|sí misma|anoche|hoy|hola|gracias|dice|soy|doctora|bla|Pepe
Personaje:|Género:|mujer|a@b.es|@|titanic 2|...|->|\u200b|\u0301|\0|\ud800|İ|ß|{{|&#0;
"""
PIECES = [
    *NAMES,
    *WORDS.strip().replace("\n", "|").split("|"),
    *",.:;?¿!\n\"«»'()",
    *(RED, RED, "</span>", "<br>", "<blockquote>", "</blockquote>", "<li>", "<", "<!--", "</body>", "<img alt>"),
    *("[color=red]", "[/color]", '<font color="">', '<b style="color:rgb(1e999,0,0);font-size:.;opacity">'),
]


def read_every_way(text, menu):
    marked_runs(text)
    own_text(text)
    looks_like_claim(text, SPANISH, ROSTER)
    offered_address(text, SPANISH)
    is_yes(text)
    mentions(text, "Titanic-2")
    without_mention(text, "Titanic-2", SPANISH)
    orders = read_orders(text, menu, ROSTER, SPANISH, "Luis")
    return orders, read_vote(text, ROSTER, SPANISH), read_introduction(text, SPANISH)


@pytest.mark.parametrize("seed", range(3))
def test_any_text_gets_a_well_formed_reading(seed):
    dice = random.Random(seed)
    for _ in range(300):
        text = "".join(
            piece + dice.choice(["", " ", " ", " "]) for piece in dice.choices(PIECES, k=dice.randint(0, 12))
        )
        own = [action.name for action in dice.sample(ACTIONS, 3)]
        menu = Menu(ACTIONS, frozenset(own), dice.choice([None, own[0]]))
        orders, vote, introduction = read_every_way(text, menu)
        assert len(orders) in (1, 2), text
        for order in orders:
            if isinstance(order, Ordered):
                action = next(action for action in ACTIONS if action.name == order.action)
                assert order.action in (*own, "cancel"), text
                assert len(order.targets) == action.targets, text
                assert set(order.targets) <= set(NAMES), text
                assert bool(order.text) == action.takes_text, text
        assert not isinstance(vote, Voted) or (vote.target in NAMES and marked_runs(text)), text
        assert not isinstance(vote, Spoiled) or len(vote.written) <= 80, text
        assert "\n" not in (introduction.character or ""), text


def test_whatever_a_whisper_holds_it_stays_a_whisper():
    dice = random.Random(7)
    menu = Menu(ACTIONS, frozenset({"whisper", "answer", "pass"}), "whisper")
    for _ in range(300):
        text = " ".join(["ojo", *dice.choices(PIECES, k=8)]).strip()
        assert read_orders(f"Susurro a Ana: {text}", menu, ROSTER, SPANISH, "Luis") == [
            Ordered("whisper", ("Ana",), text)
        ]
