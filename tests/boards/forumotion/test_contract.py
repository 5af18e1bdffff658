"""The contract, on the simulated board in each theme. The quick run takes one of them."""

from datetime import UTC, datetime

import pytest

from conteur.clock import FastClock
from tests.boards.forumotion.simulated import VARIANTS, Simulated
from tests.boards.test_contract import *  # noqa: F403
from tests.boards.test_contract import Rooms

BOARDS = [
    pytest.param(each, id="-".join(map(str, each)), marks=[pytest.mark.slow] * bool(at))
    for at, each in enumerate(VARIANTS)
]


@pytest.fixture(params=BOARDS)
def rooms(request):
    clock = FastClock(datetime(2027, 4, 10, 12, tzinfo=UTC))
    with Simulated(clock, *request.param) as site:
        bot = site.add_member("Conteur", moderator=True)
        player = site.add_member("D'Artagnan & [Zoé]", profile={"XP": "-", "Ville": "Thiercelieux"})
        administrator = site.add_member("Intendant", administrator=True)
        den, archive = site.add_room(bot), site.add_room(bot)
        topic = site.new_topic(player, "Essai du Lun 3 Mai - 10:00", "Premier")
        for number in range(8):
            site.post(player, topic, f"Remplissage {number}")
        boards = [site.open(member) for member in (bot, player, administrator)]
        yield Rooms(clock, *boards[:2], topic.url, boards[2], den.id, den.id, archive.id, "XP")


@pytest.fixture
def table(rooms):
    return rooms
