import tomllib

import pytest

from conteur.game.actions import Action
from conteur.game.commands import AskStanding, Order
from conteur.game.receipts import Receipt, TargetDied
from conteur.game.values import RuleError, Turn
from conteur.resources import shipped_folder
from conteur.rules.loups_garous.cast import ROLES
from conteur.rules.loups_garous.events import Chapter, PackLocked, PackVotes, PotionUsed, Seen, Standing, VictimNamed
from tests.rules.loups_garous.table import MINUTE, RULES, WOLF, council, in_love, paris, village

CAST = {"ana": WOLF, "bob": WOLF, "witch": "sorciere", "seer": "voyante", "guard": "salvateur"}
CAUSES = {"night_causes": "public"}


def test_the_actions_are_those_that_the_vocabulary_describes():
    described = tomllib.loads((shipped_folder("config") / "vocabulary/actions.toml").read_text())["loups-garous"]
    assert set(RULES.actions) > {Action(name, **shape) for name, shape in described["actions"].items()}
    assert {role: [action.name for action in own] for role, own in ROLES.items()} == described["roles"]


def test_a_bare_name_stands_for_the_one_action_that_is_left():
    game = village(**CAST)
    implied = {seat: RULES.menu(game.state, seat).implied for seat in ("ana", "witch", "seer", "v1")}
    assert implied == {"ana": "devour", "witch": None, "seer": "see", "v1": None}
    game.night(ana="devour v1", witch="heal")
    assert RULES.menu(game.state, "witch").implied == "poison"


@pytest.mark.parametrize(
    ("seat", "order", "reason"),
    [
        ("ana", "devour bob", "is_wolf"),
        ("ana", "devour ana", "is_wolf"),
        ("ana", "pass", "may_not_pass"),
        ("ana", "see v2", "not_your_action"),
        ("seer", "see seer", "self"),
        ("seer", "see v1", "dead"),
        ("v1", "see v2", "you_are_dead"),
        ("v2", "see v3", "no_action"),
        ("guard", "protect v2", "same_target"),
    ],
)
def test_refusals(seat, order, reason):
    game = village(**CAST)
    game.night(ana="devour v1", guard="protect v2")
    told = game.order(seat, order)
    assert (len(told), told.refused, told[0].fit_for_room) == (1, {seat: reason}, True)


def test_a_malformed_order_is_not_kept():
    game = village(**CAST)
    with pytest.raises(RuleError, match="poison takes 1 name"):
        game.do(Order("witch", "poison", (), game.now))


def test_the_den_sees_its_standing_votes_and_the_last_one_sent_stands():
    game = village(**CAST)
    early = game.now
    game.order("ana", "devour v1")
    shown = game.order("ana", "devour v2", sent_at=early).one(PackVotes)
    assert ([vote.targets for vote in shown.votes], shown.missing, shown.closes) == ([("v1",)], ("bob",), paris(3, 14))
    assert game.order("ana", "cancel").one(PackVotes).missing == ("ana", "bob")
    game.order("bob", "devour v3")
    assert game.close().one(PackLocked).hunt.victim == "v3"
    assert game.order("bob", "devour v4").refused == {"bob": "late"}
    assert game.night().deaths == {"v3": "killed"}


def test_lots_settle_the_wolves_tie_and_idle_wolves_bite_only_by_option():
    def victims(options=None, **orders):
        nights = (village(ana=WOLF, bob=WOLF, extras=2, seed=str(n), options=options).night(**orders) for n in range(9))
        return {seat for night in nights for seat in night.deaths}

    assert victims(ana="devour v1", bob="devour v2") == {"v1", "v2"}
    assert victims() == set()
    assert victims({"idle_wolves": "lots"}) == {"chef", "v1", "v2"}


def test_the_witch_is_told_the_victim_and_may_heal_nobody_else():
    game = village(**CAST)
    game.order("ana", "devour v1")
    assert game.do(AskStanding("witch")).one(Standing).victim is None
    assert game.close().one(VictimNamed) == VictimNamed(
        "witch", "v1", None, False, True, Turn("night", 1), paris(3, 17)
    )
    assert [game.do(AskStanding(seat)).one(Standing).victim for seat in ("witch", "bob", "seer")] == ["v1", "v1", None]
    assert game.order("witch", "heal v2").refused == {"witch": "not_the_victim"}
    night = game.night(witch="heal v1")
    assert (night.deaths, night.one(PotionUsed).potions) == ({}, ("poison",))
    game.day()
    night = game.night(ana="devour v1", witch="heal")
    assert (night.refused, night.all(VictimNamed), night.deaths) == ({"witch": "no_potion"}, [], {"v1": "killed"})


def test_with_no_victim_there_is_nobody_to_heal():
    game = village(**CAST)
    assert game.close().one(VictimNamed).victim is None
    assert game.order("witch", "heal").refused == {"witch": "no_victim"}


def test_a_healing_ordered_ahead_gives_no_hint_and_is_spent_only_if_called_for():
    receipts = []
    for victim, deaths, left in ("witch", {}, ["poison"]), ("v1", {"v1": "killed"}, ["heal", "poison"]):
        game = village(**CAST)
        game.order("ana", f"devour {victim}")
        receipts.append(game.order("witch", "heal witch"))
        night = game.night()
        assert (night.one(VictimNamed).will_heal, night.deaths, game.state.potions) == (not deaths, deaths, left)
    assert receipts[0] == receipts[1]


