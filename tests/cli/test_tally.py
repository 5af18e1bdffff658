import json
from datetime import UTC, datetime

import pytest
import requests
from click.testing import CliRunner

from conteur.boards.engines import read_public_topic
from conteur.boards.web import base
from conteur.cli import conteur
from conteur.clock import FastClock
from conteur.practice.board import PracticeBoard


class Topic:
    def __init__(self, board, clock):
        self.board, self.clock = board, clock
        self.topic = board.new_topic(board.add_member("Marisa"), "Aldea", "Votad en [color=red]rojo[/color].")
        self.url = self.topic.url

    def say(self, name, text):
        self.clock.sleep(600)
        return self.board.post(self.board.member_named(name) or self.board.add_member(name), self.topic, text)

    def vote(self, name, target):
        return self.say(name, f"Hoy: [color=red]{target}[/color]")


@pytest.fixture
def topic(monkeypatch):
    monkeypatch.setattr(base, "PAUSE_SECONDS", 0)
    clock = FastClock(datetime(2026, 3, 2, 10, tzinfo=UTC))
    with PracticeBoard(clock) as board:
        topic = Topic(board, clock)
        for name in ("Ana", "Marco", "Marta", "[b]Zoé"):
            topic.say(name, "Hola")
        yield topic


def tally(*arguments, fails=False):
    result = CliRunner().invoke(conteur, ["tally", *map(str, arguments)], catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result


def counted(*arguments):
    count = json.loads(tally(*arguments, "--json").stdout)
    votes = {pile["for"]: [voter["by"] for voter in pile["voters"]] for pile in count["votes"]}
    return votes, [(left["by"], left["reason"]) for left in count["rejected"]]


def test_a_link_is_enough_and_no_login_is_tried(topic):
    topic.vote("Ana", "marco")
    for _ in range(25):
        topic.say("Marco", "No he sido yo")
    topic.vote("Marta", "Marco")
    topic.vote("Marco", "Ana")
    result = tally(topic.url)
    assert result.stdout.index("Marco") < result.stdout.index("Ana")
    assert "2 ██" in result.stdout
    assert "33 posts" in result.stdout
    assert "Marisa opened the topic" in result.stderr
    assert topic.board.login_attempts == 0


def test_each_rejected_vote_has_its_reason_and_its_link(topic):
    posts = [topic.vote("Ana", "Mar"), topic.say("Marco", "voto a Ana"), topic.vote("Marta", "Marisa")]
    assert counted(topic.url) == ({}, [("Ana", "ambiguous_name"), ("Marco", "not_red"), ("Marta", "for_master")])
    shown = tally(topic.url).stdout
    assert "Marisa runs the game" in shown
    assert all(f"viewtopic.php?p={post.id}#p{post.id}" in shown for post in posts)


def test_the_last_vote_counts_unless_the_first_is_final(topic):
    topic.vote("Ana", "Marco")
    topic.vote("Ana", "Marta")
    topic.vote("Marco", "Ana")
    topic.say("Marco", "Retiro mi voto")
    assert counted(topic.url) == ({"Marta": ["Ana"]}, [("Ana", "changed"), ("Marco", "withdrawn")])
    final = ({"Marco": ["Ana"], "Ana": ["Marco"]}, [("Ana", "already_voted"), ("Marco", "already_voted")])
    assert counted(topic.url, "--final") == final
    assert "Changed or withdrawn later: Ana → Marco (6), Marco → Ana (8)." in tally(topic.url).stdout


def test_a_stretch_runs_between_two_posts_or_two_times(topic):
    posts = [topic.vote(name, "Ana") for name in ("Ana", "Marco", "Marta", "[b]Zoé")]
    inside = ({"Ana": ["Marco", "Marta"]}, [])
    link = f"{topic.board.url}viewtopic.php?p={posts[1].id}#p{posts[1].id}"
    assert counted(topic.url, "--from", link, "--to", posts[2].id) == inside
    times = ("--from", "2026-03-02 12:00", "--to", "2026-03-02 12:10", "--timezone", "Europe/Madrid")
    assert counted(link, *times) == inside


def test_with_a_list_of_players_only_the_stretch_is_fetched(topic):
    for _ in range(60):
        topic.say("Marco", "Charla")
    first = topic.vote("Ana", "Begoña")
    topic.vote("Marco", "Ana")
    before = topic.board.request_count
    count = json.loads(tally(topic.url, "--from", first.id, "--players", "ana; Begoña", "--json").stdout)
    assert topic.board.request_count - before == 2, "one to recognise the engine, and the last page"
    assert [pile["for"] for pile in count["votes"]] == ["Begoña"]
    assert [left["reason"] for left in count["rejected"]] == ["not_a_player"]
    assert count["missing"] == ["Begoña"]


def test_the_dead_nicknames_points_and_the_marker_can_be_given(topic):
    for name, target in (("Ana", "Marta"), ("Marco", "Chispa"), ("Marta", "Ana")):
        topic.say(name, f"##vote {target}")
    customs = (topic.url, "--marker", "##vote", "--dead", "Marta", "--nickname", "Chispa=Ana")
    assert counted(*customs) == ({"Ana": ["Marco"]}, [("Ana", "dead"), ("Marta", "by_the_dead")])
    assert json.loads(tally(*customs, "--points", "2,1", "--json").stdout)["votes"][0]["points"] == 3


@pytest.mark.parametrize(("language", "title"), [("es", "Recuento"), ("fr", "Décompte"), ("en", "Vote count")])
def test_bbcode_links_each_vote_and_keeps_names_inert(topic, language, title):
    post = topic.vote("[b]Zoé", "Ana")
    topic.vote("Ana", "Torcuato")
    pasted = tally(topic.url, "--bbcode", "--language", language).stdout
    assert pasted.startswith(f"[b]{title}")
    assert f"[url={topic.board.url}viewtopic.php?p={post.id}#p{post.id}][\u200bb]Zoé[/url]" in pasted
    assert "Torcuato" in pasted
    assert "color" not in pasted
    assert "--players" not in pasted


def test_saved_pages_may_come_in_any_order_and_overlap(topic, tmp_path):
    topic.vote("Ana", "Marco")
    for _ in range(8):
        topic.say("Marco", "Charla")
    topic.vote("Ana", "Marta")
    for start in (0, 5, 10):
        (tmp_path / f"{start}.html").write_bytes(requests.get(f"{topic.url}&start={start}", timeout=10).content)
    assert counted(*(tmp_path / f"{start}.html" for start in (10, 0, 5))) == counted(topic.url)


def test_a_missing_page_is_pointed_out(topic, tmp_path):
    for _ in range(20):
        topic.say("Marco", "Charla")
    for start in (0, 20):
        (tmp_path / f"{start}.html").write_bytes(requests.get(f"{topic.url}&start={start}", timeout=10).content)
    assert "lack the topic's posts 11 to 20" in tally(*tmp_path.iterdir(), "--json").stderr


def test_progress_is_told_page_by_page(topic):
    for _ in range(20):
        topic.say("Marco", "Charla")
    told = []
    read_public_topic("phpbb", topic.url, topic.clock, lambda _: False, lambda *counts: told.append(counts))
    assert (told[0], told[-1]) == ((10, 25), (25, 25))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--from", "ayer"), "neither a post nor a time"),
        (("--from", "999"), "Post 999 is not in these pages"),
        (("--from", "2030-01-01 10:00"), "No post lies between"),
        (("--timezone", "Marte"), "--timezone"),
        (("--points", "dos"), "--points"),
        (("--nickname", "Paco"), "NICKNAME=PLAYER"),
        (("--nickname", "Paco=Nadie"), "Nadie has a nickname"),
        (("--marker", "rojizo"), "no way to mark a vote"),
        (("page.html",), "Give one link"),
    ],
)
def test_a_mistake_is_named(topic, arguments, cause):
    assert cause in tally(topic.url, *arguments, fails=True).stderr


