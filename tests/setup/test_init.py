import os

import pytest
import responses

from conteur.boards.engines import recognise
from conteur.errors import UserError
from conteur.practice.board import PracticeBoard
from conteur.service.config import board_account, load_config, mail_account
from tests.cli.desk import PASSWORD, invoke


@pytest.fixture
def fresh(desk):
    """A board, and an empty folder."""
    for file in desk.folder.iterdir():
        file.unlink()
    return desk


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr("conteur.cli.terminal.has_terminal", lambda: True)


def init(desk, *more, url=None, name="narrador", password=PASSWORD, code=0):
    words = ["init", url or desk.topic.url, "--username", name, "--password-file", "-", *more]
    return desk.do(*words, typed=f"{password}\n", code=code)


def files(desk):
    return {file.name: file.read_bytes() for file in desk.folder.iterdir()}


def test_a_link_and_an_account_make_a_config_that_passes_the_check(fresh):
    said = init(fresh, "--master", "carmen")
    config = load_config(fresh.config)
    assert (config.boards["forum"].url, config.boards["forum"].hosts) == (fresh.board.url, ["Carmen"])
    account = board_account(config, "forum", fresh.config)
    assert (account.username, account.password, fresh.board.login_attempts) == ("Narrador", PASSWORD, 1)
    assert (fresh.folder / "forum.secret").stat().st_mode & 0o777 == 0o600
    assert PASSWORD not in said + fresh.config.read_text()
    assert f'conteur check "{fresh.topic.url}" --config' in said
    fresh.config.write_text(fresh.config.read_text() + "[console]\nport = 0\n")
    assert "Nothing to fix" in fresh.do("check", fresh.topic.url)


