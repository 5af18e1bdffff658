import pytest
from pydantic import ValidationError

from conteur.game.commands import Begin, Delivered, Expire, MoveDeadline
from conteur.game.events import DeadlineMoved
from conteur.game.values import RuleError, Turn
from conteur.rules.loups_garous.events import Chapter
from conteur.rules.loups_garous.options import LoupsGarousOptions
from tests.rules.loups_garous.table import HOUR, MINUTE, WOLF, Table, council, paris, seated, village


def moved(told):
    return {event.turn.name: event.due for event in told.all(DeadlineMoved)}


def test_a_usual_day():
    game = village(ana=WOLF)
    assert game.dues == {"wolves-1": paris(3, 14), "night-1": paris(3, 17)}
    assert (game.close(late_by=2 * MINUTE).public, game.overview.turn) == ([], Turn("night", 1))
    game.close(late_by=2 * MINUTE)
    assert game.dues == {"day-1": paris(3, 20), "wolves-2": paris(4, 14), "night-2": paris(4, 17)}
    assert [name for name, timer in game.state.timers.items() if timer.running] == ["day-1"]
    game.close(late_by=2 * MINUTE)
    assert (game.dues, game.overview.turn) == ({"wolves-2": paris(4, 14), "night-2": paris(4, 17)}, Turn("night", 2))


@pytest.mark.parametrize(("start", "day"), [(paris(3, 5), 3), (paris(3, 5, 1), 4), (paris(3, 16), 4)])
def test_a_short_first_night_runs_on(start, day):
    assert village(ana=WOLF, start=start).dues == {"wolves-1": paris(day, 14), "night-1": paris(day, 17)}


@pytest.mark.parametrize(("month", "day", "hours"), [(3, 29, 20), (10, 25, 22)])
def test_the_hours_stay_put_when_the_clocks_change(month, day, hours):
    game = village(ana=WOLF, start=paris(day, 20, month=month))
    assert game.dues["night-1"] - game.now == hours * HOUR
    assert game.dues == {"wolves-1": paris(day + 1, 14, month=month), "night-1": paris(day + 1, 17, month=month)}
    assert game.night().one(Chapter).due == paris(day + 1, 20, month=month)


def test_a_house_with_short_nights_in_another_zone():
    options = {"timezone": "America/Montreal", "night_at": "22:00", "wolves_lock_at": "06:00", "council_at": "08:00"}
    game = village(ana=WOLF, options=options, start=paris(3, 4, 1))
    assert game.dues == {"wolves-1": paris(3, 12), "night-1": paris(3, 14)}
    game.night()
    game.close(late_by=MINUTE)
    assert game.dues == {"wolves-2": paris(4, 12), "night-2": paris(4, 14)}


@pytest.mark.parametrize("options", [{"wolves_lock_at": "18:00"}, {"council_at": "14:00"}, {"closes_at": "20:00"}])
def test_hours_that_make_no_day_are_refused(options):
    with pytest.raises(ValidationError, match="night_at, wolves_lock_at and council_at"):
        LoupsGarousOptions(**options)


@pytest.mark.parametrize("role", ["sorciere", "villageois"])
@pytest.mark.parametrize(("late", "dawn"), [(1, paris(3, 18)), (12, paris(4, 17)), (73, paris(6, 18))])
def test_a_late_lock_leaves_the_whole_window_with_or_without_a_witch(role, late, dawn):
    assert moved(village(ana=WOLF, eve=role).close(late_by=late * HOUR)) == {"night-1": dawn}


@pytest.mark.parametrize("held_up_by", ["the daemon", "the board"])
@pytest.mark.parametrize(
    ("minutes", "closes", "dawn"),
    [(25, paris(3, 20), paris(4, 17)), (120, paris(3, 22), paris(4, 17)), (600, paris(4, 20), paris(5, 17))],
)
def test_a_late_chapter_leaves_a_fair_council(held_up_by, minutes, closes, dawn):
    game = village(ana=WOLF)
    game.close()
    game.board_is_up = False
    game.close(late_by=minutes * MINUTE * (held_up_by == "the daemon"))
    game.now = paris(3, 17) + minutes * MINUTE
    announced = moved(game.deliver())
    assert (game.dues["day-1"], game.dues["night-2"]) == (closes, dawn)
    assert announced == ({"day-1": closes} if held_up_by == "the board" and minutes > 25 else {})


@pytest.mark.parametrize(("late", "moves"), [(9, {}), (10, {"wolves-2": paris(5, 14), "night-2": paris(5, 17)})])
def test_a_late_verdict_shortens_the_night_to_twelve_hours_at_most(late, moves):
    game = council(ana=WOLF)
    game.board_is_up = False
    game.close()
    with pytest.raises(RuleError, match="not running"):
        game.do(Expire("wolves-2"))
    game.wait(late * HOUR)
    assert moved(game.deliver()) == moves


def test_cupid_has_his_hours_from_when_the_opening_is_up():
    game = Table(seated({"ana": WOLF, "cupid": "cupidon", "bea": "ange"}, {"cupid_time": "6h"}))
    game.decide(Begin())
    game.decide(Delivered("deal", game.now))
    game.wait(2 * HOUR)
    assert moved(game.decide(Delivered("opening", game.now))) == {"cupid-1": paris(3, 4)}


def test_moving_the_lock_moves_the_dawn_and_never_the_other_way():
    game = village(ana=WOLF)
    with pytest.raises(RuleError, match="witch's time"):
        game.do(MoveDeadline("night-1", paris(3, 16)))
    assert moved(game.do(MoveDeadline("wolves-1", paris(3, 12)))) == {"wolves-1": paris(3, 12)}
    assert moved(game.do(MoveDeadline("wolves-1", paris(3, 15)))) == {"wolves-1": paris(3, 15), "night-1": paris(3, 18)}


def test_moving_a_council_moves_the_night_that_is_pencilled_in():
    game = council(ana=WOLF)
    with pytest.raises(RuleError, match="not open"):
        game.do(MoveDeadline("night-2", paris(5, 17)))
    game.do(MoveDeadline("day-1", paris(4, 20)))
    assert game.dues == {"day-1": paris(4, 20), "wolves-2": paris(5, 14), "night-2": paris(5, 17)}
