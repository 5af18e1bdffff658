"""An idle daemon does next to nothing, and still misses nothing."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event, select

from conteur.game.commands import MoveDeadline
from conteur.service.collect.sources import retry_logins, row_for
from conteur.service.process import tick
from conteur.service.turns.reminders import reminder_time
from conteur.store.changes import Changes
from conteur.store.tables import Source
from tests.service.scene import HOUR, MINUTE, SECOND


def step(scene, seconds=0):
    scene.clock.sleep(seconds)
    scene.rehearsal.daemon.step()


def settle(scene):
    """Just after a poll, with nothing left to do."""
    step(scene, 60)
    step(scene)
    step(scene)


@contextmanager
def statements(scene):
    seen = []

    def note(*arguments):
        seen.append(arguments[2])

    event.listen(scene.context.database.engine, "before_cursor_execute", note)
    yield seen
    event.remove(scene.context.database.engine, "before_cursor_execute", note)


@pytest.fixture
def visits(monkeypatch):
    names, advance = [], tick._advance
    monkeypatch.setattr(tick, "_advance", lambda table: (names.append(table.game.name), advance(table)))
    return names


def test_an_idle_second_opens_no_transaction_and_the_next_poll_is_on_time(scene, day):
    settle(scene)
    asked = scene.board.request_count
    with statements(scene) as seen:
        for _ in range(5):
            step(scene, 1)
    assert seen == []
    step(scene, 54)
    assert scene.board.request_count == asked
    step(scene, 1)
    assert scene.board.request_count > asked


def test_what_she_asks_is_done_at_the_very_next_step(scene, day):
    settle(scene)
    posts = len(day.posts())
    with day.table() as table:
        table.apply(MoveDeadline("day-1", table.state.next_timer().due + HOUR))
    step(scene)
    assert len(day.posts()) == posts + 1


def test_a_reminder_that_falls_due_ends_the_rest(scene, day):
    with day.table() as table:
        moment = reminder_time(table, table.state.next_timer())
    scene.clock.advance_to(moment - MINUTE - 10 * SECOND)
    settle(scene)
    assert not day.queued("Reminder")
    scene.clock.advance_to(moment)
    step(scene)
    assert len(day.queued("Reminder")) == len(day.players)


def test_a_change_to_one_game_costs_no_visit_to_another(scene, night, visits):
    scene.new_game(name="Popa").wait_for_greetings()
    settle(scene)
    visits.clear()
    with night.table() as table:
        table.first_time("anything")
    step(scene)
    assert visits == ["Titanic"]


def test_a_clock_that_is_set_back_ends_the_rest(scene, night, visits):
    settle(scene)
    visits.clear()
    step(scene, -3600)
    assert visits == ["Titanic"]


def test_what_is_rolled_back_or_left_as_it_was_is_no_change(night):
    with night.table() as table:
        totals = select(Changes.game_id, Changes.total)
        before = table.session.execute(totals).all()
        table.game.problem = None
        attempt = table.session.begin_nested()
        table.first_time("anything")
        assert table.session.execute(totals).all() != before
        attempt.rollback()
        assert table.session.execute(totals).all() == before


def test_a_game_whose_board_is_down_at_its_deadline_rests_until_the_board_is_read(scene, night, visits):
    night.order(Ana="espío a Dani", Bea="protejo a Dani", Carlos="espío a Dani")
    scene.run_until(night.due - MINUTE)
    scene.board.down = True
    scene.run_until(night.due + 2 * SECOND)
    for _ in range(3):
        visits.clear()
        with scene.context.database.transaction() as session:
            row_for(session, Source, "inbox:elsewhere").failures += 1
        step(scene)
    assert visits == []
    scene.board.down = False
    retry_logins(scene.context)
    step(scene)
    assert night.timer.name == "day-1"
