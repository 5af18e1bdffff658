"""Each role, and what happens when their orders meet."""

import pytest

from conteur.rules.titanic.events import Chapter, Died, Receipt
from tests.rules.table import PASS, block, kill, protect, redirect, spy, titanic, watch, whisper

# The Sectaria


def test_a_death_reveals_the_role_and_its_owner_is_told():
    night = titanic(ana="sectaria", bea="espia").night(ana=kill("bea"))
    (death,) = night.one(Chapter).deaths
    assert (death.seat, death.role, death.cause) == ("bea", "espia", "killed")
    assert night.to("bea").one(Died).death == death


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [(kill, kill, "must_not_kill"), (spy, spy, "must_kill"), (spy, block, "must_kill"), (block, spy, "must_kill")],
)
def test_the_sectaria_alternates(first, second, reason):
    game = titanic(ana="sectaria")
    game.night(ana=first("p1"))
    game.lynch("p2")
    night = game.night(ana=second("p3"))
    assert night.refused == {"ana": reason}
    assert night.cards == {"ana": "inaction"}


def test_she_may_change_her_mind_until_her_first_order_is_played():
    game = titanic(ana="sectaria")
    game.order("ana", kill("p1"))
    assert game.night(ana=spy("p1")).deaths == {}
    game.lynch("p2")
    assert game.night(ana=kill("p1")).deaths == {"p1": "killed"}


def test_an_idle_first_night_leaves_her_choice_open():
    game = titanic(ana="sectaria")
    game.night()
    game.lynch("p1")
    assert game.order("ana", spy("p2")).refused == {}
    assert game.night(ana=kill("p2")).deaths == {"p2": "killed"}


def test_a_later_idle_night_uses_up_its_turn():
    game = titanic(ana="sectaria")
    game.night(ana=spy("p1"))
    game.lynch("p1")
    game.night()
    game.lynch("p2")
    assert game.order("ana", kill("p3")).refused == {"ana": "must_not_kill"}


def test_a_blocked_order_fixes_her_nights_all_the_same():
    game = titanic(ana="sectaria", bea="stripper")
    game.night(ana=spy("p1"), bea=block("ana"))
    assert game.order("ana", spy("p1")).refused == {"ana": "must_kill"}


def test_an_order_whose_target_was_lynched_fixes_nothing():
    game = titanic(ana="sectaria")
    game.night()
    game.order("ana", kill("p1"))
    game.lynch("p1")
    game.night()
    assert game.order("ana", kill("p2")).refused == game.order("ana", spy("p2")).refused == {}


# The Doctora


def test_the_doctora_saves_her_patient_from_two_shots_at_once():
    game = titanic(ana="sectaria", bea="doctora", jon="justiciera")
    assert game.night(ana=kill("p1"), jon=kill("p1"), bea=protect("p1")).deaths == {}


def test_her_protection_holds_on_the_night_she_dies():
    game = titanic(ana="sectaria", bea="doctora", jon="justiciera")
    assert game.night(ana=kill("p1"), jon=kill("bea"), bea=protect("p1")).deaths == {"bea": "killed"}


def test_a_blocked_choice_is_still_her_last_patient():
    game = titanic(ana="sectaria", bea="doctora", sol="stripper")
    assert game.night(ana=kill("p1"), bea=protect("p1"), sol=block("bea")).deaths == {"p1": "killed"}
    game.lynch("p2")
    game.night(ana=block("bea"), bea=protect("p3"))
    assert game.order("bea", protect("p3")).refused == {"bea": "same_target"}


def test_a_night_without_an_order_frees_her_last_patient():
    game = titanic(ana="sectaria", bea="doctora")
    game.night(ana=spy("p1"), bea=protect("p1"))
    game.lynch("p2")
    game.night(ana=kill("p3"))
    assert game.order("bea", protect("p1")).refused == {}


def test_with_nobody_left_to_protect_she_owes_nothing():
    game = titanic(ana="sectaria", bea="doctora", extras=1)
    game.night(ana=kill("p1"), bea=protect("ana"))
    game.day()
    assert game.night(ana=spy("bea")).cards == {}


# The Justiciera, and Lázaro


def test_the_justiciera_has_two_bullets_and_a_saved_target_costs_one():
    game = titanic(ana="sectaria", bea="doctora", jon="justiciera")
    game.night(ana=spy("p1"), jon=kill("p1"), bea=protect("p1"))
    game.lynch("bea")
    game.night(ana=kill("p2"), jon=kill("p1"))
    game.lynch("p3")
    night = game.night(ana=spy("p4"), jon=kill("p4"))
    assert (night.refused, night.cards, night.deaths) == ({"jon": "no_bullets"}, {}, {})
    assert game.order("jon", PASS).one(Receipt).standing.action == "pass"


