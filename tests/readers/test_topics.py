"""Reading public topics on the engines that are only read."""

from datetime import timedelta

import pytest

from conteur.boards.board import BoardError, NotAllowed, TopicUnavailable
from conteur.errors import UserError
from conteur.game.marker import BOLD
from conteur.reading.votes.runs import marked_runs
from tests.readers.conftest import on
from tests.readers.sites import Discourse, VBulletin, XenForo


def texts(topic):
    return [post.html.removeprefix("<p>").removesuffix("</p>") for post in topic.posts]


def test_every_page_is_read_with_its_authors_and_times(village):
    village.chat(12)
    topic = village.read()
    assert texts(topic) == [post.text for post in village.topic.posts]
    assert [(post.author.id, post.author.name) for post in topic.posts[:2]] == [("1", "Marisa"), ("2", "Íñigo")]
    assert [post.sent_at for post in topic.posts] == [post.sent_at for post in village.topic.posts]


def test_an_idle_poll_is_one_request_and_a_new_page_is_noticed(village):
    village.chat(9)
    last = village.read().posts[-1].id
    village.site.asked.clear()
    assert village.read(last).posts[-1].id == last
    assert len(village.site.asked) == 1
    village.chat(7)
    assert texts(village.read(last))[-8:] == [post.text for post in village.topic.posts[-8:]]


def test_nothing_is_missed_when_deletions_take_the_last_page_away(village):
    village.chat(10)
    last = village.read().posts[-1].id
    del village.topic.posts[2:9]
    village.say("Ana", "Nuevo")
    assert texts(village.read(last))[-2:] == ["Charla 9", "Nuevo"]


def test_only_the_authors_own_red_counts(village):
    village.say("Ana", "[quote][color=red]Eva[/color][/quote][code]x[/code] Voto a [color=red]Zoé œ[/color]")
    html = village.read().posts[-1].html
    assert marked_runs(html) == ["Zoé œ"]
    assert "<blockquote" in html
    assert "<pre" in html


def test_an_edit_shows_in_the_text_whether_or_not_it_is_marked(village):
    post = village.say("Ana", "Eva")
    before = village.read().posts[-1]
    assert village.read().posts[-1] == before
    post.text = "Luis"
    assert (texts(village.read())[-1], village.read().posts[-1].edit_marked) == ("Luis", False)
    post.edited = True
    assert village.read().posts[-1].edit_marked


def test_a_link_to_a_post_leads_to_its_topic(village):
    post = village.chat(7)[-1]
    links = [
        village.topic.url,
        village.site.link(village.topic, post),
        village.board.post_url(village.read().posts[-1].id),
    ]
    assert [village.board.find_topic(link) for link in links] == ["12"] * 3
    assert village.board.topic_link(village.site.url) is None
    with pytest.raises(NotAllowed):
        village.board.reply("12", "Hola")


def test_a_request_to_slow_down_is_passed_on(village):
    village.site.trouble = (429, {"Retry-After": "42"}, '{"extras": {"wait_seconds": 42}}')
    with pytest.raises(BoardError) as raised:
        village.read()
    assert (raised.value.retry_after, len(village.site.asked)) == (timedelta(seconds=42), 1)


def test_a_page_that_lacks_a_piece_is_never_read_as_no_votes(village):
    piece = {XenForo: "bbWrapper", Discourse: "cooked", VBulletin: "post_message_"}[type(village.site)]
    village.site.rewrite = lambda text: text.replace(piece, "other")
    with pytest.raises(BoardError, match=piece):
        village.read()


@on(XenForo, Discourse)
def test_a_topic_may_be_locked_private_or_gone(village):
    village.topic.locked = True
    assert village.read().locked
    village.topic.private = True
    with pytest.raises(TopicUnavailable):
        village.read()
    with pytest.raises(TopicUnavailable, match="does not exist"):
        village.board.read_topic("99")


@on(XenForo)
@pytest.mark.parametrize("prefix", ["", "index.php?"])
def test_xenforo_links_of_every_shape(village, prefix):
    village.site.prefix = prefix
    village.chat(6)
    for route in ("threads/12", "threads/día-1.12/page-2#post-107", "posts/107/", "goto/post?id=107"):
        assert village.board.find_topic(village.site.url + prefix + route) == "12"
    assert len(village.read().posts) == 7


@on(Discourse)
def test_discourse_leaves_out_what_is_not_said_to_everyone(village):
    for more in ({"post_type": 3}, {"post_type": 4}, {"hidden": True}, {"user_deleted": True}, {"deleted_at": "2027"}):
        village.say("Ana", "[b]Eva[/b]", **more)
    village.say("Ana", "[quote][b]Eva[/b][/quote][bgcolor=red]Eva[/bgcolor] [b]Luis[/b]", post_type=2)
    _, post = village.read().posts
    assert (marked_runs(post.html), marked_runs(post.html, BOLD)) == ([], ["Luis"])
    assert village.board.post_url(post.id) == f"{village.site.url}t/12/7"


@on(Discourse)
def test_discourse_allows_for_its_cache_and_reads_a_topic_too_long_to_list(village):
    village.site.lists_every_post = False
    village.chat(12)
    topic = village.read()
    assert texts(topic) == [post.text for post in village.topic.posts]
    assert topic.as_of <= village.site.clock.now() - timedelta(minutes=1)
    assert village.board.find_topic(f"{village.site.url}p/102") == "12"


@on(VBulletin)
def test_a_custom_boards_dates_hold_as_today_becomes_a_date(village):
    sent = village.say("Ana").sent_at
    for _ in range(3):
        post = village.read().posts[-1]
        assert (post.sent_at, 59 <= post.leeway.total_seconds() <= 60) == (sent, True)
        village.site.clock.sleep(86400)


@on(VBulletin)
@pytest.mark.parametrize(
    ("change", "told"),
    [({"body": None}, "body"), ({"autor": "a"}, "author"), ({"post": "a[["}, "post"), ({"topic_link": "t"}, "{topic}")],
)
def test_a_mistake_in_a_custom_description_is_named(village, change, told):
    selectors = {name: value for name, value in (VBulletin.settings["selectors"] | change).items() if value}
    with pytest.raises(UserError, match=told):
        village.visitor(selectors=selectors)


@on(VBulletin)
def test_a_wrong_pager_is_an_error_and_not_a_short_topic(village):
    village.chat(7)
    village.board = village.visitor(selectors=VBulletin.settings["selectors"] | {"current_page": "div.pages"})
    with pytest.raises(BoardError, match="current_page"):
        village.read()
