"""The real FlaskBB that `make flaskbb` installs, seeded afresh for each run."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from conteur.boards.board import Account
from conteur.boards.engines import open_board
from conteur.clock import SystemClock

HERE = Path(__file__).parent
PYTHON = HERE.parents[1] / ".flaskbb/bin/python"
PASSWORD = "only-for-tests"


@dataclass
class Site:
    """Its members, forums and topics are in serve.py."""

    url: str

    def account(self, name):
        return Account(self.url, name, PASSWORD)

    def board(self, name):
        return open_board("flaskbb", self.account(name), SystemClock())

    def topic_url(self, number):
        return f"{self.url}topic/{number}"


@pytest.fixture(scope="session")
def flaskbb(tmp_path_factory):
    if not PYTHON.exists():
        pytest.skip("FlaskBB is not installed: run `make flaskbb`")
    folder = tmp_path_factory.mktemp("flaskbb")
    log, command = folder / "log", [PYTHON, "-I", HERE / "serve.py"]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=errors, text=True) as server,
    ):
        try:
            port = server.stdout.readline().strip()
            assert port.isdecimal(), f"FlaskBB did not start:\n{log.read_text()}"
            yield Site(f"http://127.0.0.1:{port}/")
        finally:
            server.terminate()


def press(board, path, **fields):
    """Does as a member what the adapter never does."""
    token = board.session.get("memberlist").soup.select_one("meta[name=csrf-token]")["content"]
    answer = board.session.http.post(board.session.http.url(path), [("csrf_token", token), *fields.items()])
    assert answer.location


def answer_last_message(board, text):
    link = board.session.get("conversations/inbox").soup.select_one(".conversation-subject a")
    press(board, link["href"].lstrip("/"), message=text)
