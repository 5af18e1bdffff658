"""The practice board's traps, as a careless client meets them. The adapter avoids them, so its tests cannot."""

from datetime import UTC, datetime

import pytest
import requests
from bs4 import BeautifulSoup

from conteur.clock import FastClock
from conteur.practice.board import PracticeBoard

REPLY = "posting.php?mode=reply&t=1"


class Browser:
    def __init__(self, site, clock):
        self.site, self.clock = site, clock
        self.session = requests.Session()
        self.session.trust_env = False

    def get(self, path):
        return BeautifulSoup(self.session.get(self.site.url + path).text, "lxml")

    def fields(self, path):
        return {field["name"]: field["value"] for field in self.get(path).select("input[type=hidden]")}

    def post(self, path, fields, wait=1):
        self.clock.sleep(wait)
        return BeautifulSoup(self.session.post(self.site.url + path, fields).text, "lxml")

    def log_in(self, password="secret", wait=1):
        path = "ucp.php?mode=login"
        return self.post(path, self.fields(path) | {"username": "ANA", "password": password, "login": "1"}, wait)


def logged_in(page):
    return page.select_one("a[href*='mode=logout']") is not None


@pytest.fixture
def clock():
    return FastClock(datetime(2027, 4, 10, 12, tzinfo=UTC))


@pytest.fixture
def site(clock):
    with PracticeBoard(clock, inbox_limit=3) as board:
        yield board


@pytest.fixture
def ana(site):
    return site.add_member("Ana")


@pytest.fixture
def topic(site, ana):
    return site.new_topic(ana, "Titanic", "Zarpamos")


@pytest.fixture
def browser(site, clock, topic):
    return Browser(site, clock)


def test_a_form_sent_back_within_the_second_is_refused(browser):
    assert not logged_in(browser.log_in(wait=0.5))
    assert logged_in(browser.log_in())


def test_three_wrong_passwords_bring_a_captcha_even_for_the_right_one(site, browser):
    for _ in range(3):
        assert not browser.log_in("wrong").select("[name=confirm_code]")
    assert browser.log_in().select("[name=confirm_code]")
    assert site.login_attempts == 4


def test_a_login_lapses_when_idle_or_in_another_browser_and_the_topic_is_still_served(browser, clock):
    browser.log_in()
    clock.sleep(3601)
    page = browser.get("viewtopic.php?t=1")
    assert page.select("div.post")
    assert not logged_in(page)
    browser.log_in()
    browser.session.headers["User-Agent"] = "Another"
    assert browser.get("ucp.php?i=pm&folder=inbox").select("form#login")


def test_a_form_sent_twice_is_refused_at_first_and_later_posts_again(browser, topic):
    browser.log_in()
    fields = browser.fields(REPLY) | {"message": "Hola", "post": "1", "topic_cur_post_id": "0"}
    browser.post(REPLY, fields)
    assert browser.post(REPLY, fields).select("p.error")
    browser.post(REPLY, fields, wait=15)
    assert [post.text for post in topic.posts] == ["Zarpamos", "Hola", "Hola"]


def test_a_reply_is_dropped_without_an_error_when_somebody_posted_meanwhile(site, browser, ana, topic):
    browser.log_in()
    fields = browser.fields(REPLY) | {"message": "Hola", "post": "1"}
    site.post(ana, topic, "Antes")
    page = browser.post(REPLY, fields)
    assert page.select("form#postform")
    assert not page.select("p.error")
    assert len(topic.posts) == 2


@pytest.mark.parametrize(
    ("query", "first", "count", "has_next"),
    [
        ("t=1", "p1", 10, True),
        ("t=1&start=15", "p16", 8, True),
        ("t=1&start=500", "p21", 3, False),
        ("t=1&sd=d", "p23", 10, True),
        ("p=14", "p11", 10, True),
    ],
)
def test_paging(site, browser, ana, topic, query, first, count, has_next):
    for _ in range(22):
        site.post(ana, topic, "Charla")
    page = browser.get(f"viewtopic.php?{query}")
    posts = page.select("div.post")
    assert (posts[0]["id"], len(posts), bool(page.select("a[rel=next]"))) == (first, count, has_next)


def test_a_readers_own_held_post_can_push_another_off_every_page(site, browser, ana, topic):
    site.post(ana, topic, "Retenido").approved = False
    for _ in range(9):
        site.post(ana, topic, "Charla")
    assert browser.get("viewtopic.php?t=1").select("#p11")
    browser.log_in()
    assert not browser.get("viewtopic.php?t=1").select("#p11, a[rel=next]")


def test_an_overflowing_batch_is_held_whole_and_can_no_longer_be_edited(site, ana):
    luis = site.add_member("Luis")
    first = site.send_message(luis, ana, "Uno", "Uno")
    site.open_inbox(ana)
    batch = [site.send_message(luis, ana, "Más", "Más") for _ in range(3)]
    assert site.folder(luis, "outbox") == batch
    site.open_inbox(ana)
    assert site.folder(ana, "inbox") == [first]
    assert site.folder(luis, "sentbox") == batch
    assert site.messages_to(ana) == [first, *batch]
    with pytest.raises(ValueError, match="lists his inbox"):
        site.edit_message(batch[0], "Otro")


def test_leaving_the_block_closes_the_port_and_open_connections(clock):
    with PracticeBoard(clock) as site:
        browser = Browser(site, clock)
        browser.get("")
    with pytest.raises(requests.ConnectionError):
        browser.get("")


def test_a_private_topic_is_hidden_from_guests_and_outsiders_who_cannot_post_there(site, browser, ana):
    luis = site.add_member("Luis")
    den = site.add_forum("Antre", site.add_group("Loups", [luis]))
    secret = site.new_topic(luis, "Nuit", "Bonsoir", den)
    assert browser.get(f"viewtopic.php?t={secret.id}").select("form#login")
    browser.log_in()
    assert browser.session.get(secret.url).status_code == 403
    assert "Nuit" not in browser.get("index.php").get_text()
    with pytest.raises(PermissionError, match="Ana may not read"):
        site.post(ana, secret, "Ouvrez")
    with pytest.raises(PermissionError):
        site.new_topic(ana, "Intrus", "Ouvrez", den)
    assert site.topics_in(den) == [secret]
