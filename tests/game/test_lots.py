from collections import Counter

from conteur.game.lots import draw, shuffled


def test_the_same_draw_comes_out_the_same():
    order = shuffled("seed", "deal", range(20))
    assert order == shuffled("seed", "deal", iter(range(20)))
    assert sorted(order) == list(range(20)) != order


def test_another_seed_or_purpose_is_another_draw():
    draws = [("a", "tie-1"), ("a", "tie-2"), ("b", "tie-1")]
    assert len({tuple(shuffled(seed, purpose, range(20))) for seed, purpose in draws}) == 3


def test_lots_are_fair():
    wins = Counter(draw(str(seed), "tie-1", "abc") for seed in range(3000))
    assert all(900 < wins[name] < 1100 for name in "abc")