def test_a_blocked_shot_spends_no_bullet():
    game = titanic(ana="sectaria", jon="justiciera")
    night = game.night(ana=block("jon"), jon=kill("p1"))
    assert (night.deaths, night.cards, game.ship.bullets) == ({}, {}, 2)
    assert [type(event) for event in night.to("jon")] == [Receipt]


def test_she_must_say_that_she_passes():
    assert titanic(ana="sectaria", jon="justiciera").night(ana=spy("p1"), jon=PASS).cards == {}
    assert titanic(ana="sectaria", jon="justiciera").night(ana=spy("p1")).cards == {"jon": "inaction"}


def test_lazaro_takes_one_shot_and_the_second_forestalls_her_own():
    game = titanic(ana="sectaria", jon="justiciera", hugo="hibrido")
    assert game.night(ana=spy("p1"), jon=kill("ana")).deaths == {}
    game.lynch("p1")
    assert game.night(ana=kill("jon"), jon=kill("ana")).deaths == {"ana": "killed"}


def test_saved_by_lazaro_she_still_fires():
    game = titanic(ana="sectaria", jon="justiciera")
    assert game.night(ana=kill("jon"), jon=kill("ana")).deaths == {"jon": "killed"}


def test_protection_is_used_before_lazaro():
    game = titanic(ana="sectaria", bea="doctora", jon="justiciera")
    game.night(ana=spy("p1"), jon=kill("ana"), bea=protect("ana"))
    game.lynch("bea")
    assert game.night(ana=kill("p1"), jon=kill("ana")).deaths == {"p1": "killed"}


def test_the_chapter_never_says_why_nobody_died():
    nights = [
        {"ana": kill("p1"), "bea": protect("p1")},
        {"ana": spy("p1"), "jon": kill("ana")},
        {"ana": block("jon"), "jon": kill("p1")},
        {},
    ]
    posts = [titanic(ana="sectaria", bea="doctora", jon="justiciera").night(**orders).public for orders in nights]
    assert all(post == posts[0] for post in posts)


def test_nor_who_fired_which_shot():
    one = titanic(ana="sectaria", jon="justiciera").night(ana=kill("p1"), jon=kill("p2"))
    other = titanic(ana="sectaria", jon="justiciera").night(ana=kill("p2"), jon=kill("p1"))
    assert one.public == other.public


# The Stripper


@pytest.mark.parametrize(
    ("orders", "dead"),
    [
        pytest.param({"sol": block("ana"), "ana": kill("p1")}, {"sol", "p1"}, id="she dies beside the victim"),
        pytest.param({"sol": block("jon"), "jon": kill("p1")}, {"sol", "p1"}, id="the Justiciera is a killer too"),
        pytest.param({"sol": block("jon"), "jon": PASS}, set(), id="but not when she passes"),
        pytest.param({"sol": block("ana"), "ana": spy("p1")}, set(), id="nor is a spying Sectaria"),
        pytest.param({"sol": block("ana"), "ana": kill("sol")}, {"sol"}, id="she is the victim herself"),
        pytest.param(
            {"sol": block("ana"), "ana": kill("p1"), "bea": protect("sol")}, set(), id="protected, she blocks"
        ),
        pytest.param(
            {"sol": block("ana"), "ana": kill("p1"), "bea": protect("p1")}, {"sol"}, id="only the victim is protected"
        ),
        pytest.param({"sol": block("jon"), "jon": kill("ana")}, {"sol"}, id="Lázaro does not cover her"),
        pytest.param(
            {"sol": block("jon"), "jon": kill("p1"), "ana": block("jon")}, set(), id="the Sectaria stops the killer"
        ),
        pytest.param(
            {"sol": block("jon"), "jon": kill("p1"), "bea": protect("sol"), "ana": block("bea")},
            {"sol", "p1"},
            id="the Sectaria stops her Doctora",
        ),
        pytest.param(
            {"sol": block("ana"), "ana": block("jon"), "jon": kill("p1")}, {"p1"}, id="she blocks before the Sectaria"
        ),
        pytest.param(
            {"sol": block("bea"), "ana": block("sol"), "bea": protect("p1"), "jon": kill("p1")},
            {"p1"},
            id="the Sectaria can't undo her block",
        ),
    ],
)
def test_seduction(orders, dead):
    game = titanic(ana="sectaria", bea="doctora", sol="stripper", jon="justiciera")
    assert set(game.night(**orders).deaths) == dead


