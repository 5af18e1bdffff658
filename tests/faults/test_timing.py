"""The simulation's own clock and players must not make a game differ from its twin."""

from datetime import timedelta
from itertools import cycle

import pytest
from sqlalchemy import select

from conteur.boards.board import BoardError
from conteur.store.tables import Outage
from tests.faults import verdict
from tests.faults.simulation import Simulation, twin_of
from tests.faults.tables import Ship, Village
from tests.service.quick import quick_databases  # noqa: F401

pytestmark = pytest.mark.slow


def test_a_retry_that_falls_due_during_a_step_is_not_skipped_with_the_idle_hours(monkeypatch):
    simulation = Simulation(Village, 4, None)
    world, faults, worker = simulation.world, simulation.faults, simulation.service.daemon.workers[0]
    step, last_step = worker.step, world.now()

    def fail_slowly_after_a_long_sleep():
        nonlocal last_step
        fails = world.now() - last_step > timedelta(hours=1)
        monkeypatch.setattr(faults, "strikes", lambda kind, _: fails and kind == "time-out")
        step()
        world.sleep(60 if fails else 0)
        last_step = world.now()

    monkeypatch.setattr(worker, "step", fail_slowly_after_a_long_sleep)
    with simulation.exits:
        simulation.play()
        with simulation.table.context.database.transaction() as session:
            lengths = [outage.ended_at - outage.began_at for outage in session.scalars(select(Outage))]
        assert max(lengths) < simulation.config.timing.outage_limit


def test_an_inbox_that_is_read_later_than_the_topic_changes_no_status_reply(monkeypatch):
    simulation = Simulation(Ship, 6, None)
    inbox = simulation.service.daemon.workers[0].inbox
    collect, failures = inbox.collect, cycle((True, False))

    def fail_every_other_time():
        if next(failures):
            raise BoardError("down")
        collect()

    monkeypatch.setattr(inbox, "collect", fail_every_other_time)
    with simulation.exits:
        simulation.play()
        assert list(verdict.differences(verdict.outcome_of(simulation.table), twin_of(Ship, 6))) == []
