"""`conteur sheets` and `conteur direct`, on a game that no daemon has seen."""

import sqlite3
from contextlib import closing

import pytest

from conteur.cli.common import open_game
from conteur.game.commands import Begin
from conteur.rules.challenges.commands import DeclareAction, Deed
from tests.cli.desk import CONFIG, invoke
from tests.service.quick import quick_databases  # noqa: F401

BOARD = "http://127.0.0.1:9/"
SHEETS = "Nom;Joueur;Physique;Social;Mental;Bagarre\nLucrèce;Ana;4;3;5;2\nGarde;Carmen;3;2;2;\n"


@pytest.fixture
def do(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "conteur.toml").write_text(CONFIG.format(url=BOARD, poll="1m"))
    (tmp_path / "board.secret").write_text("secret\n")
    (tmp_path / "sheets.csv").write_text(SHEETS, encoding="utf-8")

    def rows():
        with closing(sqlite3.connect(tmp_path / "conteur.db")) as connection:
            return list(connection.iterdump())

    def do(*words, code=0, changes=True):
        before = None if changes else rows()
        output = invoke(*words, "--config", tmp_path / "conteur.toml", code=code).output
        assert changes or rows() == before
        return output.replace("\N{NO-BREAK SPACE}", " ")

    do("new", f"{BOARD}viewtopic.php?t=1", "Ana", "Luc", "--rules", "challenges", "--name", "masques")
    return do


def test_sheets_are_entered_just_after_the_game_is_made(do, tmp_path):
    (tmp_path / "broken.csv").write_text(f"{SHEETS}Max;Luc;1;x;1", encoding="utf-8")
    assert 'line 4: Max: social "x"' in do("sheets", "masques", "broken.csv", code=1, changes=False)
    assert "Entered 2 sheets." in do("sheets", "masques", "sheets.csv")
    assert do("sheets", "masques", changes=False).splitlines() == [
        "Lucrèce (Ana)",
        "  physical 4/4, social 3/3, mental 5/5, Celerity 0",
        "  Bagarre 2/2",
        "Garde (the storyteller)",
        "  physical 3/3, social 2/2, mental 2/2, Celerity 0",
        "No sheet yet: Luc.",
    ]
    assert "Max" in do(
        "direct", "masques", "fiche Max (Luc) : physique 1, social 1, mental 1\nautorise Bagarre en physique"
    )
    assert "Max" in do("direct", "masques", "état", changes=False)
    assert "no command" in do("direct", "masques", "blabla", code=1, changes=False)
    assert "fin du scénario" in do("direct", "masques", "aide", changes=False)
    assert "« Maxx »" in do("direct", "masques", "fiche", "Maxx", code=1, changes=False)


def test_sheets_outlive_a_change_of_players_before_the_start(do):
    do("sheets", "masques", "sheets.csv")
    do("enrol", "masques", "Zoé")
    do("enrol", "masques", "--drop", "Luc")
    shown = do("sheets", "masques")
    assert "Lucrèce (Ana)" in shown
    assert "No sheet yet: Zoé." in shown


def test_she_directs_a_scenario_to_its_end(do, tmp_path):
    do("sheets", "masques", "sheets.csv")
    with open_game(tmp_path / "conteur.toml", "masques") as table:
        table.apply(Begin())
    assert "Taverne" in do("direct", "masques", f"scène Taverne : Ana, Garde {BOARD}viewtopic.php?f=2&t=7")
    with open_game(tmp_path / "conteur.toml", "masques") as table:
        assert table.state.scenes["Taverne"].place.topic == f"{BOARD}viewtopic.php?t=7"
        table.apply(DeclareAction("1", "Lucrèce", Deed("physical", against="Garde", sign="scissors")))
    assert "ciseaux" not in do("direct", "masques", "état\nfiche Ana", changes=False)
    do("direct", "masques", "reste Ana : physique 1")
    assert "These scenes close: Taverne" in do("direct", "masques", "fin du scénario", code=1, changes=False)
    assert "physical 1/4" in do("sheets", "masques")
    do("direct", "masques", "fin du scénario", "--yes")
    assert "physical 4/4" in do("sheets", "masques")


def test_other_rules_have_no_storyteller(do):
    do("new", f"{BOARD}viewtopic.php?t=2", "Olga", "Irene", "Pau", "Eva", "Quique", "--name", "barco")
    for words in (("sheets", "barco"), ("direct", "barco", "état")):
        assert "barco is a game of titanic" in do(*words, code=1, changes=False)
