"""How soon a source is read again when its reading fell short of a deadline."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from conteur.service.collect.sources import EAGER_POLL, is_due
from conteur.store.tables import Source
from tests.service.scene import MINUTE, SECOND, START


def readings(vouched_for):
    """In seconds after a deadline at `START`, over two minutes."""
    timing, game = SimpleNamespace(poll=10 * MINUTE, grace=0 * SECOND), SimpleNamespace(next_due=START)
    source, moments = Source(tried_at=START - MINUTE, read_at=START - MINUTE), []
    for second in range(120):
        now = START + second * SECOND
        context = SimpleNamespace(clock=SimpleNamespace(now=lambda now=now: now), config=SimpleNamespace(timing=timing))
        if is_due(context, source, [game]):
            source.tried_at, source.read_at = now, vouched_for(now)
            moments.append(second)
    return moments


@pytest.mark.parametrize(
    ("lag", "expected"), [(0, [1]), (0.5, [1]), (1.2, [1, 2]), (4.5, [1, 5]), (39.5, [1, 16, 31, 46])]
)
def test_a_source_is_read_again_when_it_can_have_caught_up(lag, expected):
    assert readings(lambda now: now - lag * SECOND) == expected


def test_a_board_whose_clock_stands_still_is_read_less_and_less_often():
    pauses = [later - earlier for earlier, later in pairwise(readings(lambda now: START))]
    assert pauses[:6] == [1, 1, 2, 4, 8, 15]
    assert set(pauses[5:]) == {EAGER_POLL.seconds}


def test_a_turn_closes_promptly_when_its_first_reading_just_misses_the_cutoff(scene, day):
    day.all_vote("Dani")
    scene.skew_the_boards_clock(-1.5 * SECOND)
    turn, cutoff = day.turn, day.due + scene.config.timing.grace
    scene.run_until(cutoff + SECOND)
    assert day.turn == turn
    for _ in range(2):
        scene.clock.sleep(1)
        scene.rehearsal.daemon.step()
    assert day.turn != turn
