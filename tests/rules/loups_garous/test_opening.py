from collections import Counter

import pytest

from conteur.game.commands import Begin, Remove
from conteur.game.experience import Record
from conteur.game.receipts import TargetDied
from conteur.game.values import RuleError, Turn
from conteur.rules.loups_garous.events import FirstNight, InLove, Linked, Opening, RoleDealt
from conteur.rules.loups_garous.options import LoupsGarousOptions
from tests.rules.loups_garous.table import HOUR, RULES, START, WOLF, Table, in_love, paris, seated, village


def dealt(players, roles=None, given=None, **options):
    return RULES.new_game([f"s{n}" for n in range(players)], roles, LoupsGarousOptions(**options), "seed", given)


@pytest.mark.parametrize(("players", "wolves", "villagers"), [(3, 1, 0), (7, 1, 0), (8, 2, 0), (12, 3, 1), (20, 5, 7)])
def test_the_suggested_deal(players, wolves, villagers):
    state = dealt(players)
    cast = Counter(RULES.roles(state).values())
    assert (cast.pop(WOLF), cast.pop("villageois", 0), set(cast.values())) == (wolves, villagers, {1})
    assert RULES.warnings(state) == []


def test_the_suggested_deal_is_built_around_what_she_hands_out():
    roles = RULES.roles(dealt(4, given={"s0": "tavernier", "s3": WOLF}))
    assert (roles["s0"], roles["s3"], {roles["s1"], roles["s2"]}) == ("tavernier", WOLF, {"voyante", "sorciere"})


@pytest.mark.parametrize(
    ("players", "roles", "why"),
    [
        (2, None, "at least three"),
        (5, ["voyante"], "needs a loup-garou"),
        (3, [WOLF] * 3, "only wolves"),
        (5, [WOLF, "ange", "ange"], "ange 2 times"),
        (3, [WOLF, "ange", "idiot", "voyante"], "Drop 1"),
        (5, [WOLF, "chasseur"], "'chasseur' is not a role"),
        (0, ["chasseur"], "'chasseur' is not a role"),
    ],
)
def test_a_deal_that_can_not_be_played(players, roles, why):
    with pytest.raises(RuleError, match=why):
        dealt(players, roles)


def test_unwise_deals_draw_a_warning():
    assert "4 wolves among 8" in str(RULES.warnings(dealt(8, [WOLF] * 4))[0])
    assert "1 wolf among 12" in str(RULES.warnings(dealt(12, [WOLF]))[0])
    assert "gives a role away" in str(RULES.warnings(dealt(8, cards="both", inaction_cards="public"))[0])


def test_a_table_with_no_seats_can_be_looked_at_but_not_begun():
    state = dealt(0)
    assert (RULES.rooms(state), RULES.warnings(state), RULES.overview(state).turn) == ((), [], None)
    with pytest.raises(RuleError, match="Nobody has a seat"):
        Table(state).do(Begin())


def test_only_wolves_are_told_the_pack_and_the_cast_is_public():
    opening = village(ana=WOLF, bob=WOLF, eve="voyante", extras=0).opening
    told = {event.to: (event.pack, event.room) for event in opening.all(RoleDealt)}
    assert told == {"ana": (("bob",), "loups"), "bob": (("ana",), "loups"), "eve": ((), "voyante"), "chef": ((), None)}
    assert opening.one(Opening).cast == ((WOLF, 2), ("voyante", 1), ("villageois", 1))
    assert not opening.one(FirstNight).has_couple


def test_the_chef_goes_by_xp_then_wins_then_games_then_lots():
    records = Record("a", 9, 0, 0), Record("b", 5, 2, 2), Record("c", 5, 1, 9), Record("d", 5, 1, 3)
    newcomers = set()
    for seed in "123456":
        game = Table(seated(dict.fromkeys("fedcb", "villageois") | {"a": WOLF}, seed=seed))
        assert game.do(Begin(records)).one(Opening).square.chef == "a"
        *heirs, by_lot = (game.do(Remove(seat))[0].new_chef for seat in "abcd")
        assert heirs == ["b", "c", "d"]
        newcomers.add(by_lot)
    assert newcomers == {"e", "f"}