def test_she_lives_if_the_justiciera_gets_her_killer_first():
    game = titanic(ana="sectaria", sol="stripper", jon="justiciera")
    game.night(ana=spy("p1"), jon=kill("ana"), sol=block("p1"))
    game.lynch("p1")
    assert game.night(ana=kill("p2"), jon=kill("ana"), sol=block("ana")).deaths == {"ana": "killed"}


def test_a_killer_whose_target_was_lynched_does_her_no_harm():
    game = titanic(ana="sectaria", sol="stripper")
    game.night(ana=spy("p1"), sol=block("p1"))
    game.order("ana", kill("p1"))
    game.lynch("p1")
    assert game.night(sol=block("ana")).deaths == {}


@pytest.mark.parametrize(("killer", "dead"), [("jon", set()), ("ana", {"sol", "p1"})])
def test_by_house_rule_only_blue_killers_harm_her(killer, dead):
    game = titanic(ana="sectaria", sol="stripper", jon="justiciera", options={"stripper_killed_by": "blue"})
    assert set(game.night(sol=block(killer), **{killer: kill("p1")}).deaths) == dead


# The Espía and the Ermitaño


@pytest.mark.parametrize(
    ("target", "orders", "seen"),
    [
        pytest.param("ana", {"ana": kill("p1"), "bea": protect("p1")}, ["p1"], id="a failed kill is a visit"),
        pytest.param("ana", {"ana": kill("p1"), "sol": block("ana")}, ["p1"], id="a seduced killer goes out"),
        pytest.param("p1", {}, [], id="a passenger stays in"),
        pytest.param("bea", {"bea": protect("p1"), "sol": block("bea")}, [], id="so does the blocked"),
        pytest.param("sol", {"sol": block("p1"), "ana": block("sol")}, ["p1"], id="nothing keeps the Stripper in"),
        pytest.param("pau", {"pau": redirect("p2", "p1")}, ["p2"], id="only the first visit"),
        pytest.param("p1", {"sol": block("eva")}, "no result", id="blocked by the Stripper"),
        pytest.param("p1", {"ana": block("eva")}, "no result", id="blocked by the Sectaria"),
    ],
)
def test_what_the_espia_sees(target, orders, seen):
    game = titanic(ana="sectaria", bea="doctora", sol="stripper", eva="espia", pau="politico")
    assert game.night(eva=spy(target), **orders).learned("eva") == {"spy": seen}


def test_the_sectaria_spies_as_the_espia_does():
    night = titanic(ana="sectaria", eva="espia").night(ana=spy("eva"), eva=spy("ana"))
    assert (night.learned("ana"), night.learned("eva")) == ({"spy": ["ana"]}, {"spy": ["eva"]})


def test_the_ermitano_gets_names_abroad_and_roles_at_home():
    game = titanic(ana="sectaria", teo="ermitano", bea="doctora", eva="espia", pau="politico")
    night = game.night(teo=watch("p1"), ana=spy("teo"), eva=spy("teo"), bea=protect("p1"), pau=redirect("teo", "p1"))
    assert night.learned("teo") == {"watch": ["bea", "pau"], "visitors": ["espia", "politico", "sectaria"]}


def test_blocked_or_idle_he_still_senses_his_visitors():
    game = titanic(ana="sectaria", teo="ermitano", sol="stripper")
    night = game.night(teo=watch("p1"), sol=block("teo"))
    assert night.learned("teo") == {"watch": "no result", "visitors": ["stripper"]}
    game.lynch("sol")
    assert game.night(ana=kill("p1")).learned("teo") == {"visitors": []}


def test_a_politico_who_calls_twice_is_one_visitor():
    game = titanic(ana="sectaria", teo="ermitano", pau="politico")
    assert game.night(pau=redirect("teo", "teo")).learned("teo") == {"visitors": ["politico"]}


def test_a_politico_who_is_his_own_candidate_does_not_visit_himself():
    game = titanic(ana="sectaria", teo="ermitano", pau="politico")
    assert game.night(pau=redirect("p1", "pau"), teo=watch("pau")).learned("teo")["watch"] == []


@pytest.mark.parametrize(("learn", "told"), [(True, {"watch": [], "visitors": ["sectaria"]}), (False, {})])
def test_whether_a_detector_killed_tonight_is_told(learn, told):
    game = titanic(ana="sectaria", teo="ermitano", uxia="susurrante", options={"dead_detectors_learn": learn})
    assert game.night(ana=kill("teo"), teo=watch("p1")).learned("teo") == told


def test_a_whisper_is_no_detection():
    game = titanic(ana="sectaria", uxia="susurrante", options={"dead_detectors_learn": False})
    words = whisper("p1")
    assert game.night(ana=kill("p1"), uxia=words).learned("p1") == {"whisper": words.text}
