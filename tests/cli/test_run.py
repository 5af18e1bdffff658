"""`conteur run` as systemd starts it: a process of its own, on the real clock."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest

from conteur.clock import SystemClock
from conteur.practice.board import PracticeBoard
from tests.cli.desk import PASSWORD, PLAYERS, Desk

PATIENCE = 90


class Service:
    def __init__(self, stack, config, folder):
        self.log, self.notices = folder / "log", []
        self.socket = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.socket.bind(str(folder / "notify"))
        self.socket.setblocking(False)
        command = [sys.executable, "-m", "conteur", "run", "--config", config]
        environment = os.environ | {"NOTIFY_SOCKET": str(folder / "notify"), "RUNTIME_DIRECTORY": str(folder)}
        self.environment = environment
        with self.log.open("w") as log:
            self.process = stack.enter_context(subprocess.Popen(command, env=environment, stdout=log, stderr=log))
        stack.callback(self.process.kill)

    def reload(self):
        """As the unit's ExecReload= does."""
        command = [sys.executable, "-m", "conteur", "run", "--reload", str(self.process.pid)]
        return subprocess.run(command, env=self.environment, capture_output=True, timeout=PATIENCE).returncode

    def listen(self):
        with suppress(BlockingIOError):
            while True:
                self.notices.append(self.socket.recv(100).decode())


@pytest.fixture
def desk(tmp_path):
    with PracticeBoard(SystemClock(), flood_delay=0) as board:
        yield Desk(tmp_path, board, poll="1s")


@pytest.mark.slow
def test_one_daemon_at_a_time_runs_the_games(desk, tmp_path_factory):
    services = []

    def start():
        services.append(Service(stack, desk.config, tmp_path_factory.mktemp("run")))
        return services[-1]

    def until(condition):
        limit = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < limit, [service.log.read_text() for service in services]
            time.sleep(0.05)
            for service in services:
                service.listen()

    def received():
        return [len(desk.board.messages_to(desk.members[name])) for name in PLAYERS]

    def stop(service):
        service.process.send_signal(signal.SIGTERM)
        until(lambda: service.process.poll() is not None)
        service.listen()
        return service.process.returncode

    with ExitStack() as stack:
        first = start()
        until(lambda: "WATCHDOG=1" in first.notices)
        assert first.notices[0] == "READY=1"
        assert "The daemon is running" in desk.do("status")
        second = start()
        until(lambda: "waiting for it to stop" in second.log.read_text())

        assert "The daemon will find them" in desk.do("new", desk.topic.url, *PLAYERS)
        until(lambda: all(received()))
        second.notices.clear()
        until(lambda: second.notices.count("WATCHDOG=1") >= 2)
        assert (received(), desk.board.login_attempts) == ([1] * len(PLAYERS), 1)

        assert first.reload() == second.reload() == 0
        until(lambda: "STATUS=Games under way: 1. Boards: 1" in first.notices)

        assert stop(first) == 0
        assert first.notices[-1].startswith("STOPPING=1")
        desk.board.send_message(desk.members["Olga"], desk.bot, "Hola", "Personaje: Lady Olga")
        until(lambda: received()[0] > 1)
        written = desk.config.read_text()
        desk.config.write_text("[boards")
        assert second.reload() == 1
        desk.config.write_text(written)
        assert stop(second) == 0

    assert (received(), desk.board.login_attempts) == ([2, 1, 1, 1, 1], 2)
    assert "The daemon is not running" in desk.do("status")
    for service in services:
        logged = service.log.read_text().replace("ERROR The config was not reloaded", "")
        assert not any(word in logged for word in (PASSWORD, "Olga", "Traceback", "ERROR"))


def test_a_daemon_without_its_password_says_so_and_asks_nothing_of_the_board(desk):
    (desk.folder / "board.secret").unlink()
    command = [sys.executable, "-m", "conteur", "run", "--config", desk.config]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.stderr.startswith(f"Error: {desk.config}: boards.foro.password_file: No such file")
    assert (result.returncode, desk.board.request_count) == (1, 0)
