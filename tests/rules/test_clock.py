"""The deal, and when each turn closes."""

from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from conteur.game.ballot import Count
from conteur.game.commands import AskStanding, Begin, Delivered, Expire, MoveDeadline
from conteur.game.events import DeadlineMoved
from conteur.game.values import RuleError, Turn
from conteur.rules import find_rules
from conteur.rules.titanic.events import Opening, RoleDealt
from conteur.rules.titanic.options import TitanicOptions
from tests.rules.table import HOUR, MINUTE, RULES, START, Table, kill, spy, titanic

MADRID = ZoneInfo("Europe/Madrid")


def deal(players, roles=None, seed="seed"):
    return find_rules("titanic").new_game([f"s{seat}" for seat in range(players)], roles, TitanicOptions(), seed)


def cast(ship):
    return [player.role for player in ship.players.values()]


# The deal


def test_a_large_table_has_every_role_once_and_passengers():
    roles = Counter(cast(deal(12)))
    assert roles.pop("pasajero") == 3
    assert (len(roles), set(roles.values()), "asesino" in roles) == (9, {1}, False)


def test_a_small_table_keeps_its_sectaria():
    assert sorted(cast(deal(4))) == ["doctora", "espia", "hibrido", "sectaria"]
    assert sorted(cast(deal(3, ["stripper", "sectaria"]))) == ["pasajero", "sectaria", "stripper"]


def test_the_seed_decides_the_deal():
    assert cast(deal(9, seed="a")) == cast(deal(9, seed="a")) != cast(deal(9, seed="b"))


@pytest.mark.parametrize(
    ("players", "roles", "complaint"),
    [
        (1, None, "at least two"),
        (4, ["doctora"], "needs a sectaria"),
        (4, ["sectaria", "espia", "espia"], "espia 2 times"),
        (4, ["sectaria", "asesino"], "not a role that can be dealt"),
        (2, ["sectaria", "espia", "doctora"], "Drop 1"),
    ],
)
def test_a_cast_that_can_not_be_played(players, roles, complaint):
    with pytest.raises(RuleError, match=complaint):
        deal(players, roles)


def test_the_clock_starts_after_the_last_role_message():
    game = Table(deal(9))
    with pytest.raises(RuleError, match="not been dealt"):
        game.do(AskStanding("s0"))
    game.board_is_up = False
    told = [event.to for event in game.do(Begin()).all(RoleDealt)]
    assert sorted(told) == list(game.ship.players) != told
    assert (game.ship.timers, RULES.overview(game.ship).turn) == ({}, None)
    game.wait(HOUR)
    assert game.deliver().one(Opening).due == START + 25 * HOUR


# Lengths


@pytest.mark.parametrize(
    ("options", "minutes"),
    [
        ({}, [24 * 60, 48 * 60, 60, 30]),
        ({"first_night": "6h", "day": "1d", "tiebreak": "20m", "night": "12h"}, [360, 24 * 60, 20, 720]),
    ],
)
def test_the_length_of_a_night_a_day_the_hour_and_the_next_night(options, minutes):
    game = titanic(ana="sectaria", options=options)
    closes = [START, game.due("night-1")]
    game.night()
    closes.append(game.due("day-1"))
    game.day(p1="p2", p2="p1")
    closes.append(game.due("tiebreak-1"))
    game.close()
    closes.append(game.due("night-2"))
    assert [(closes[place + 1] - closes[place]) / MINUTE for place in range(4)] == minutes


@pytest.mark.parametrize(("hour", "minutes"), [("tie", 30), ("always", 90)])
def test_players_are_given_the_earliest_close_of_the_coming_night(hour, minutes):
    game = titanic(ana="sectaria", options={"politico_hour": hour})
    game.night()
    assert game.due("night-2") - game.due("day-1") == minutes * MINUTE


def test_no_night_closes_early_with_every_order_in():
    game = titanic(ana="sectaria")
    assert game.order("ana", kill("p1")).public == []
    assert game.due("night-1") == START + 24 * HOUR


@pytest.mark.parametrize("start", [datetime(2031, 3, 27, 22, tzinfo=MADRID), datetime(2031, 10, 23, 22, tzinfo=MADRID)])
@pytest.mark.parametrize(
    ("options", "hours"),
    [({}, ["22:00", "22:00", "22:30", "22:30"]), ({"closes_at": "21:00"}, ["21:00", "21:00", "21:30", "21:00"])],
)
def test_the_wall_clock_holds_when_the_clocks_change_during_a_vote(start, options, hours):
    game = titanic(ana="sectaria", options=options, start=start.astimezone(UTC))
    game.order("ana", spy("p1"))
    closes = []
    for _ in hours:
        game.close()
        closes.append(game.now.astimezone(MADRID))
    assert closes[0].utcoffset() != closes[1].utcoffset()
    assert [f"{close:%H:%M}" for close in closes] == hours


# Delays


@pytest.mark.parametrize(("late_by", "shift"), [(3 * MINUTE, 0 * MINUTE), (70 * HOUR, 70 * HOUR)])
def test_a_turn_that_closes_late_leaves_the_next_its_length(late_by, shift):
    game = titanic(ana="sectaria")
    game.close(late_by)
    assert game.due("day-1") == START + 72 * HOUR + shift


def test_a_turn_can_not_close_before_its_post_is_up():
    game = titanic(ana="sectaria")
    game.board_is_up = False
    game.night()
    with pytest.raises(RuleError, match="not running"):
        game.do(Expire("day-1"))


def test_a_chapter_that_comes_out_late_moves_the_deadline():
    game = titanic(ana="sectaria")
    game.board_is_up = False
    game.close()
    game.wait(5 * HOUR)
    told = game.deliver()
    assert told.one(DeadlineMoved) == DeadlineMoved(Turn("day", 1), game.now + 48 * HOUR)
    assert told.one(Count).due == game.due("day-1") == game.due("night-2") - 30 * MINUTE
    assert game.do(Delivered("chapter-1", game.now + HOUR)) == []


@pytest.mark.parametrize(("delay", "left"), [(4, 26), (20, 30)])
def test_a_late_verdict_does_not_eat_the_short_night(delay, left):
    game = titanic(ana="sectaria")
    game.night(ana=spy("p1"))
    game.board_is_up = False
    game.lynch("p1")
    game.wait(delay * MINUTE)
    game.deliver()
    assert game.due("night-2") - game.now == left * MINUTE


def test_a_moved_vote_is_announced_and_takes_its_night_along():
    game = titanic(ana="sectaria")
    game.night()
    due = game.due("day-1") + 7 * HOUR
    told = game.do(MoveDeadline("day-1", due))
    assert told.one(DeadlineMoved).due == told.one(Count).due == due == game.due("night-2") - 30 * MINUTE


def test_a_deadline_in_local_time_is_followed_by_real_minutes():
    game = titanic(ana="sectaria", options={"politico_hour": "always"})
    game.night()
    due = datetime(2031, 10, 26, 2, 15, tzinfo=MADRID)
    game.do(MoveDeadline("day-1", due))
    assert game.due("night-2") == due.astimezone(UTC) + 90 * MINUTE


def test_closing_a_turn_now_announces_no_deadline():
    game = titanic(ana="sectaria")
    game.wait(HOUR)
    assert game.do(MoveDeadline("night-1", game.now)) == []
    game.close()
    assert game.due("day-1") == START + 49 * HOUR