def test_a_healing_sent_before_the_lock_and_read_after_it_is_still_conditional():
    game = village(**CAST)
    game.order("ana", "devour v1")
    game.close()
    assert game.order("witch", "heal witch", sent_at=paris(3, 13, 59)).refused == {}


@pytest.mark.parametrize(("potion", "left"), [("heal", ("heal", "poison")), ("poison v1", ("heal",))])
def test_on_an_immune_player_a_healing_is_kept_and_a_poison_is_spent(potion, left):
    night = village(**CAST).night(ana="devour v1", guard="protect v1", witch=potion)
    assert (night.deaths, night.one(PotionUsed).potions) == ({}, left)


def test_one_potion_a_night_and_the_deaths_are_simultaneous():
    game = village(**CAST, options=CAUSES)
    game.order("witch", "heal witch")
    assert game.night(ana="devour witch", witch="poison ana").deaths == {"ana": "poisoned", "witch": "devoured"}
    game.day()
    night = game.night(bob="devour seer", seer="see bob")
    assert (night.deaths, night.one(Seen).vision.role) == ({"seer": "devoured"}, WOLF)


def test_a_victim_who_is_poisoned_too_is_devoured():
    assert village(**CAST, options=CAUSES).night(ana="devour v1", witch="poison v1").deaths == {"v1": "devoured"}


@pytest.mark.parametrize(
    "nights",
    [
        [{}, {"ana": "devour v1", "guard": "protect v1"}, {"ana": "devour v2", "witch": "heal"}, {"seer": "see ana"}],
        [{"ana": "devour v1"}, {"witch": "poison v1"}, {"ana": "devour v1", "witch": "poison v1"}],
        [{"ana": "devour v1", "witch": "poison v2"}, {"ana": "devour v2", "witch": "poison v1"}],
    ],
)
def test_the_chapter_does_not_say_how_it_came_about(nights):
    first, *others = (village(**CAST).night(**orders).public for orders in nights)
    assert all(other == first for other in others)


def test_immunity_covers_a_lover_but_never_two_nights_running():
    game = in_love("v1", "v2", **CAST)
    assert game.night(guard="protect v1", ana="devour v2").deaths == {}
    game.day()
    assert game.night(guard="protect v2").to("guard").one(Receipt).standing.targets == ("v2",)
    assert game.state.nights[-1].deeds[0].outcome == "twice_running"
    game.day()
    assert game.order("guard", "protect v2").refused == {"guard": "same_target"}
    assert game.night(guard="protect v1", ana="devour v2").deaths == {}
    game.day()
    assert game.night(guard="protect v2", ana="devour v2").deaths == {"v2": "killed", "v1": "grief"}


def test_a_wolf_who_names_his_lover_gets_the_usual_answer():
    answers = [in_love(*couple, **CAST).order("ana", "devour v1") for couple in (("ana", "v1"), ("v2", "v3"))]
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("orders", "silenced"),
    [
        ({"miss": "silence v1"}, "v1"),
        ({"miss": "silence v1", "ana": "devour miss"}, "v1"),
        ({"miss": "silence v1", "ana": "devour v1"}, None),
        ({"miss": "silence v1", "guard": "protect v1"}, None),
        ({"miss": "silence miss"}, "miss"),
        ({"miss": "pass"}, "miss"),
        ({}, "miss"),
        ({"guard": "protect miss"}, None),
        ({"ana": "devour miss"}, None),
    ],
)
def test_the_teacher(orders, silenced):
    assert village(**CAST, miss="institutrice").night(**orders).one(Chapter).silenced == silenced


def test_an_order_sent_during_the_council_is_for_the_night_and_is_void_if_its_target_dies():
    game = council(**CAST, miss="institutrice", options={"cards": "actions"})
    receipt = game.order("bob", "devour v2").one(Receipt)
    assert (receipt.turn, receipt.closes) == (Turn("wolves", 2), paris(4, 14))
    for seat, order in {"ana": "devour v1", "witch": "poison v1", "miss": "silence v1"}.items():
        game.order(seat, order)
    assert [event.to for event in game.day(chef="v1").all(TargetDied)] == ["ana", "witch", "miss"]
    night = game.night()
    assert (night.deaths, night.cards, night.one(Chapter).silenced) == ({"v2": "killed"}, {}, None)
    assert "poison" in game.state.potions


def test_the_vote_of_a_lynched_wolf_does_not_count():
    game = council(**CAST)
    game.order("ana", "devour v1")
    game.day(chef="ana")
    assert game.night().deaths == {}


def test_an_order_that_just_misses_the_dawn_is_not_kept_for_the_next_night():
    game = council(**CAST)
    assert game.order("seer", "see ana", sent_at=paris(3, 17) + MINUTE).refused == {"seer": "late"}
    assert game.order("seer", "see ana", sent_at=paris(3, 17) - MINUTE).refused == {"seer": "seen_late"}
    (refusal,) = game.order("ana", "devour v1", sent_at=paris(3, 15))
    assert (refusal.reason, refusal.turn, refusal.closes) == ("late", Turn("wolves", 1), paris(3, 14))
    assert game.state.orders == []
