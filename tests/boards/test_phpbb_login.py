from datetime import timedelta

import pytest
import responses

from conteur.boards.board import Account, BoardError, LoginRefused, Member, Refused, UnexpectedPage
from conteur.boards.engines import open_board
from conteur.errors import UserError


def test_opening_a_board_makes_no_request(site, board):
    assert board.post_url("7") == f"{site.url}viewtopic.php?p=7#p7"
    assert site.request_count == 0


def test_the_account_overrides_the_default_limits(board, clock):
    assert (board.abilities.flood_delay, board.abilities.max_length) == (timedelta(seconds=15), 60_000)
    abilities = open_board("phpbb", Account("https://foro.example", "a", "b", timedelta(0), 500), clock).abilities
    assert (abilities.markup, abilities.flood_delay, abilities.max_length) == ("bbcode", timedelta(0), 500)


def test_an_unknown_engine_is_answered_with_the_known_ones(clock):
    with pytest.raises(UserError, match="phpbb"):
        open_board("vbulletin", Account("https://foro.example", "a", "b"), clock)


def test_one_login_serves_many_requests(site, board, bot, topic):
    board.read_topic(topic.id)
    board.list_inbox()
    assert board.me() == Member(bot.id, "Conteur")
    assert site.login_attempts == 1


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("password", "changed", "name or password"),
        ("name", "Renamed", "name or password"),
        ("wrong_passwords", 3, "CAPTCHA"),
        ("active", False, "inactive"),
    ],
)
def test_a_refused_login_is_never_tried_again(site, board, bot, field, value, reason):
    setattr(bot, field, value)
    for _ in range(3):
        with pytest.raises(LoginRefused, match=reason) as raised:
            board.list_inbox()
    assert site.login_attempts == 1
    assert "secret" not in str(raised.value)


def test_an_invalid_login_form_is_not_a_refused_password(site, board, bot, meanwhile):
    meanwhile(site.lapse_logins)
    with pytest.raises(BoardError, match="invalid") as raised:
        board.me()
    assert not isinstance(raised.value, LoginRefused)
    assert board.me().id == bot.id
    assert site.login_attempts == 1


def test_a_lapsed_login_is_not_an_empty_inbox(site, board, bot, ana, clock):
    board.me()
    message = site.send_message(ana, bot, "Orden", "Mato a Luis")
    clock.sleep(2 * 3600)
    assert list(board.list_inbox().message_ids) == [message.id]
    assert site.login_attempts == 2


def test_a_logout_link_in_a_post_does_not_hide_a_lapsed_login(site, board, ana, topic):
    site.post(ana, topic, f"[url={site.url}ucp.php?mode=logout]Pulsa[/url]")
    board.me()
    site.lapse_logins()
    board.read_topic(topic.id)
    assert site.login_attempts == 2


def test_a_login_that_lapses_under_a_form_posts_nothing_and_recovers(site, board, topic, meanwhile):
    board.me()
    meanwhile(site.lapse_logins)
    with pytest.raises(Refused, match="lapsed"):
        board.reply(topic.id, "Capítulo")
    board.reply(topic.id, "Capítulo")
    assert [post.text for post in topic.posts] == ["Zarpamos", "Capítulo"]


def test_an_outage_is_a_plain_error_and_costs_no_login(site, board, topic):
    board.me()
    site.down = True
    with pytest.raises(BoardError, match="503") as raised:
        board.read_topic(topic.id)
    site.down = False
    assert type(raised.value) in (BoardError, UnexpectedPage)
    assert len(board.read_topic(topic.id).posts) == site.login_attempts == 1


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (403, "<html>Checking your browser</html>"),
        (404, "<html>No such site</html>"),
        (200, '<html><a href="ucp.php?mode=logout"></a><div id="message">En obras</div></html>'),
    ],
)
def test_a_proxys_page_or_maintenance_does_not_mean_that_something_is_gone(site, board, status, body):
    board.me()
    with responses.RequestsMock() as web:
        for path in ("viewtopic.php", "ucp.php", "memberlist.php"):
            web.get(site.url + path, body, status=status, headers={"Date": "Sat, 10 Apr 2027 12:00:00 GMT"})
        for read in (board.read_topic, board.read_message, board.find_member):
            with pytest.raises(BoardError) as raised:
                read("1")
            assert type(raised.value) in (BoardError, UnexpectedPage)
