"""Real processes on one database, and a board that has taken a message but not yet said so."""

import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import pytest
from sqlalchemy import select, update

from conteur.cli.common import open_context
from conteur.clock import SystemClock
from conteur.practice.board import PracticeBoard
from conteur.store.tables import Outgoing
from tests.cli.desk import PLAYERS, Desk

pytestmark = pytest.mark.slow
PATIENCE = 120


class Site:
    def __init__(self, stack, folder, server):
        self.stack, self.logs = stack, []
        self.board = stack.enter_context(PracticeBoard(SystemClock(), flood_delay=0))
        self.desk = Desk(folder, self.board, poll="1s")
        if server:
            self.desk.config.write_text(f'database = "{server}"\n{self.desk.config.read_text()}')
        self.taken, self.may_answer = threading.Event(), threading.Event()
        stack.callback(self.may_answer.set)
        send = self.board.send_message

        def send_and_stall(*arguments):
            message = send(*arguments)
            self.taken.set()
            self.may_answer.wait(PATIENCE)
            return message

        self.board.send_message = send_and_stall

    def start(self, until, **environment):
        self.logs.append(log := self.desk.folder / f"log{len(self.logs)}")
        command = [sys.executable, "-m", "conteur", "run", "--config", self.desk.config]
        with log.open("w") as file:
            process = subprocess.Popen(command, env=os.environ | environment, stdout=file, stderr=file)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        self.until(lambda: until in log.read_text())
        return process

    def until(self, condition):
        limit = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < limit, [log.read_text() for log in self.logs]
            time.sleep(0.1)

    def begin_greeting(self):
        self.desk.do("new", self.desk.topic.url, *PLAYERS)
        self.until(self.taken.is_set)

    def greetings_in_the_end(self):
        with open_context(self.desk.config) as context:
            # Spares the test the half minute that a try of unknown outcome is left alone.
            with context.database.transaction() as session:
                session.execute(update(Outgoing).filter_by(id=1).values(retry_at=None))
            self.may_answer.set()

            def all_sent():
                with context.database.transaction() as session:
                    return set(session.scalars(select(Outgoing.status))) == {"sent"}

            self.until(all_sent)
        return [len(self.board.messages_to(self.desk.members[name])) for name in PLAYERS]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.mark.parametrize("on_server", [False, True], ids=["sqlite", "postgresql"])
def test_the_second_carries_on_when_the_first_is_killed_and_repeats_nothing(request, stack, tmp_path, on_server):
    site = Site(stack, tmp_path, request.getfixturevalue("cluster").new_database() if on_server else None)
    first = site.start(until="running")
    site.start(until="waiting for it to stop")
    site.begin_greeting()
    assert site.board.login_attempts == 1
    first.kill()
    first.wait()
    assert site.greetings_in_the_end() == [1] * len(PLAYERS)


def test_a_service_that_loses_its_lock_ends_in_the_middle_of_its_request(cluster, stack, tmp_path):
    site = Site(stack, tmp_path, server := cluster.new_database())
    first = site.start(until="running", NOTIFY_SOCKET=str(tmp_path / "notify"))
    site.start(until="waiting for it to stop")
    site.begin_greeting()
    cluster.cut_the_lock(server)
    assert first.wait(PATIENCE) == 1
    assert "and the lock with it" in site.logs[0].read_text()
    assert site.greetings_in_the_end() == [1] * len(PLAYERS)


def test_a_daemon_with_nothing_to_restart_it_outlives_a_restart_of_the_server(cluster, stack, tmp_path):
    site = Site(stack, tmp_path, cluster.new_database())
    daemon = site.start(until="running")
    site.begin_greeting()
    with cluster.stopped():
        site.until(lambda: "waiting for the database" in site.logs[0].read_text())
    assert site.greetings_in_the_end() == [1] * len(PLAYERS)
    daemon.terminate()
    assert daemon.wait(PATIENCE) == 0
    assert "Traceback" not in site.logs[0].read_text()
