import json
from datetime import UTC, datetime

import pytest

from conteur.boards.engines import open_board
from conteur.clock import FastClock
from conteur.service.config import BoardConfig
from tests.readers.sites import Discourse, VBulletin, XenForo
from tests.service.conftest import stage  # noqa: F401
from tests.service.quick import quick_databases  # noqa: F401


class Village:
    """A topic that Marisa opened, and a visitor who reads it."""

    def __init__(self, site, folder):
        self.site, self.config = site, folder / "conteur.toml"
        self.topic = site.new_topic(site.add_member("Marisa"), "Aldea", "Votad.")
        self.board = self.visitor()

    def visitor(self, **changes):
        settings = BoardConfig.model_validate({"url": self.site.url, **self.site.settings, **changes})
        return open_board(settings.engine, settings.account(), self.site.clock)

    def say(self, name, text="Hola", **more):
        self.site.clock.sleep(600)
        return self.site.post(self.site.add_member(name), self.topic, text, **more)

    def chat(self, posts):
        return [self.say("Íñigo", f"Charla {number}") for number in range(posts)]

    def vote(self, name, target):
        return self.say(name, f"[b]{target}[/b]" if type(self.site) is Discourse else f"[color=red]{target}[/color]")

    def read(self, from_post=None):
        return self.board.read_topic(str(self.topic.id), from_post)

    def write_config(self, **changes):
        keys = {"url": self.site.url, "game_master": "Marisa", **self.site.settings, **changes}
        selectors = keys.pop("selectors", {})
        lines = ["[console]", "port = 0", "[boards.foro]", *_assignments(keys)]
        self.config.write_text("\n".join([*lines, "[boards.foro.selectors]", *_assignments(selectors)]))
        return self.config


def _assignments(keys):
    return [f"{key} = {json.dumps(value)}" for key, value in keys.items()]


@pytest.fixture
def clock(monkeypatch):
    fast = FastClock(datetime(2027, 4, 10, 12, tzinfo=UTC))
    monkeypatch.setattr("conteur.clock.SystemClock", lambda: fast)
    monkeypatch.setenv("LANGUAGE", "en")
    return fast


@pytest.fixture(params=[XenForo, Discourse, VBulletin])
def village(request, clock, tmp_path):
    with request.param(clock) as site:
        yield Village(site, tmp_path)


def on(*sites):
    return pytest.mark.parametrize("village", sites, indirect=True)
