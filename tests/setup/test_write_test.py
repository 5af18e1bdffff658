"""`conteur check` posts only when she has agreed to a write test."""

import pytest

from conteur.boards.engines import engine_named
from tests.cli.desk import PLAYERS


def written(desk):
    posts = [post.text for post in desk.topic.posts if post.author is desk.bot]
    return posts, [message.text for message in desk.board.messages_to(desk.board.member_named("Carmen"))]


@pytest.fixture(autouse=True)
def true_flood_delay(desk):
    desk.config.write_text(desk.config.read_text().replace("0s", "15s"))


@pytest.fixture
def untried(monkeypatch):
    monkeypatch.setattr(engine_named("phpbb"), "tried_live", False)


def test_a_reply_an_edit_and_a_message_are_each_read_back(desk):
    report = desk.do("check", "--write-test", desk.topic.url, "--yes")
    assert all(f"✓ Test {step}" in report for step in ("reply", "edit", "message"))
    assert report.endswith("Nothing to fix.\n")
    assert list(map(len, written(desk))) == [1, 1]


def test_it_asks_first_and_spares_a_games_topic(desk):
    assert "add --yes" in desk.do("check", "--write-test", desk.topic.url, code=1)
    desk.do("new", desk.topic.url, *PLAYERS)
    assert "one that you can spare" in desk.do("check", "--write-test", desk.topic.url, "--yes", code=1)
    assert written(desk) == ([], [])


def test_it_is_offered_for_an_engine_that_was_never_run_live(desk, untried, monkeypatch):
    assert "--write-test" in desk.do("check")
    monkeypatch.setattr("conteur.cli.terminal.has_terminal", lambda: True)
    assert "nothing was posted" in desk.do("check", typed=f"{desk.topic.url}\nno\n")
    assert written(desk) == ([], [])
    assert "✓ Test edit" in desk.do("check", typed=f"{desk.topic.url}\nyes\n")


def test_a_post_that_comes_back_altered_is_a_failure(desk, monkeypatch):
    monkeypatch.setattr("conteur.service.setup.trial.write", lambda draft, _markup: "Sin acentos ni negrita.")
    assert "✗ Test reply — It does not read back" in desk.do("check", "--write-test", desk.topic.url, "--yes", code=1)