def test_a_board_that_fails_is_never_read_as_no_votes(topic):
    assert "does not exist" in tally(topic.url + "99", fails=True).stderr
    topic.board.down = True
    assert "503" in tally(topic.url, fails=True).stderr


def test_a_name_that_only_resembles_an_account_gets_a_warning(topic):
    topic.vote("Doña Urraca", "Ana")
    assert "If you mean Doña Urraca" in tally(topic.url, "--dead", "Urraca", "--json").stderr
    assert "If you mean Doña Urraca" in tally(topic.url, "--players", "Ana, Urraca").stderr
    assert "Warning" not in tally(topic.url, "--players", "Ana, dona urraca, Martita, Marta, Begoña").stderr


def test_a_dead_player_who_never_posted_is_known_whatever_the_accents(topic):
    topic.vote("Ana", "Íñigo")
    assert counted(topic.url, "--players", "Ana, Íñigo", "--dead", "inigo") == ({}, [("Ana", "dead")])


def test_a_vote_for_an_unlisted_member_does_not_slide_to_a_player(topic):
    topic.vote("Marco", "Ana")
    assert counted(topic.url, "--players", "Marco, Anabel") == ({}, [("Marco", "unknown_name")])


def test_a_community_has_its_own_remarks(topic, tmp_path):
    (tmp_path / "vote_talk.toml").write_text('[es]\nmention = ["te toca"]', "utf-8")
    topic.say("Marco", "[color=red]Ana[/color], te toca")
    assert counted(topic.url) == ({"Ana": ["Marco"]}, [])
    assert counted(topic.url, "--vocabulary", tmp_path) == ({}, [("Marco", "unsure")])
