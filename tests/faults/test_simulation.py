"""A sample of the games of `tests.faults.run`, and the proof that they can fail."""

from collections import Counter

import pytest

from conteur.boards.phpbb import ENGINE
from tests.faults.faults import KINDS
from tests.faults.simulation import simulate
from tests.service.quick import quick_databases  # noqa: F401

pytestmark = pytest.mark.slow


def test_games_with_every_kind_of_fault_end_as_their_twins():
    reports = [simulate(seed) for seed in range(12)]
    assert {report.seed: report.problems for report in reports if report.problems} == {}
    assert set(sum((report.fired for report in reports), Counter())) == set(KINDS)


@pytest.mark.parametrize(("check", "kind"), [("find_reply", "post"), ("find_message", "message")])
def test_without_the_outboxs_check_the_simulation_finds_something_sent_twice(monkeypatch, check, kind):
    monkeypatch.setattr(ENGINE, check, lambda *_: None)
    problems = (problem for seed in range(12) for problem in simulate(seed).problems)
    assert any(problem.startswith(kind) and "sent twice" in problem for problem in problems)
