import pytest
import responses

from tests.contacts.village import BOT_TOKEN, Village
from tests.service.conftest import *  # noqa: F403


@pytest.fixture
def village(tmp_path, monkeypatch):
    """Sets up a game whose players have these profile fields."""
    monkeypatch.setenv("BOT_TOKEN", BOT_TOKEN)
    villages = []

    def set_up(fields, **settings):
        villages.append(Village(tmp_path / f"village-{len(villages)}", fields, **settings))
        return villages[-1]

    yield set_up
    for each in villages:
        each.context.database.close()


@pytest.fixture
def web():
    """Takes every request, so that none reaches a network."""
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock
