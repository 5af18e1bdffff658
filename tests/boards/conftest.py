from datetime import UTC, datetime

import pytest

from conteur.boards.board import Account
from conteur.boards.engines import open_board
from conteur.clock import FastClock
from conteur.practice.board import PracticeBoard


@pytest.fixture
def clock():
    return FastClock(datetime(2027, 4, 10, 12, tzinfo=UTC))


@pytest.fixture
def site(clock):
    with PracticeBoard(clock) as board:
        yield board


@pytest.fixture
def bot(site):
    return site.add_member("Conteur")


@pytest.fixture
def ana(site):
    return site.add_member("Ana")


@pytest.fixture
def topic(site, ana):
    return site.new_topic(ana, "Titanic", "Zarpamos")


@pytest.fixture
def board(site, bot, clock):
    """The adapter, on the practice board."""
    return open_board("phpbb", Account(site.url, bot.name, bot.password), clock)


@pytest.fixture
def meanwhile(site, monkeypatch):
    """Has something happen on the board just after its next request, or a later one."""

    def arrange(action, after=1):
        respond, due = site.respond, site.request_count + after

        def respond_then_act(*request):
            answer = respond(*request)
            if site.request_count == due:
                action()
            return answer

        monkeypatch.setattr(site, "respond", respond_then_act)

    return arrange
