"""On small pages of our own, shaped as FlaskBB's."""

from datetime import UTC, datetime, timedelta

import pytest
import responses
from bs4 import BeautifulSoup

from conteur.boards.board import Account, BoardError, LoginRefused, TopicUnavailable
from conteur.boards.engines import open_board, read_saved_page, recognise_saved
from conteur.clock import FastClock

URL = "https://board.example/forum/"
NOW = datetime(2027, 4, 10, 12, tzinfo=UTC)
LOGIN = '<form method="post"><input name="login"><input name="password" type="password">{}</form>'


def page(content):
    return f'<html><body><div class="flaskbb-layout"><nav class="flaskbb-navbar"></nav>{content}</div></body></html>'


def post(body, time='<time datetime="2027-04-10T11:59:58.250000+00:00">ayer</time>'):
    author = '<time datetime="2020-01-01T00:00:00+00:00"></time><p class="author-name"><a href="/user/u7">u7</a></p>'
    text = f'<div class="post-meta">{time}</div><div class="post-content">{body}</div>'
    return page(f'<div class="post-row" id="12">{author}{text}</div>').encode()


@pytest.fixture
def serve():
    with responses.RequestsMock() as mock:
        yield lambda path, body="", status=200, **headers: mock.get(
            URL + path, body, status=status, headers={"Date": "Sat, 10 Apr 2027 12:00:00 GMT", **headers}
        )


def board(*login):
    return open_board("flaskbb", Account(URL, *login), FastClock(NOW))


def test_only_the_authors_own_bold_is_left_outside_quotations():
    saved = post(
        '<p><strong><a href="/user/Ana">Ana</a> wrote:</strong></p><blockquote><strong>Eva</strong></blockquote>'
        '<p><strong><a href="/user/Bea">@Bea</a>:</strong></p><div class="post-signature"><strong>Gala</strong></div>'
    )
    (read,) = read_saved_page(recognise_saved(saved), saved)
    own = BeautifulSoup(read.html, "lxml").select("strong:not(blockquote strong)")
    assert [bold.get_text() for bold in own] == ["@Bea:"]
    assert (read.id, read.author.id, read.sent_at) == ("12", "u7", NOW - timedelta(seconds=1.75))


def test_a_post_without_its_time_is_an_error_that_names_it():
    with pytest.raises(BoardError, match="post-meta time"):
        read_saved_page("flaskbb", post("Hola", time=""))


def test_a_guest_spends_no_request_on_the_login_form(serve):
    serve("topic/3?page=1", status=302, Location="/forum/auth/login?next=%2Fforum%2Ftopic%2F3")
    with pytest.raises(TopicUnavailable, match="no access"):
        board().read_topic("3")


@pytest.mark.parametrize(("front_page", "wait"), [(200, timedelta(minutes=15)), (500, None)])
def test_the_limit_on_logins_is_waited_out_and_told_from_an_outage(serve, front_page, wait):
    serve("auth/login", status=500)
    serve("", page(""), front_page)
    with pytest.raises(BoardError) as caught:
        board("Conteur", "secret").me()
    assert (type(caught.value), caught.value.retry_after) == (BoardError, wait)


def test_no_password_is_sent_past_a_captcha(serve):
    serve("auth/login", page(LOGIN.format('<div class="g-recaptcha"></div>')))
    with pytest.raises(LoginRefused, match="CAPTCHA"):
        board("Conteur", "secret").me()
