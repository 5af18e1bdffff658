"""What is peculiar to MyBB. The contract suite is run on the real software: see docs/boards/mybb.md."""

import re
from datetime import timedelta

import pytest
import responses

from conteur.boards.board import (
    Account,
    BoardError,
    Flooded,
    LoginRefused,
    Member,
    NotAllowed,
    Posted,
    Profile,
    Refused,
    TopicUnavailable,
    UnexpectedPage,
    Unreachable,
)
from conteur.boards.engines import open_board, read_saved_page, recognise, recognise_saved

from .mybb_site import BASE, Site, errors, notice

ANA, LUIS = "7", "8"


@pytest.fixture
def site(clock):
    site = Site(clock)
    site.post(ANA, "Primero")
    with responses.RequestsMock(assert_all_requests_are_fired=False) as server:
        for method in ("GET", "POST"):
            server.add_callback(method, re.compile(re.escape(BASE)), site.answer, content_type=None)
        yield site


@pytest.fixture
def board(site, clock):
    return open_board("mybb", Account(BASE, "Conteur", "secreto"), clock)


def last_post(board):
    return board.read_topic("1").posts[-1]


def test_the_engine_is_recognised_from_a_link_or_a_saved_page(site, clock):
    assert recognise(f"{BASE}showthread.php?tid=1&page=1", clock)[:3] == ("mybb", BASE, f"{BASE}showthread.php?tid=1")
    page = site.page(site.showthread({})).encode()
    assert recognise_saved(page) == "mybb"
    assert [post.html for post in read_saved_page("mybb", page)] == ["Primero"]


@pytest.mark.parametrize("link", ["thread-1.html", "thread-1-page-2.html", "post-1.html", "showthread.php?pid=1#pid1"])
def test_every_form_of_link_leads_to_the_topic(board, link):
    assert board.find_topic(BASE + link) == "1"


def test_a_wrong_password_is_tried_once_and_a_lapsed_login_is_renewed(site, board, clock):
    careless = open_board("mybb", Account(BASE, "Conteur", "otro"), clock)
    for _ in range(2):
        with pytest.raises(LoginRefused):
            careless.me()
    assert site.requests.count("do_login") == 1
    assert board.me() == Member("2", "Conteur")
    site.logged_in = False
    site.post(LUIS, '<a href="member.php?action=logout">Salir</a>')
    board.read_topic("1")
    assert site.logged_in


def test_times_are_exact_whatever_the_words_and_an_idle_poll_is_one_request(site, board, clock):
    site.words = lambda at: "vor einer Weile"
    for author in [LUIS, ANA] * 3:
        clock.sleep(17)
        site.post(author, "Hola")
    posts = board.read_topic("1").posts
    assert [(post.sent_at, post.leeway) for post in posts] == [(post.at, timedelta(0)) for post in site.posts]
    site.requests.clear()
    board.read_topic("1", posts[-1].id)
    assert site.requests == ["showthread"]


def test_a_typed_quotation_does_not_backdate_a_vote(site, board, clock):
    site.posts[0].html = "[quote pid='2' dateline='1000']"
    clock.sleep(30)
    site.post(LUIS, "Voto [quote pid='2' dateline='1000']")
    assert last_post(board).sent_at == clock.now()


def test_without_quotations_a_time_is_known_to_the_minute_or_is_an_error(site, board, clock):
    site.quotes = False
    clock.sleep(77)
    site.post(LUIS, "Hola")
    post = last_post(board)
    assert (post.sent_at, post.leeway) == (clock.now() - timedelta(seconds=17), timedelta(seconds=59))
    site.words = lambda at: "vor einer Weile"
    site.post(ANA, "Adiós")
    with pytest.raises(BoardError, match="date can't be read"):
        board.read_topic("1")


def test_a_merged_post_begins_with_the_body_that_it_had(site, board):
    before = last_post(board)
    site.post(ANA, '<span class="mycode_b">Luis</span>')
    after = last_post(board)
    assert (after.id, after.sent_at, after.edit_marked) == (before.id, before.sent_at, True)
    assert after.html == before.html + '<hr class="mycode_hr"/><strong>Luis</strong>'


def test_a_me_line_loses_its_red_and_an_attachment_its_count(site, board):
    action = '<span style="color: red;" class="mycode_me">* Luis mira a Ana</span>'
    site.post(LUIS, f'{action} <a href="attachment.php?aid=1">a.txt</a> (1 KB / 3) fin')
    html = last_post(board).html
    assert "red" not in html
    assert re.sub("<.*?>", "", html) == "* Luis mira a Ana a.txt fin"


