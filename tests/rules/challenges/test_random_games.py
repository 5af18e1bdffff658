from collections import Counter

from tests.rules.challenges.random_games import play, play_twins


def test_the_books_balance_and_no_scene_gets_stuck():
    seen = sum(map(play, range(25)), Counter())
    rare = ("retest", "counter", "ActionLapsed", "SilenceToSettle", "ScenarioEnded", "AbilityRuled")
    assert all(seen[kind] >= 3 for kind in rare), seen


def test_no_sign_shows_before_both_are_in():
    assert sum(map(play_twins, range(25))) > 30
