"""A sample of the games of `tests.faults.run`, and the proof that they can fail."""

from collections import Counter
from datetime import timedelta

import pytest

from conteur.boards.phpbb import ENGINE
from conteur.service.collect.sources import inbox_key, row_for
from conteur.store.tables import Source
from tests.faults import verdict
from tests.faults.faults import KINDS
from tests.faults.simulation import SECOND, Simulation, simulate, twin_of
from tests.faults.tables import Ship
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


def test_a_reminder_that_a_full_disk_put_off_is_not_skipped_with_the_idle_hours(monkeypatch):
    simulation = Simulation(Ship, 0, None)
    world, faults, mail = simulation.world, simulation.faults, simulation.service.daemon.workers[1]
    step, last_step = mail.step, world.now()

    def step_onto_a_full_disk_after_a_long_sleep():
        nonlocal last_step
        if world.now() - last_step > timedelta(hours=1):
            faults.disk_full_until = world.now()
        last_step = world.now()
        try:
            step()
        finally:
            faults.disk_full_until -= SECOND

    monkeypatch.setattr(mail, "step", step_onto_a_full_disk_after_a_long_sleep)
    with simulation.exits:
        simulation.play()
        assert list(verdict.differences(verdict.outcome_of(simulation.table), twin_of(Ship, 0))) == []


def test_a_retry_that_fell_due_during_a_step_is_not_skipped_with_the_idle_hours():
    simulation = Simulation(Ship, 0, None)
    with simulation.exits:
        world, service, script = simulation.world, simulation.service, simulation.table.play()
        service.clock = world
        next(script)
        service.run_until(world.now() + timedelta(minutes=5))
        with service.context.database.transaction() as session:
            row_for(session, Source, inbox_key("practice")).retry_at = failed_until = world.now()
        service.advance(failed_until + timedelta(hours=4))
        assert world.now() - failed_until < timedelta(seconds=30)
        with service.context.database.transaction() as session:
            assert row_for(session, Source, inbox_key("practice")).retry_at is None
