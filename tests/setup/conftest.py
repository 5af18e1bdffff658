from datetime import UTC, datetime

import pytest

from conteur.clock import FastClock
from conteur.practice.board import PracticeBoard
from tests.cli.desk import Desk
from tests.service.quick import quick_databases  # noqa: F401


@pytest.fixture
def clock(monkeypatch):
    fast = FastClock(datetime(2027, 4, 10, 12, tzinfo=UTC))
    monkeypatch.setattr("conteur.clock.SystemClock", lambda: fast)
    monkeypatch.setenv("LANGUAGE", "en")
    return fast


@pytest.fixture
def board(clock):
    with PracticeBoard(clock) as site:
        yield site


@pytest.fixture
def desk(tmp_path, board):
    desk = Desk(tmp_path, board)
    (tmp_path / "board.secret").chmod(0o600)
    return desk