def test_she_is_asked_in_french_and_again_after_each_slip(fresh, at_a_terminal, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_CA:en")
    board = [
        fresh.board.url,
        fresh.topic.url,
        "Narrador",
        PASSWORD,
        "Carmeen",
        "Narrador",
        "Carmen",
        "breton",
        "Anglais",
    ]
    mail = ["pas une adresse", "Bot@example.org", "", "mail.example.org:587", "clé"]
    said = fresh.do("init", typed="\n".join([*board, *mail, ""]))
    for slip in (
        "mais pas un sujet",
        "aucun membre nommé Carmeen",
        "Narrador est le bot",
        "fr pour le",
        "une adresse seule",
    ):
        assert slip in said
    account = mail_account(load_config(fresh.config).mail, fresh.config)
    assert (account.address, account.password) == ("bot@example.org", "clé")
    assert (str(account.imap), account.smtp.security) == ("imap.example.org:993", "starttls")
    assert "# le compte du bot" in fresh.config.read_text()
    assert load_config(fresh.config).boards["forum"].game_language == "en"


def test_the_boards_language_is_proposed(fresh, at_a_terminal):
    fresh.board.language = "es"
    said = fresh.do("init", typed="\n".join([fresh.topic.url, "Narrador", PASSWORD, "Carmen", "", "", ""]))
    assert "(en, es or fr): [es]" in said
    assert load_config(fresh.config).boards["forum"].game_language == "es"


def test_a_wrong_password_is_tried_once_and_nothing_is_written(fresh):
    assert "refused the account's name or password" in init(fresh, password="non", code=1)
    assert (fresh.board.login_attempts, files(fresh)) == (1, {})


def test_without_a_terminal_it_names_the_missing_flag(fresh):
    assert "Give --username" in fresh.do("init", fresh.topic.url, code=1)
    assert "Give --imap" in init(fresh, "--mail", "bot@example.org", code=1)
    assert files(fresh) == {}


def test_a_name_with_quotes_stays_a_name(fresh):
    name = 'Él "Narrador" \\ #1'
    fresh.board.add_member(name, PASSWORD)
    init(fresh, name=name)
    assert load_config(fresh.config).boards["forum"].username == name


def test_a_private_topic_tells_the_board_too_and_she_hears_that_the_bot_is_shut_out(fresh):
    fresh.topic.forum = fresh.board.add_forum("Bodega", fresh.board.add_group("Tripulación"))
    assert "no access to the topic's forum" in init(fresh)
    assert load_config(fresh.config).boards["forum"].url == fresh.board.url


def test_a_second_board_is_added_once_she_agrees_and_her_lines_are_kept(desk, clock):
    hers = "# Año 2027\n" + desk.config.read_text()
    desk.config.write_bytes(hers.replace("\n", "\r\n").encode("cp1252"))
    (desk.folder / "forum.secret").write_text("of something else")
    before = files(desk)
    with PracticeBoard(clock) as other:
        url = other.new_topic(other.add_member("Narrador", "otra"), "Brumeval", "Bonsoir").url
        assert "add --yes" in init(desk, url=url, password="otra", code=1)
        assert files(desk) == before
        init(desk, "--yes", url=url, password="otra")
    config = load_config(desk.config)
    assert [board_account(config, name, desk.config).password for name in config.boards] == [PASSWORD, "otra"]
    assert desk.config.read_text().startswith(hers)
    assert files(desk)["forum.secret"] == b"of something else"


def test_on_a_known_board_only_the_password_is_replaced_and_only_if_she_says_so(desk, at_a_terminal):
    desk.bot.password, before = "nueva", files(desk)
    assert "No file was changed" in desk.do("init", desk.topic.url, typed="\n", code=1)
    assert "edit that file" in init(desk, "--yes", name="Olga", code=1)
    assert files(desk) == before
    desk.do("init", desk.topic.url, typed="sí\nnueva\n")
    assert files(desk) == before | {"board.secret": b"nueva\n"}


def test_a_mailbox_can_be_added_later(desk):
    mail = ["--mail", "bot@example.org", "--imap", "a.example.org", "--smtp", "b.example.org", "--mail-password-file"]
    desk.do("init", desk.topic.url, *mail, "-", "--yes", typed="clave\n")
    assert mail_account(load_config(desk.config).mail, desk.config).password == "clave"


def test_a_config_with_a_mistake_is_left_alone(desk):
    desk.config.write_text("[boards\n")
    assert "not valid TOML" in init(desk, "--yes", code=1)
    assert desk.config.read_text() == "[boards\n"


def test_a_folder_that_is_not_there_is_noticed_before_any_login(desk):
    said = invoke("init", desk.topic.url, "--config", desk.folder / "no" / "c.toml", code=1).output
    assert ("does not exist" in said, desk.board.request_count) == (True, 0)


@pytest.fixture
def web():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:

        def serve(url, html="", status=200, **headers):
            headers["Date"] = "Sat, 10 Apr 2027 12:00:00 GMT"
            mock.get(url, f"<html>{html}</html>", status=status, headers=headers)

        yield serve


def test_the_address_is_the_one_that_the_board_settles_on(web, clock):
    web("http://example.org/foro/titanic/dia-3.html", status=301, Location="https://www.example.org/foro/t/dia-3.html")
    head = '<head><link rel="canonical" href="https://www.example.org/foro/viewtopic.php?t=7"></head>'
    post = '<div class="post"><a href="https://example.net/ucp.php?mode=login">ici</a></div>'
    web("https://www.example.org/foro/t/dia-3.html", f'{head}{post}<a href="../ucp.php?mode=login&sid=1">Entrar</a>')
    found = recognise(" <http://example.org/foro/titanic/dia-3.html> ", clock)
    assert found[:3] == ("phpbb", "https://www.example.org/foro/", "https://www.example.org/foro/viewtopic.php?t=7")


@pytest.mark.parametrize(
    ("link", "complaint"),
    [
        ("example.org/other", "not of a forum that Conteur knows. It knows: phpbb"),
        ("https://example.org/gone", "HTTP 404"),
        ("https://example.org/away", "leads on to https://example.net"),
        ("https://example.org/clear", "leads on to http://example.org"),
        ("https://me:secret@example.org/other", "not a link"),
        (os.devnull, "not a link"),
    ],
)
def test_a_link_that_will_not_do_says_why(web, clock, link, complaint):
    web("https://example.org/other", "<p>Discourse</p>")
    web("https://example.org/gone", status=404)
    web("https://example.org/away", status=302, Location="https://example.net/")
    web("https://example.org/clear", status=302, Location="http://example.org/")
    with pytest.raises(UserError, match=complaint):
        recognise(link, clock)


def test_a_guest_needs_no_account_on_an_engine_that_could_write(desk):
    desk.config.unlink()
    desk.do("init", desk.topic.url, "--guest", "--master", "Carmen")
    assert "password_file" not in desk.config.read_text()
    desk.config.write_text(desk.config.read_text() + "[console]\nport = 0\n")
    report = desk.do("check", desk.topic.url)
    assert "The bot can read it." in report
    assert "Login" not in report


def test_the_systemd_units_config_names_the_folder_that_it_can_write_in(fresh, monkeypatch):
    monkeypatch.setattr("conteur.cli.interview.SYSTEM_CONFIG", fresh.config)
    assert "systemctl restart conteur" in init(fresh)
    assert str(load_config(fresh.config).database) == "/var/lib/conteur/conteur.db"
