"""Sheets, casts, wounds, seats and scenarios."""

from dataclasses import replace

import pytest

from conteur.game.commands import AskStanding, Begin, Join, Remove, Replace
from conteur.game.values import MASTER, RuleError
from conteur.rules.challenges import commands as c
from conteur.rules.challenges import events as e
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.sheets import Ability, Sheet
from tests.rules.challenges.table import INN, RULES, SHEETS, START, Table, of, one

AUDE = SHEETS[0]


def worn():
    """Aude has lost a physical trait and spent a point of Tir."""
    table = Table()
    table.fight("Aude", "Basile", "rock", "paper")
    table.play(c.AskRetest, "Aude", "Tir")
    table.play(c.CounterRetest, "Basile", "Esquive")
    table.play(c.PassWindow, "Aude")
    return table


def test_sheets_entered_in_the_lobby_reach_their_players_at_the_start():
    state = RULES.new_game(["ana"], None, ChallengesOptions(), "seed")
    assert not of(e.SheetShown, RULES.apply(state, c.SetSheets((AUDE,)), START))
    assert RULES.apply(state, c.OpenScene(INN, None, ("Aude",)), START)[0].reason == "not_begun"
    assert one(e.SheetShown, RULES.apply(state, Begin(), START)).to == "ana"
    with pytest.raises(RuleError, match="no roles"):
        RULES.new_game(["ana"], ["loup"], ChallengesOptions(), "seed")


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (replace(AUDE, physical=-1), "bad_number"),
        (replace(AUDE, abilities=(Ability("Tir", 1), Ability("TIR", 1))), "named_twice"),
        (replace(AUDE, name="rat"), "named_twice"),
        (replace(AUDE, name=" "), "no_name"),
        (replace(AUDE, seat="zoe"), "unknown_seat"),
        (replace(AUDE, seat="bob"), "seat_taken"),
    ],
)
def test_one_broken_sheet_stops_them_all(sheet, reason):
    assert Table().refusal(c.SetSheets((Sheet("Rat", MASTER, 1, 1, 1), sheet))).reason == reason


def test_what_is_spent_outlasts_a_new_sheet_unless_she_refills_it():
    table = worn()
    table.do(c.SetSheets((replace(AUDE, physical=0, abilities=()),)))
    assert table.pool("Aude") == 0
    stronger = replace(AUDE, name="AUDE", physical=7, abilities=(Ability("tir", 3),))
    table.do(c.SetSheets((stronger,)))
    assert (table.pool("Aude"), table.points("Aude", "tir")) == (6, 2)
    assert not of(e.SheetShown, table.do(c.SetSheets((stronger,))))
    assert one(e.SheetShown, table.do(c.SetSheets((stronger,), refill=True))).cause == "changed"
    assert (table.pool("Aude"), table.points("Aude", "tir")) == (7, 3)


def test_she_can_give_back_a_trait():
    table = worn()
    assert table.refusal(c.SetRemaining("Aude", 5, "physical")).number == 4
    table.do(c.SetRemaining("Aude", 4, "physical"))
    sheet = one(e.SheetShown, table.do(AskStanding("ana"))).sheet
    assert (sheet.pools[0].left, sheet.abilities[0].left) == (4, 1)


def test_the_end_of_a_scenario_closes_its_scenes_and_refills_the_sheets():
    table = worn()
    table.do(c.OpenScene(INN, None, ("Aude", "Basile")))
    table.do(c.NoteWound("Aude", "une morsure"))
    assert table.refusal(c.OpenScenario()).reason == "scenario_open"
    assert of(e.SceneClosed, table.do(c.EndScenario()))
    assert (table.pool("Aude"), table.points("Aude", "Tir"), table.state.timers) == (4, 2, {})
    assert table.state.characters["Aude"].wounds == ["une morsure"]
    assert table.refuses(c.DeclareAction, "Aude", c.Deed("mental")) == "no_scenario"
    assert one(e.ScenarioOpened, table.do(c.OpenScenario("La crue"))).number == 2
    table.do(c.EndChronicle())
    overview = RULES.overview(table.state)
    assert (overview.over, overview.winner) == (True, None)
    assert table.refuses(c.SkipRound, "Aude") == "chronicle_over"


def test_closing_a_scene_makes_the_result_final_and_pays_back_a_retest_never_thrown():
    table = Table("Aude", "Basile")
    table.declare("Aude", "Basile", "rock", celerity=1)
    table.declare("Basile", "Aude")
    table.play(c.ThrowSign, "Basile", "paper")
    table.play(c.AskRetest, "Aude", "Tir")
    table.do(c.CloseScene())
    assert table.outcomes == [("Aude", "failure")]
    assert (table.pool("Aude"), table.points("Aude", "Tir"), table.pool("Basile")) == (3, 2, 4)


def test_a_newcomer_gets_a_full_wait_and_whoever_aimed_at_a_leaver_declares_again():
    table = Table("Aude", "Basile")
    due = table.state.next_timer().due
    assert one(e.DeclarationWanted, table.do(c.EnterScene("côme"))).to == "cyr"
    assert table.state.next_timer().due > due
    assert table.refusal(c.EnterScene("Côme")).reason == "already_in_scene"
    table.declare("Aude", "Basile")
    assert one(e.ActionLapsed, table.do(c.LeaveScene("Basile"))).reason == "opponent_absent"
    assert table.awaited == [("Aude", "declare"), ("Côme", "declare")]


def test_dropping_a_sheet_calls_off_its_challenges():
    table = Table()
    table.declare("Aude", "Garde", "rock")
    table.do(c.DropSheet("Garde"))
    assert (table.outcomes, table.state.scenes, table.pool("Aude")) == ([("Aude", "dropped")], {}, 4)


@pytest.mark.parametrize(("name", "reason"), [("auberge", "scene_exists"), ("#1", "reserved_name"), ("", "no_name")])
def test_a_scene_needs_a_name_of_its_own(name, reason):
    assert Table("Aude").refusal(c.OpenScene(name, None, ())).reason == reason


def test_wounds_are_told_in_the_scene_and_healed_by_a_part_of_their_text():
    table = Table("Aude")
    for text in ("Morsure à la main", "Morsure au pied"):
        assert one(e.WoundNoted, table.do(c.NoteWound("Aude", text))).place.scene == INN
    assert table.refusal(c.HealWound("Aude", "morsure")).reason == "no_such_wound"
    assert one(e.WoundNoted, table.do(c.HealWound("Aude", "PIED"))).wounds == ("Morsure au pied",)
    table.do(c.HealWound("Aude"))
    assert table.state.characters["Aude"].wounds == []


def test_seats_come_and_go():
    table = Table()
    table.declare("Aude", "Basile")
    assert {event.to for event in of(e.ThrowWanted, table.do(Replace("bob")))} == {"ana", "bob"}
    assert MASTER in {event.to for event in of(e.ThrowWanted, table.do(Remove("bob")))}
    table.do(Join("dan"))
    assert table.refusal(c.AskSheet("dan")).reason == "no_character"
    assert RULES.overview(table.state).alive == ("ana", "cyr", "dan")
