"""Her table, as she may write it, and what is refused."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from conteur.errors import UserError
from conteur.game.ruleset import decide
from conteur.game.takeover import TakeOver, handover_of
from conteur.game.values import RuleError, Turn
from conteur.phrases import LANGUAGES, translate
from conteur.rules import find_rules
from conteur.service.takeover.creating import example, explanation
from conteur.service.takeover.players import read_players

NOW = datetime(2026, 4, 10, 18, tzinfo=UTC)
DAY_2 = Turn("day", 2)


def lines_of(table, rules="titanic"):
    return [(line.seat, line.cells) for line in read_players(table, find_rules(rules), None).lines]


def resumed(name, table, turn=DAY_2, left=timedelta(hours=6)):
    rules = find_rules(name)
    players = read_players(table, rules, None)
    dealt = rules.handover.deal(players.lines)
    state = rules.new_game(list(players.names), list(dealt.values()), rules.options_type(), "seed")
    return decide(rules, state, TakeOver(players.lines, turn, NOW, NOW + left), NOW)[0]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", ["titanic", "loups-garous", "challenges"])
def test_the_example_can_be_taken_over_in_each_language(rules, language):
    state = resumed(rules, example(rules, language))
    assert len(find_rules(rules).overview(state).alive) == (2 if rules == "challenges" else 4)
    assert len(explanation(rules)) == 9
    if rules != "challenges":
        assert lines_of(example(rules, language), rules) == lines_of(example(rules, "en"), rules)


@pytest.mark.parametrize(
    "table",
    [
        "Partida de abril\n\nNº\tJUGADOR\tROL\tMuerte\tTarjetas\tNotas\r\n"
        "1\tAna\tla SECTARIA\t-\t0\t\r\n2\tBea\tespia\tN1\t\tojo\r\n3\tEva\tPasajera\tviva\t1 voto\t\r\n",
        "| Pseudo | Role | Mort | Cartons |\n|---|---|---|---|\n| Ana | sectaire |\n"
        "| Bea | espionne | morte la nuit 1 |\n"
        "| Eva | passagère | | vote manqué |",
        'sep=,\nplayer,role,died,cards\n"Ana",Sectaria,,\n,,,\nBea,Espía,night 1,\nEva,pasajero,no,"vote"\nTotal,3,,',
    ],
)
def test_a_table_reads_the_same_however_it_was_made(table):
    assert lines_of(table) == lines_of("player;role;died;cards\nAna;sectaria\nBea;espia;night 1\nEva;pasajero;;vote")


def test_every_mistake_has_its_line_and_the_nearest_choices():
    table = example("titanic", "es").replace("Doctora", "Doctra").replace("; Carlos", "; Karlos").replace("día 1", "sí")
    with pytest.raises(UserError) as refusal:
        lines_of(table.replace("voto", "1") + "\nana; Pasajero")
    assert translate(refusal.value, "es").split("\n") == [
        "Línea 3: en Rol, no entiendo «Doctra». ¿Querías decir: Doctora?",
        "Línea 3: en Tarjetas, no entiendo «1». ¿Querías decir: vote/voto, ordre/orden/order?",
        "Línea 3: en Objetivo, no entiendo «Karlos». ¿Querías decir: Carlos?",
        "Línea 6: en Muerte, no entiendo «sí». ¿Querías decir: jour/día/day 2, nuit/noche/night 2?",
        "Línea 8: ana aparece dos veces.",
    ]


@pytest.mark.parametrize(
    ("rules", "old", "new", "reason"),
    [
        ("titanic", "Cards", "Cardz", 'Line 1: is the heading "Cardz" meant for'),
        ("titanic", "Role", "Job", "Line 1: a column is missing: rôle/rol/role"),
        ("titanic", "Gala; Pasajero", 'Gala; "Pasajero', "Line 7: a quotation mark"),
        ("titanic", "Sectaria; ", "Sectaria; night 2", "already over"),
        ("titanic", "vote", "2 votes", "Line 3: too many cards"),
        ("titanic", "1 bullet", "3 bullets", "Line 4: the Justiciera has two bullets"),
        ("titanic", "odd", "", "Line 2: say under Status"),
        ("titanic", "day 1", "day 2", "Line 6: that turn has not ended"),
        ("titanic", "night 1", "night 1 lynched", "Line 5: that cause of death"),
        ("titanic", "Gala; Pasajero", "Gala; Doctora", "Line 7: there is only one Doctora, who is on line 3"),
        ("titanic", "Gala; Pasajero", "Gala; Asesino", "Line 7: the Híbrido becomes"),
        ("loups-garous", "Sorcière", "Voyante", "Line 3: that goes with the role Sorcière, which nobody has"),
        ("loups-garous", "Luc; Loup-Garou", "Luc; Loup-Garou; night 2", "already over"),
        ("loups-garous", "Villageois; ", "Villageois; day 1", "Line 7: the lovers live and die together"),
        ("loups-garous", "chef, lover", "chef", "exactly two players"),
        ("loups-garous", "chef, ", "", "Who is the Chef"),
        ("challenges", "3 of 5", "03/05", 'Line 2: under Physical, "03/05" is not understood'),
        ("challenges", "3 of 5", "5/3", "what is left first"),
        ("challenges", "Victor", "\x1b[32mVictor", "Line 3: under Character, this holds a sign"),
        ("challenges", "Victor", "irene", "Line 3: irene is there twice"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(rules, old, new, reason):
    with pytest.raises((UserError, RuleError), match=reason):
        resumed(rules, example(rules, "en").replace(old, new, 1))


def test_a_vote_that_is_about_to_close_costs_no_card():
    rules = find_rules("titanic")
    states = [resumed("titanic", example("titanic", "en"), left=timedelta(hours=hours)) for hours in (1, 3)]
    assert [len(rules.debts(state, state.next_timer())) for state in states] == [0, 4]


def test_a_first_night_with_no_lovers_yet_waits_for_cupid():
    table = "joueur;rôle;statut\nLuc;loup;chef\nAna;cupi\nBob;simple villageois"
    assert resumed("loups-garous", table, Turn("night", 1)).next_timer().name == "cupid-1"


def test_an_ability_may_have_a_column_of_its_own():
    table = "Joueur;Perso;Physique;Social;Mental;Bagarre;Âge\nAna;Irène;5;4;3;1/2;27\nBob"
    (irene,) = resumed("challenges", table).characters.values()
    assert (irene.sheet.points, irene.spent) == ({"Bagarre": 2}, {"Bagarre": 1})


def test_rules_that_only_play_from_the_deal_say_so():
    with pytest.raises(RuleError, match="A game of mafia can't be taken over"):
        handover_of(SimpleNamespace(name="mafia"))
