import threading
import traceback
from datetime import UTC, datetime, timedelta

import pytest
import requests
import responses

from conteur.boards.board import BoardError, Challenged
from conteur.boards.forms import find_form
from conteur.boards.http import USER_AGENT, Http
from conteur.boards.limits import MAX_PAGE_BYTES

BASE = "https://foro.example/barco/"
PAGE = BASE + "ucp.php?sid=5ec7e7&u=61"
DATE = {"Date": "Sat, 10 Apr 2027 12:03:00 GMT"}


@pytest.fixture
def web():
    with responses.RequestsMock() as mock:
        yield mock


@pytest.fixture
def http(clock):
    return Http(BASE, clock)


@pytest.mark.parametrize("url", [BASE, BASE.rstrip("/"), BASE + "index.php?sid=1"])
def test_any_address_of_the_front_page_will_do(url, clock):
    assert Http(url, clock).base_url == BASE


def test_a_request_says_who_asks_and_has_a_time_limit(web, http):
    web.get(PAGE, "<html></html>", headers=DATE)
    http.get(PAGE)
    request = web.calls[0].request
    assert request.headers["User-Agent"] == USER_AGENT
    assert all(request.req_kwargs["timeout"])


def test_a_slow_page_vouches_only_for_the_time_before_it_was_asked_for(web, http, clock):
    def slowly(request):
        clock.sleep(4.5)
        return 200, DATE, "<html></html>"

    web.add_callback("GET", PAGE, slowly)
    assert http.get(PAGE).as_of == datetime(2027, 4, 10, 12, 2, 55, tzinfo=UTC)
    assert http.skew == timedelta(seconds=175.5)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Sat, 10 Apr 2027 12:08:00 GMT", 300),
        ("Sat, 10 Apr 2027 11:00:00 GMT", 0),
        ("9" * 30, 86_400),
        ("soon", None),
    ],
)
def test_retry_after_is_passed_on(web, http, header, seconds):
    web.get(PAGE, status=429, headers=DATE | {"Retry-After": header})
    with pytest.raises(BoardError, match="429") as raised:
        http.get(PAGE)
    assert raised.value.retry_after == (None if seconds is None else timedelta(seconds=seconds))


@pytest.mark.parametrize("kind", [requests.ConnectionError, requests.ReadTimeout, requests.exceptions.SSLError])
def test_a_failed_post_is_not_repeated_and_its_traceback_holds_no_address(web, http, kind):
    web.post(PAGE, body=kind(f"Max retries exceeded with url: {PAGE}"))
    with pytest.raises(BoardError) as raised:
        http.post(PAGE, [("message", "Hola")])
    assert len(web.calls) == 1
    assert "5ec7e7" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    "elsewhere",
    [
        "https://otro.example/",
        "http://foro.example/barco/",
        "https://foro.example:8443/",
        "https://foro.example@otro.example/",
        "https://otro.example\\@foro.example/",
    ],
)
def test_nothing_is_sent_to_another_address(web, http, elsewhere):
    web.get(PAGE, status=302, headers=DATE | {"Location": elsewhere})
    with pytest.raises(BoardError, match="another address"):
        http.get(PAGE)
    with pytest.raises(BoardError, match="another address"):
        http.post(elsewhere, [("password", "secret")])
    assert len(web.calls) == 1


def test_a_redirect_on_the_board_is_followed_for_a_get_only(web, http):
    web.get(PAGE, status=301, headers=DATE | {"Location": "index.php"})
    web.post(PAGE, status=307, headers=DATE | {"Location": "index.php"})
    web.get(BASE + "index.php", "<html>Portada</html>", headers=DATE)
    assert http.get(PAGE).soup.get_text() == "Portada"
    assert http.post(PAGE, []).location == BASE + "index.php"
    assert len(web.calls) == 3


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ({"body": "<html><body>Medio", "headers": DATE}, "cut short"),
        ({"body": "<html></html>", "headers": DATE | {"Content-Length": "999"}}, "broke off"),
        ({"body": b"<html></html>".ljust(MAX_PAGE_BYTES + 1), "headers": DATE}, "larger"),
        ({"body": "<html></html>"}, "Date"),
        ({"status": 302, "headers": DATE | {"Location": PAGE}}, "circle"),
        ({"status": 302, "headers": DATE | {"Location": "https://[broken"}}, "could not be reached"),
    ],
)
def test_a_faulty_answer_is_an_error(web, http, answer, complaint):
    web.get(PAGE, **answer)
    with pytest.raises(BoardError, match=complaint):
        http.get(PAGE)


