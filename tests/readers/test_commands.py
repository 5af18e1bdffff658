"""`tally`, `read page`, `init` and `check` on boards that are only read."""

import json
import tomllib

from conteur.boards.scrub import scrubbed
from tests.cli.desk import invoke
from tests.readers.conftest import on
from tests.readers.sites import Discourse, VBulletin, XenForo


def described(village):
    return ["--config", village.write_config()] if type(village.site) is VBulletin else []


def votes(*words):
    count = json.loads(invoke("tally", *words, "--json").stdout)
    return {pile["for"]: [voter["by"] for voter in pile["voters"]] for pile in count["votes"]}


def saved(village, page):
    file = village.config.with_name(f"page{page}")
    file.write_bytes(village.site.page(village.topic, page).encode(village.site.charset, "xmlcharrefreplace"))
    return file


def test_tally_knows_the_engine_its_marker_its_links_and_its_markup(village):
    village.vote("Ana", "Íñigo")
    village.chat(6)
    second = village.vote("Íñigo", "Ana")
    given = [village.topic.url, *described(village)]
    assert votes(*given) == {"Íñigo": ["Ana"], "Ana": ["Íñigo"]}
    assert votes(*given, "--from", village.site.link(village.topic, second)) == {"Ana": ["Íñigo"]}
    pasted = invoke("tally", *given, "--paste").stdout
    assert ("**Ana**" if type(village.site) is Discourse else "[b]Ana[/b]") in pasted
    assert village.board.post_url(village.read().posts[-1].id) in pasted


def test_saved_pages_are_recognised_too(village):
    village.chat(5)
    village.vote("Ana", "Íñigo")
    files = [saved(village, 2), saved(village, 1)]
    assert votes(*files, *described(village)) == {"Íñigo": ["Ana"]}
    shown = json.loads(invoke("read", "page", files[0], *described(village), "--json").stdout)
    assert [(post["author"], post["red"]) for post in shown["posts"]] == [("Íñigo", []), ("Ana", ["Íñigo"])]


@on(VBulletin)
def test_an_unknown_board_is_told_how_to_describe_itself(village):
    for source in (village.topic.url, saved(village, 1)):
        assert "custom" in invoke("tally", source, code=1).output


@on(VBulletin)
def test_tally_warns_of_a_vote_in_the_minute_of_the_deadline(village):
    village.chat(1)
    village.vote("Ana", "Íñigo")
    given = ["tally", village.topic.url, *described(village), "--timezone", "UTC", "--to"]
    assert "Ana's vote" in invoke(*given, "2027-04-10 12:20").stderr
    assert "Ana's vote" not in invoke(*given, "2027-04-10 12:21").stderr


@on(XenForo, Discourse)
def test_init_asks_for_no_account_and_check_says_what_was_never_tried(village):
    config = ["--config", village.config]
    assert "no account" in invoke("init", village.topic.url, "--username", "Bot", *config, code=1).output
    invoke("init", village.topic.url, "--master", "Marisa", *config)
    assert tomllib.loads(village.config.read_text())["boards"]["forum"] == {
        "url": village.site.url,
        "game_master": "Marisa",
        **village.site.settings,
    }
    village.write_config()
    report = invoke("check", village.topic.url, *config).output
    assert all(words in report for words in ("never run on a live board", "The bot can read it.", "Nothing to fix"))
    assert "only reads" in invoke("check", "--write-test", village.topic.url, "--yes", *config, code=1).output


def test_check_saves_a_page_that_it_could_not_read(village, tmp_path):
    village.say("Ana", "Soy la espía")
    village.site.rewrite = lambda text: (
        text.replace("bbWrapper", "odd").replace("cooked", "odd").replace("post_m", "odd")
    )
    check = ["check", village.topic.url, "--config", village.write_config()]
    assert "--save-pages" in invoke(*check, code=1).output
    assert "Saved as" in invoke(*check, "--save-pages", tmp_path / "report", code=1).output
    (page,) = (file.read_text() for file in (tmp_path / "report").iterdir())
    assert "odd" in page
    assert not any(secret in page for secret in ("espía", "Ana", "0f3a9c7b"))


def test_a_scrubbed_page_keeps_its_shape_and_dates_and_nothing_else():
    page, suffix = scrubbed(
        """<html data-csrf="17,abcdef"><head><meta name="csrf-token" content="kEy"><script>var key = "kEy";</script>
        </head><body><!-- kEy --><a href="index.php?action=pm;u=4821;ab12cd3=kEy;PHPSESSID=kEy" title="Begoña">Bego</a>
        <a href="/user/begona" onclick="go('kEy')">bea@example.org</a><a href="mailto:bea@example.org">mail</a>
        <form><input type="hidden" name="ab12cd3" value="kEy"><textarea>mato a Eva</textarea></form>
        <div class="message" id="pm_4821">A las 22:00 mato a Eva, código 654321</div><p class="date">Hier à 20:02</p>"""
    )
    for secret in ("kEy", "abcdef", "ab12cd3", "4821", "Bego", "bego", "example.org", "mato", "Eva", "654321"):
        assert secret not in page
    assert all(kept in page for kept in ('class="message"', "index.php?action=pm;u=1", "Hier à 20:02", "<textarea>"))
    assert suffix == ".html"
