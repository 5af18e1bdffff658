"""The operator edits the config of a daemon that is running."""

import os
import socket
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
import requests

from conteur.cli.common import open_context
from conteur.clock import SystemClock
from conteur.console.moving import MovingConsole
from conteur.practice.board import PracticeBoard
from conteur.reading.names import Roster
from conteur.reading.replies import reply_words
from conteur.service.process.reloading import reloader_for
from tests.cli.desk import PASSWORD, PLAYERS, Desk
from tests.service.scene import server_error


class Running:
    def __init__(self, stack, desk):
        self.desk = desk
        self.reloader = stack.enter_context(reloader_for(desk.config))
        self.daemon = self.reloader.build(stack.enter_context(open_context(desk.config)))
        self.console = stack.enter_context(closing(MovingConsole(self.daemon.context)))

    def reload(self, old="", new=""):
        """Whether it was taken. A refusal changes nothing."""
        edit(self.desk, old, new)
        before = self.daemon.context, self.daemon.workers
        self.reloader.reload(self.daemon, self.console.move)
        assert self.daemon.refused_reload == (self.daemon.context is before[0] and self.daemon.workers is before[1])
        return not self.daemon.refused_reload


def edit(desk, old, new):
    assert old in desk.config.read_text()
    desk.config.write_text(desk.config.read_text().replace(old, new, 1))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def answers(port):
    with requests.Session() as browser:
        browser.trust_env = False
        try:
            return browser.get(f"http://127.0.0.1:{port}/", timeout=30).headers["Server"] == "Conteur"
        except requests.ConnectionError:
            return False


@pytest.fixture
def desk(tmp_path):
    with PracticeBoard(SystemClock(), flood_delay=0) as board:
        desk = Desk(tmp_path, board)
        edit(desk, "port = 0", "enabled = false")
        yield desk


@pytest.fixture
def start(desk):
    with ExitStack() as stack:
        yield lambda: Running(stack, desk)


@pytest.mark.slow
def test_new_timing_and_a_new_board_are_taken_and_the_old_board_stays_logged_in(desk, start):
    running = start()
    desk.do("new", desk.topic.url, *PLAYERS)
    running.daemon.step()
    assert desk.board.login_attempts == 1
    assert running.reload('poll = "1m"', f'poll = "5m"\n[boards.otro]\nurl = "{desk.board.url}otro/"')
    assert [worker.name for worker in running.daemon.workers[:2]] == ["foro", "otro"]
    assert {worker.context.config.timing.poll for worker in running.daemon.workers} == {timedelta(minutes=5)}
    running.daemon.step()
    assert desk.board.messages_to(desk.members["Olga"]) and desk.board.login_attempts == 1
    assert running.daemon.status_line() == "Games under way: 1. Boards: 2"


def test_a_new_password_is_taken(desk, start):
    running = start()
    (desk.folder / "board.secret").write_text("otra")
    board = running.daemon.workers[0].board
    assert running.reload() and running.daemon.workers[0].board is not board


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("poll =", "pol =", "pol"),
        ("[timing]", "[timing", "conteur.toml"),
        ("[boards.foro]", 'database = "otra.db"\n[boards.foro]', "database: changing it takes a restart"),
        ("[boards.foro]", "[boards.otro]", "Put that heading back"),
        ("board.secret", "gone.secret", "password_file: No such file"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(desk, start, caplog, old, new, why):
    running = start()
    desk.do("new", desk.topic.url, *PLAYERS)
    assert not running.reload(old, new)
    assert "the old one stays" in caplog.text and why in caplog.text
    assert running.daemon.status_line().endswith("The last reload was refused")
    assert running.reload(new, old)


def test_under_systemd_a_changed_password_takes_a_restart(desk, start, tmp_path_factory, monkeypatch, caplog):
    copy = tmp_path_factory.mktemp("credentials") / "conteur_board.secret"
    copy.write_text(PASSWORD)
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(copy.parent))
    running = start()
    assert running.reload()
    (desk.folder / "board.secret").write_text("otra")
    os.utime(copy, (0, 0))
    assert not running.reload() and "Restart the service" in caplog.text


@pytest.mark.slow
def test_words_count_from_the_reload_and_broken_ones_never(desk, start, caplog):
    words = desk.folder / "words"
    words.mkdir()
    edit(desk, "[boards.foro]", 'vocabulary = "words"\n[boards.foro]')
    running = start()
    before = reply_words(running.daemon.context.config.vocabulary)
    (words / "names.toml").write_text("[broken")
    assert not running.reload() and str(words / "names.toml") in caplog.text
    Roster({}, running.daemon.context.config.vocabulary)
    (words / "names.toml").rename(words / "replies.toml")
    assert not running.reload() and str(words / "replies.toml") in caplog.text
    (words / "replies.toml").write_text("# None yet.\n")
    assert running.reload() and reply_words(running.daemon.context.config.vocabulary) is not before


@pytest.mark.slow
def test_the_console_moves_but_not_to_a_port_that_is_taken(start, caplog):
    running, first = start(), free_port()
    assert running.reload("enabled = false", f"port = {first}") and answers(first)
    with socket.create_server(("127.0.0.1", 0)) as other:
        second = other.getsockname()[1]
        assert not running.reload(f"port = {first}", f"port = {second}")
        assert "can't listen" in caplog.text and answers(first)
    assert running.reload() and answers(second) and not answers(first)


@pytest.mark.slow
def test_a_board_that_was_failing_is_tried_at_once(desk, start):
    edit(desk, 'flood_delay = "0s"', 'flood_delay = "1s"')
    running = start()
    desk.do("new", desk.topic.url, *PLAYERS)
    running.daemon.workers[0].board.find_topic = server_error
    running.daemon.step()
    assert "HTTP 500" in desk.do("status")
    assert running.reload('flood_delay = "1s"', 'flood_delay = "0s"')
    running.daemon.step()
    assert "HTTP 500" not in desk.do("status")