def test_a_form_is_filled_in_as_a_browser_would(web, http):
    html = """<html><form id="f" action="./go.php?a=1&amp;b=2#top">
        <input type="hidden" name="token" value="t"><input name="off" value="x" disabled>
        <input type="checkbox" name="ticked" checked><input type="checkbox" name="unticked">
        <input type="checkbox" name="dropped" checked><input type="file" name="upload">
        <input type="radio" name="r" value="0"><input type="radio" name="r" value="1" checked>
        <select name="first"><option value="a"><option value="b"></select>
        <select name="chosen"><option value="a"><option value="b" selected></select>
        <select name="none[]" multiple><option value="a"></select><textarea name="text">viejo</textarea>
        <input type="submit" name="confirm" value="Sí"><input type="submit" name="cancel" value="No"></form></html>"""
    web.get(PAGE, html.encode(), headers=DATE)
    form = find_form(http.get(PAGE), "f")
    sent = form.filled("confirm", {"text": "nuevo", "dropped": None, "ids": ["1", "2"]})
    assert form.action == BASE + "go.php?a=1&b=2"
    assert " ".join(map("=".join, sent)) == "token=t ticked=on r=1 first=a chosen=b text=nuevo ids=1 ids=2 confirm=Sí"


def test_a_second_request_waits_for_the_first_even_from_another_account(web, http, clock):
    arrivals, first_is_in, second_is_in = [], threading.Event(), threading.Event()

    def answer(request):
        arrivals.append("in")
        if first_is_in.is_set():
            second_is_in.set()
        first_is_in.set()
        # Gives the other thread its chance to overlap.
        second_is_in.wait(0.2)
        arrivals.append("out")
        return 200, DATE, "<html></html>"

    web.add_callback(responses.GET, PAGE, answer)
    other = threading.Thread(target=lambda: first_is_in.wait() and Http(BASE, clock).get(PAGE))
    other.start()
    http.get(PAGE)
    other.join()
    assert arrivals == ["in", "out", "in", "out"]


@pytest.mark.parametrize("status", [403, 429, 503])
def test_nothing_is_asked_until_retry_after_has_passed(web, http, clock, status):
    web.get(PAGE, "<html></html>", status=status, headers=DATE | {"Retry-After": "120"})
    web.get(PAGE, "<html></html>", headers=DATE)
    for left in (120, 60):
        with pytest.raises(BoardError) as raised:
            http.get(PAGE)
        assert (raised.value.retry_after, len(web.calls)) == (timedelta(seconds=left), 1)
        clock.sleep(60)
    assert http.get(PAGE).status == 200


@pytest.mark.parametrize("status", [200, 202, 403, 503])
@pytest.mark.parametrize(
    ("headers", "body", "service"),
    [
        ({"cf-mitigated": "challenge"}, "", "Cloudflare"),
        ({}, "<html><script>window._cf_chl_opt={}</script></html>", "Cloudflare"),
        ({}, '<html><script id="anubis_challenge" type="application/json">{}</script></html>', "Anubis"),
    ],
)
def test_a_check_against_robots_is_named_and_left_alone(web, http, status, headers, body, service):
    web.get(PAGE, body, status=status, headers=DATE | headers)
    with pytest.raises(Challenged, match=service):
        http.get(PAGE)
    assert len(web.calls) == 1


def test_a_member_who_writes_of_such_checks_stops_nothing(web, http):
    web.get(PAGE, "<html><script></script><div>&lt;script>_cf_chl_opt</div></html>", headers=DATE)
    assert "_cf_chl_opt" in http.get(PAGE).soup.get_text()


def test_an_old_charset_is_read_and_written_as_a_browser_does(web, http):
    html = '<html><meta charset="iso-8859-1"><form id="f">Cœur brisé</form></html>'
    web.get(PAGE, html.encode("cp1252"), headers=DATE, content_type="text/html")
    web.post(PAGE, "<html></html>", headers=DATE)
    page = http.get(PAGE)
    http.post(PAGE, [("message", "é🐺")], find_form(page, "f").charset)
    assert page.soup.get_text() == "Cœur brisé"
    assert web.calls[1].request.body == "message=%E9%26%23128058%3B"


def test_json_is_read_unless_it_is_cut_and_a_passing_cookie_is_not_kept(web, http):
    for body in ('{"id": 7}', '{"id": '):
        web.get(PAGE, body, headers=DATE, content_type="application/json")
    assert http.get_data(PAGE, {"quoted": "7"}).json() == {"id": 7}
    with pytest.raises(BoardError, match="cut short"):
        http.get(PAGE).json()
    assert [call.request.headers.get("Cookie") for call in web.calls] == ["quoted=7", None]
