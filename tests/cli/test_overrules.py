import pytest

from tests.cli.voyage import GAME


@pytest.fixture
def day(night):
    night.do("close", GAME, "--yes")
    night.wait()
    return night


def test_a_set_vote_is_closed_undone_and_logged_with_who_did_it(day, monkeypatch):
    monkeypatch.setenv("LOGNAME", "carmen")
    victim, voter = day.who_is("doctora"), day.who_is("sectaria")
    assert "Did you mean: Irene" in day.refused("vote", GAME, "Irenne", "Pau")
    assert "or --void" in day.refused("vote", GAME, voter)
    day.do("vote", GAME, voter, victim)
    assert victim in day.refused("forecast", GAME, code=0)
    assert "This closes day 1 now" in day.refused("close", GAME, typed="n\n")
    day.do("close", GAME, typed="y\n")
    day.wait()
    assert victim not in day.report()["alive"]
    assert victim in day.refused("undo", GAME, typed="n\n")
    day.do("undo", GAME, "--yes")
    day.wait()
    day.do("vote", GAME, voter, "--void")
    assert victim in day.report()["alive"]
    assert day.state().standing_vote(day.state().holder("sectaria")) is None
    assert "(carmen, command line)" in day.do("history", GAME)


def test_an_order_a_card_an_excuse_and_a_pause(night):
    doctora = night.who_is("doctora")
    night.do("order", GAME, doctora, "-", typed=f"protejo a {night.who_is('sectaria')}\r\n")
    assert night.state().standing_order(night.state().holder("doctora")).action == "protect"
    night.do("card", GAME, "Pau", "--kind", "abstention", "--yes")
    assert [card.kind for card in night.state().cards] == ["abstention"]
    assert "Eva" in night.do("excuse", GAME, "Eva", "--until", "2027-01-20")
    night.do("pause", GAME)
    assert "paused" in night.do("status")
    night.do("resume", GAME, "2027-01-15", "22:00")
    assert night.report()["due"] == "2027-01-15T22:00:00+01:00"


def test_a_chapter_is_reviewed_and_rewritten_from_a_file(night, tmp_path):
    assert "No chapter is waiting" in night.do("chapter", GAME)
    night.do("review", GAME, "on")
    night.do("close", GAME, "--yes")
    night.wait()
    assert "a chapter waits" in night.do("status")
    assert "The facts" in night.do("chapter", GAME)
    (tmp_path / "relato.txt").write_bytes("Amaneció sin más.\r\n".encode("cp1252"))
    assert "only one of" in night.refused("chapter", GAME, "--approve", "--own")
    night.do("chapter", GAME, "--rewrite", tmp_path / "relato.txt", "--yes")
    night.wait()
    assert any("Amaneció sin más." in post.text for post in night.topic.posts)


def test_in_paste_mode_she_is_shown_each_text_and_marks_it(night):
    night.do("mode", GAME, "paste", "--yes")
    posts = len(night.topic.posts)
    night.do("received", GAME, night.who_is("doctora"), "protejo a", night.who_is("sectaria"))
    assert night.state().standing_order(night.state().holder("doctora"))
    night.do("deadline", GAME, "+1d")
    night.wait()
    assert (len(night.topic.posts), night.report()["to_paste"]) == (posts, 2)
    for heading in (line for line in night.do("outbox", GAME).splitlines() if ": post" in line):
        night.do("pasted", GAME, heading.split()[1].rstrip(":"))
    assert night.report()["to_paste"] == 0
    assert "999" in night.refused("resend", GAME, 999)


def test_she_shares_the_game_moves_it_exports_it_and_ends_it(night):
    night.do("master", GAME, "Quique", "--yes")
    other = night.board.new_topic(night.members["Quique"], "Segundo día", "Seguimos aquí.")
    night.do("topic", GAME, other.url, "--yes")
    night.wait()
    assert "sectaria" not in night.refused("export", GAME, typed="n\n").lower()
    assert "sectaria" in night.do("export", GAME, "--yes").lower()
    night.do("master", GAME, "Quique", "--remove", "--yes")
    night.do("end", GAME, "--yes")
    night.wait()
    assert "Sectaria" in other.posts[-1].text
    assert "is over" in night.refused("pause", GAME)
