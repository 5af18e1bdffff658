"""The daemon's threads: what it does about one that dies, hangs, or is only slow."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from conteur.boards.http import Http
from conteur.cli.common import open_context
from conteur.clock import SystemClock
from conteur.errors import UserError
from conteur.practice.board import PracticeBoard
from conteur.service.health.vitals import Vitals
from conteur.service.process import crew, daemon
from conteur.service.process.crew import Crew, WatchedClock
from conteur.service.process.daemon import Daemon, build_daemon, is_running
from conteur.service.process.systemd import JournalFormatter
from tests.cli.desk import PLAYERS, Desk

PATIENCE = 60


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setattr(crew, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(daemon, "WATCH_SECONDS", 0.25)
    with PracticeBoard(SystemClock(), flood_delay=0) as board:
        yield Desk(tmp_path, board)


@pytest.fixture
def watch(monkeypatch):
    """The watch's own time, which the test moves."""
    watch = SimpleNamespace(seconds=0)
    monkeypatch.setattr(crew, "time", SimpleNamespace(monotonic=lambda: watch.seconds))
    return watch


def crew_until(stop):
    return Crew(SimpleNamespace(stopping=stop, vitals=Vitals()))


def worker(step):
    return SimpleNamespace(name="foro", step=step)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_dead_worker_ends_the_daemon_with_an_error(desk):
    def die():
        raise SystemExit

    with open_context(desk.config) as context:
        with pytest.raises(UserError, match="The worker for foro has died"):
            Daemon(context, [worker(die)]).run()
        assert not is_running(context)


def test_a_hung_worker_ends_it_too_and_keeps_the_lock(desk, watch):
    freed = threading.Event()

    def hang():
        watch.seconds += crew.HUNG_SECONDS + 1
        freed.wait(PATIENCE)

    with open_context(desk.config) as context:
        with pytest.raises(UserError, match=r"foro has hung for 15 minutes, in .*test_crew.py") as _held:
            Daemon(context, [worker(hang)]).run()
        assert is_running(context)
        freed.set()


def test_an_hour_of_slow_requests_is_no_hang(desk, watch):
    stop, verdicts = threading.Event(), []
    team, http = crew_until(stop), Http(desk.board.url, WatchedClock(SystemClock()))

    def read_slowly():
        for _ in range(6):
            watch.seconds += 600
            verdicts.append(team.trouble())
            http.get(desk.topic.url)
        stop.set()

    team.assign([worker(read_slowly)])
    assert stop.wait(PATIENCE) and verdicts == [None] * 6


def test_a_new_worker_waits_for_the_old_one_to_end_its_step(desk):
    stop, inside, freed, steps = threading.Event(), threading.Event(), threading.Event(), []

    def old():
        inside.set()
        freed.wait(PATIENCE)
        steps.append("old")

    team = crew_until(stop)
    team.assign([worker(old)])
    assert inside.wait(PATIENCE)
    team.assign([worker(lambda: (steps.append("new"), stop.set()))])
    time.sleep(0.05)
    freed.set()
    assert stop.wait(PATIENCE) and steps == ["old", "new"]


@pytest.mark.slow
@pytest.mark.parametrize("answered", [True, False], ids=["answered in time", "never answered"])
def test_a_stop_in_the_middle_of_a_send_loses_and_repeats_nothing(desk, monkeypatch, answered):
    def received():
        return sorted(len(desk.board.messages_to(desk.members[name])) for name in PLAYERS)

    desk.do("new", desk.topic.url, *PLAYERS)
    monkeypatch.setattr(daemon, "STOP_SECONDS", PATIENCE if answered else 0)
    with open_context(desk.config) as context, ThreadPoolExecutor() as pool:
        first = build_daemon(context, desk.config)
        board = first.workers[0].board
        send = board.send_message

        def send_as_it_stops(*message):
            sent = send(*message)
            context.stopping.set()
            if answered:
                time.sleep(0.5)
            else:
                threading.Event().wait()
            return sent

        monkeypatch.setattr(board, "send_message", send_as_it_stops)
        pool.submit(first.run).result(PATIENCE)
        assert received() == [0, 0, 0, 0, 1]

        later = SimpleNamespace(now=lambda: SystemClock().now() + timedelta(minutes=2), sleep=time.sleep)
        second = build_daemon(replace(context, stopping=threading.Event(), clock=later), desk.config)
        for _ in range(3):
            second.step()
    assert received() == [1] * 5


def test_each_line_for_the_journal_has_its_priority_and_no_time():
    record = logging.makeLogRecord({"levelno": logging.ERROR, "msg": "one\ntwo"})
    assert JournalFormatter().format(record) == "<3>one\n<3>two"
