from dataclasses import replace

import pytest

from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.odds import ASK, TALK, Candidate, Case, Word
from conteur.reading.odds.judgement import decide
from conteur.reading.orders import Ordered, Unclear, parse, read_in_any_language

ANA, LUIS = Ordered("kill", ("Ana",)), Ordered("kill", ("Luis",))
CANDIDATES = (Candidate(ASK), Candidate(TALK), Candidate(ANA, "kill", (0,)), Candidate(LUIS, "kill", (1,)))
LOST = Case((Word("", "name"), Word("", "name")), CANDIDATES, ASK, ("no_action",), is_vetoed=False)
SURE, LIKELY = [0, 0, 20, 0], [0, 0, 3, 0]


@pytest.mark.parametrize(
    ("changes", "scores", "meaning"),
    [
        ({}, SURE, ANA),
        ({}, LIKELY, ASK),
        ({"parsed": ANA}, LIKELY, ANA),
        ({"parsed": ANA}, [0, 0, 1, 1], ASK),
        ({"parsed": LUIS}, SURE, ASK),
        ({"is_vetoed": True}, SURE, ASK),
        ({"words": (Word("anulo", "firm", frozenset({"cancel"})),)}, SURE, ASK),
        ({"parsed": TALK}, [0, 3, 0, 0], TALK),
        ({"parsed": ANA}, [0, 3, 0, 0], ASK),
    ],
)
def test_the_odds_must_be_higher_where_the_grammar_disagrees(changes, scores, meaning):
    assert decide(replace(LOST, **changes), scores).meaning == meaning


def test_a_question_offers_the_likely_orders_best_first():
    assert decide(LOST, [0, -9, 1, 2]).likely == (LUIS, ANA)


def test_the_shipped_weights_read_an_idiom_that_the_grammar_does_not_know():
    roster = Roster({name: [name] for name in ("Olga", "Ana", "Luis")})
    message = ("Esta noche le toca el premio gordo a Luis", menu_for("titanic", "asesino"), roster, "titanic", "Olga")
    assert isinstance(parse(*message)[1][0], Unclear)
    assert read_in_any_language(*message)[1] == [LUIS]