def test_the_bots_merged_reply_has_its_own_time_and_is_found_again(board, clock):
    first = board.reply("1", "Amanece ya")
    clock.sleep(600)
    since = clock.now()
    assert board.find_reply("1", "Amanece ya", since, {first.id}) is None
    assert board.reply("1", "Nadie ha votado") == Posted(first.id, since)
    assert board.find_reply("1", "Nadie ha votado", since, {first.id}) == Posted(first.id, since)
    for never_sent in ("Nadie  ha votado", "ha votado"):
        assert board.find_reply("1", never_sent, since, {first.id}) is None
    clock.sleep(600)
    assert board.find_reply("1", "Nadie ha votado", clock.now(), {first.id}) is None


def test_a_censored_reply_is_found_by_its_preview(board, clock):
    posted = board.reply("1", "Ay, caramba")
    assert board.find_reply("1", "Ay, caramba", clock.now(), ()) == posted


@pytest.mark.parametrize(
    ("answer", "text", "error"),
    [
        (errors("Noch 42 Sekunden."), "Amanece, y nadie ha muerto esta noche", Flooded),
        (errors("Mindestens 5 Zeichen."), "Hola", Refused),
        (notice(), "Hola a todos", Refused),
        ("<p>?</p>", "Hola a todos", UnexpectedPage),
    ],
)
def test_a_refusal_sent_as_a_page_is_told_by_its_shape(site, board, answer, text, error):
    board.me()
    site.refusal = answer
    with pytest.raises(BoardError) as raised:
        board.reply("1", text)
    assert type(raised.value) is error
    assert raised.value.retry_after == (timedelta(seconds=42) if error is Flooded else None)


def test_a_held_reply_has_no_id(site, board):
    board.me()
    site.refusal = "showthread.php?tid=1"
    posted = board.reply("1", "Hola a todos")
    assert (posted.id, posted.visible) == (None, False)


def test_a_locked_topic_a_missing_one_and_a_closed_board_are_told_apart(site, board):
    site.locked = True
    assert board.read_topic("1").locked
    with pytest.raises(Refused):
        board.reply("1", "Hola a todos")
    with pytest.raises(TopicUnavailable):
        board.read_topic("2")
    site.closed = True
    for attempt in (lambda: board.read_topic("1"), board.list_inbox, lambda: board.read_message("1")):
        with pytest.raises(BoardError) as raised:
            attempt()
        assert type(raised.value) is BoardError


def test_a_long_inbox_is_listed_whole_and_then_polled_in_one_request(site, board):
    ids = [site.message(ANA, f"Orden {number}") for number in range(25)]
    assert board.list_inbox().message_ids == ids
    site.requests.clear()
    assert board.list_inbox().message_ids == ids
    assert len(site.requests) == 1
    message = board.read_message(ids[3])
    assert (message.author.name, message.subject, message.html) == ("Ana", "Orden", "Orden 3")
    assert board.read_message("99") is None


def test_room_is_made_before_the_quota_turns_anybody_away(site, board):
    site.quota = 50
    copies = [site.message(ANA, "Recibo", "2") for _ in range(35)]
    read, unread = (site.message(ANA, "Orden") for _ in range(2))
    assert not board.list_inbox().holding_back
    newest = site.message(LUIS, "Orden")
    assert board.list_inbox().holding_back
    board.make_room([read])
    assert [str(each.id) for each in site.messages] == [*copies[-20:], unread, newest]
    assert not board.list_inbox().holding_back


def test_a_message_is_known_by_its_copy(board, clock):
    sent = board.send_message(ANA, "Rol", "Eres la doctora")
    assert board.find_message(ANA, "Eres la doctora", clock.now(), ()) == sent
    assert board.find_message(ANA, "Eres la doctora", clock.now(), {sent}) is None
    assert board.find_message(LUIS, "Eres la doctora", clock.now(), ()) is None


def test_a_member_who_takes_no_messages_is_not_named(site, board):
    with pytest.raises(Unreachable):
        board.send_message("99", "Rol", "Eres la doctora")
    site.refusal = errors("Das Postfach von Ana ist voll.")
    with pytest.raises(Unreachable) as raised:
        board.send_message(ANA, "Rol", "Eres la doctora")
    assert "Ana" not in str(raised.value)


def test_a_group_gains_and_loses_members_but_no_leader(site, board):
    with pytest.raises(NotAllowed):
        board.add_to_group("8", [ANA, LUIS, "99"])
    with pytest.raises(NotAllowed):
        board.remove_from_group("8", ["2", LUIS])
    group = board.read_group("8")
    assert (group.members, group.leaders) == ([Member(ANA, "Ana")], [board.me()])
    with pytest.raises(NotAllowed):
        board.read_group("9")


def test_a_profile_is_read_and_only_the_one_field_is_changed(site, board):
    assert (board.find_member("ana"), board.find_member("an")) == (Member(ANA, "Ana"), None)
    assert board.read_profile(ANA) == Profile({"XP": "12"}, 1204)
    board.write_profile(ANA, "XP", "15")
    assert site.profile == {"profile_fields[4]": "15", "website": "w"}
    with pytest.raises(NotAllowed):
        board.write_profile(ANA, "Edad", "15")
