"""A game of Titanic that is run from the command line."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from conteur.clock import FastClock
from conteur.practice.rehearsal import Rehearsal
from conteur.service.config import load_config
from conteur.service.table import open_table
from tests.cli.desk import PASSWORD, PLAYERS, Desk
from tests.service.near_board import NearBoard

GAME = "titanic-1"


class Voyage(Desk):
    rehearsal = None

    def wait(self, minutes=5, password=PASSWORD):
        self.rehearsal = self.rehearsal or Rehearsal(load_config(self.config), self.clock, password, None)
        self.rehearsal.run_until(self.clock.now() + timedelta(minutes=minutes))

    def report(self):
        return json.loads(self.do("status", "--json"))

    def state(self):
        self.wait(0)
        with open_table(self.rehearsal.context, 1) as table:
            return table.state

    def who_is(self, role):
        return PLAYERS[int(self.state().holder(role)) - 1]

    def received(self, name):
        return [message.text for message in self.board.messages_to(self.members[name])]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    clock = FastClock(datetime(2027, 1, 11, 12, tzinfo=UTC))
    monkeypatch.setattr("conteur.clock.SystemClock", lambda: clock)
    with NearBoard(clock, flood_delay=0) as board:
        desk = Voyage(tmp_path, board)
        desk.clock = clock
        yield desk
        if desk.rehearsal:
            desk.rehearsal.close()


@pytest.fixture
def lobby(desk):
    desk.do("new", desk.topic.url, *PLAYERS, "--roles", "sectaria, doctora")
    desk.wait()
    return desk


@pytest.fixture
def night(lobby):
    assert "roles are dealt" in lobby.do("close", GAME, "--yes")
    lobby.wait()
    return lobby
