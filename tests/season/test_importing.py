import pytest

from conteur.errors import UserError
from conteur.service.season import ledger
from conteur.store.tables import Game


def test_an_import_sets_totals_and_a_second_adds_nothing(club):
    club.play({"Alice": 60, "Bruno": 10}, winners=["Alice"])
    (change,) = club.load("alice;500;4;9")
    assert (change.name, change.before, change.after) == ("Alice", (60, 1, 1), (500, 4, 9))
    assert club.load("alice;500;4;9") == []
    club.play({"Alice": 20})
    assert club.totals() == {"Alice": (520, 4, 10), "Bruno": (10, 0, 1)}


def test_a_missing_column_or_an_empty_cell_keeps_its_total(club):
    club.load("Alice;500;4;9")
    club.load("Alice;600", headings="Pseudo;XP")
    club.load("Alice;;5;")
    assert club.totals() == {"Alice": (600, 5, 9)}


def test_a_name_waits_for_its_member_then_follows_his_account(club):
    club.load("l’ancêtre;500;4;9")
    club.see("L'Ancêtre")
    club.see("Papy", formerly="L'Ancêtre")
    game = club.seat("Papy")
    with club.transaction() as session:
        (record,) = ledger.records_of(session, session.get_one(Game, game))
    assert (record.seat, record.xp, record.won, record.played) == ("Papy", 500, 4, 9)
    club.see("L'Ancêtre")
    assert club.totals() == {"Papy": (500, 4, 9)}


def test_a_new_name_that_the_daemon_learns_later_is_not_paid_twice(club):
    club.load("Alice;100;1;2")
    club.play({"Alice": 60})
    club.load("Alix;160;1;3")
    club.play({"Alice": 10})
    club.see("Alix", formerly="Alice")
    assert club.totals() == {"Alix": (170, 1, 4)}


def test_a_correction_after_an_import_moves_the_total_by_the_difference_down_to_zero(club):
    game = club.play({"Alice": 60, "Bruno": 60})
    club.load("Alice;500", "Bruno;10")
    club.end(game, {"Alice": 30, "Bruno": 30})
    assert club.totals() == {"Alice": (470, 0, 1), "Bruno": (0, 0, 1)}


def test_a_misspelt_name_is_pointed_out_and_zeros_remove_it(club):
    club.play({"Éloïse": 60})
    assert [change.remark for change in club.load("Eloïse;500", "Zoé;5")] == [
        "new name; did you mean Éloïse?",
        "new name",
    ]
    club.load("Eloïse;0;0;0", "Éloïse;0;0;0")
    assert club.totals() == {"Zoé": (5, 0, 0)}


def test_a_member_listed_twice_stops_the_whole_import(club):
    club.see("Alice")
    club.see("Alix", formerly="Alice")
    with pytest.raises(UserError, match="line 4: Alix is already on line 3, as Alice"):
        club.load("Bruno;5", "Alice;1", "Alix;2")
    assert club.totals() == {}


def test_two_accounts_of_one_name_are_told_apart(club):
    club.play({"Alice": 60, "Bruno": 10})
    club.see("Alice", formerly="Bruno")
    with pytest.raises(UserError, match=r'line 2: .* Write "Alice \(#100\)" or "Alice \(#101\)"'):
        club.load("Alice;5")
    club.load("Alice (#101);5")
    assert club.totals() == {"Alice (#100)": (60, 0, 1), "Alice (#101)": (5, 0, 1)}