def test_the_night_falls_when_cupid_has_chosen_and_his_choice_is_final():
    game = village(ana=WOLF, cupid="cupidon")
    assert (game.overview.turn, game.dues) == (Turn("cupid", 1), {"cupid-1": START + 12 * HOUR})
    assert list(game.owing("cupid-1")) == ["cupid"]
    assert game.order("cupid", "link v1 v1").refused == {"cupid": "same_lover"}
    assert game.order("cupid", "pass").refused == {"cupid": "may_not_pass"}
    told = game.order("cupid", "link v1 cupid")
    assert told.all(InLove) == [InLove("cupid", "v1"), InLove("v1", "cupid")]
    assert told.one(FirstNight).due == paris(3, 17)
    assert game.order("cupid", "link v2 v3").refused == {"cupid": "already_linked"}


def test_the_lots_link_a_couple_in_the_same_words_and_a_late_choice_is_refused():
    idle = village(ana=WOLF, cupid="cupidon")
    told = idle.close()
    assert told.one(Linked).couple.by_lot
    assert {event.to for event in told.all(InLove)} == set(told.one(Linked).couple.lovers)
    assert idle.order("cupid", "link v1 v2").refused == {"cupid": "late"}

    prompt = village(ana=WOLF, cupid="cupidon", options={"first_night_starts": "time_up"})
    choice = prompt.order("cupid", "link v1 v2")
    assert (choice.public, choice.all(InLove), prompt.owing("cupid-1")) == ([], [], {})
    assert prompt.close().public == told.public
    assert prompt.rooms["amoureux"] == ("v1", "v2")


def test_orders_sent_before_the_first_night_are_kept_for_it():
    game = Table(seated({"ana": WOLF, "cupid": "cupidon", "bea": "villageois", "eve": "idiot", "tom": "ange"}))
    game.board_is_up = False
    game.do(Begin())
    game.order("ana", "devour bea")
    game.order("cupid", "link bea eve")
    assert game.deliver().one(Opening).cupid_due is None
    assert game.night().deaths == {"bea": "killed", "eve": "grief"}


def test_cupid_chooses_again_if_a_lover_is_removed_before_being_told():
    game = in_love("v1", "v2", ana=WOLF, options={"first_night_starts": "time_up"})
    told = game.do(Remove("v1"))
    assert (told.deaths, told.one(TargetDied).to) == ({"v1": "removed"}, "cupid")
    assert game.order("cupid", "link v1 v3").refused == {"cupid": "dead"}
    game.order("cupid", "link v2 v3")
    assert {event.to for event in game.close().all(InLove)} == {"v2", "v3"}


def test_rooms_open_and_close_with_the_game():
    roles = {"ana": WOLF, "bob": WOLF, "cupid": "cupidon", "witch": "sorciere", "host": "tavernier"}
    empty = dict.fromkeys(["loups", "sorciere", "cupidon", "amoureux", "tavernier"], ())
    assert Table(seated(roles)).rooms == empty
    game = village(**roles)
    dealt = empty | {"loups": ("ana", "bob"), "sorciere": ("witch",), "cupidon": ("cupid",), "tavernier": ("host",)}
    assert game.rooms == dealt
    rooms = RULES.rooms(game.state)
    assert [room.name for room in rooms if room.is_shared] == ["loups", "amoureux"]
    assert [room.name for room in rooms if not room.takes_orders] == ["amoureux", "tavernier"]
    game.order("cupid", "link bob v1")
    assert game.rooms == dealt | {"cupidon": (), "amoureux": ("bob", "v1")}
    game.night(ana="devour v2", witch="heal")
    game.day(chef="v1")
    assert game.rooms == dealt | {"cupidon": (), "loups": ("ana",)}
    game.night(witch="poison host")
    assert game.rooms == empty | {"loups": ("ana",)}
    game.day(chef="ana")
    assert game.rooms == empty
