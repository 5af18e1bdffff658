"""Logging in by OAuth2, to a real Dovecot that asks the token server about each token."""

import logging
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from conteur.clock import FastClock
from conteur.errors import UserError
from conteur.mail.mailbox import Letter, Mailbox, MailError, MailLoginRefused
from conteur.service.config import load_config, mail_account
from tests.cli.desk import invoke
from tests.dovecot import Dovecot
from tests.mail.token_server import FIRST, TokenServer

START = datetime(2026, 4, 10, tzinfo=UTC)
LETTER = Letter("ana@example.org", "Noche 1", "Hola", "<1@example.org>")
CONFIG = """
database = "state/conteur.db"
[boards.foro]
url = "{tokens.url}/foro/"
[console]
port = 0
[mail]
address = "conteur@example.org"
username = "conteur"
password_file = "mail.secret"
imap_host = "127.0.0.1"
imap_port = {account.imap.port}
smtp_host = "127.0.0.1"
smtp_port = {account.smtp.port}
ca_file = "{account.ca_file}"
oauth = {{ token_url = "{tokens.url}/token", client_id = "app" }}
"""


@pytest.fixture(scope="module")
def office():
    with TokenServer() as tokens, Dovecot(FastClock(START), tokens=tokens) as office:
        yield office


@pytest.fixture
def tokens(office):
    office.tokens.reset()
    office.sent.clear()
    return office.tokens


@pytest.fixture
def config(tmp_path, office, tokens, caplog):
    caplog.set_level(logging.DEBUG)
    (tmp_path / "state").mkdir()
    (tmp_path / "mail.secret").write_text(FIRST)
    (tmp_path / "conteur.toml").write_text(CONFIG.format(tokens=tokens, account=office.account))
    yield tmp_path / "conteur.toml"
    assert not [record for record in caplog.get_records("call") if "SECRET" in record.getMessage()]


def start(config, clock=None, **changes):
    return Mailbox(replace(mail_account(load_config(config).mail, config), **changes), clock or FastClock(START))


def read(mailbox):
    return mailbox.fetch(None, START)


def send(mailbox):
    mailbox.send(LETTER)


def test_one_access_token_reads_and_sends_until_it_is_about_to_lapse(config, office, tokens):
    mailbox = start(config, clock := FastClock(START))
    office.deliver(b"Subject: hola\r\n\r\nprotejo a Dani\r\n")
    assert b"protejo a Dani" in read(mailbox).arrivals[0].raw
    clock.sleep(3000)
    send(mailbox)
    assert (len(tokens.asked), len(office.sent)) == (1, 1)
    clock.sleep(550)
    read(mailbox)
    assert len(tokens.asked) == 2


@pytest.mark.parametrize("use", [read, send])
def test_an_access_token_that_lapses_early_is_renewed_at_once(config, office, tokens, use):
    (mailbox := start(config)).try_sending()
    tokens.access.clear()
    use(mailbox)
    assert (len(tokens.asked), len(office.sent)) == (2, use is send)


@pytest.mark.parametrize("use", [read, send])
def test_a_new_access_token_that_is_turned_down_is_a_refused_login(config, tokens, use):
    with pytest.raises(MailLoginRefused, match="refused a new access token"):
        use(start(config, username="somebody-else"))
    assert len(tokens.asked) == 1


def test_the_newest_refresh_token_outlives_a_restart_and_yields_to_the_operators_next(config, tokens):
    read(start(config))
    read(start(config))
    assert (config.parent / "state/mail-token.json").stat().st_mode & 0o777 == 0o600
    assert (config.parent / "mail.secret").read_text() == FIRST
    tokens.refresh = "SECRET-by-hand"
    (config.parent / "mail.secret").write_text(tokens.refresh)
    read(start(config))
    assert [form["refresh_token"] for form in tokens.asked] == [FIRST, "SECRET-refresh-1", "SECRET-by-hand"]


def test_a_token_that_can_not_be_saved_is_used_meanwhile_and_saved_later(config, caplog):
    (config.parent / "state").rmdir()
    read(mailbox := start(config, clock := FastClock(START)))
    clock.sleep(4000)
    read(mailbox)
    assert caplog.text.count("can't be kept") == 1
    (config.parent / "state").mkdir()
    read(mailbox)
    assert read(start(config)).complete


def test_a_revoked_token_is_a_refused_login(config, tokens):
    tokens.refresh = None
    with pytest.raises(MailLoginRefused, match="revoked") as caught:
        read(start(config))
    assert "SECRET" not in str(caught.value)


@pytest.mark.parametrize(
    "answer",
    [
        (503, {"error": "invalid_grant"}),
        (429, {}),
        (307, {}),
        (400, {"error": "temporarily_unavailable"}),
        (400, {"error": [FIRST]}),
        (200, FIRST),
        (200, {"access_token": "SECRET\r\nA1 LOGOUT"}),
    ],
)
def test_a_token_server_in_trouble_is_an_ordinary_failure(config, tokens, answer):
    tokens.answers, mailbox = [answer], start(config)
    with pytest.raises(MailError) as caught:
        read(mailbox)
    assert (caught.type, "SECRET" in str(caught.value), len(tokens.asked)) == (MailError, False, 1)
    assert read(mailbox).complete


def test_so_is_one_that_speaks_no_tls(config, tokens):
    config.write_text(config.read_text().replace('token_url = "http:', 'token_url = "https:'))
    with pytest.raises(MailError, match=r"token server .* failed") as caught:
        read(start(config))
    assert (caught.type, tokens.asked) == (MailError, [])


def test_a_token_goes_in_clear_only_to_this_computer(config, tokens):
    config.write_text(config.read_text().replace(f"{tokens.url}/token", "http://login.example/token"))
    with pytest.raises(UserError, match=r"mail.oauth.token_url: .*https://"):
        load_config(config)


def test_a_client_secret_goes_with_the_token(config, tokens):
    (config.parent / "app.secret").write_text("SECRET-app\n")
    config.write_text(config.read_text().replace('"app"', '"app", client_secret_file = "app.secret"'))
    read(mailbox := start(config))
    assert (tokens.asked[0]["client_secret"], "SECRET" in repr(mailbox.account)) == ("SECRET-app", False)


def test_the_operator_signs_in_with_a_code_and_checks_the_login(config, tokens, monkeypatch):
    monkeypatch.setattr("conteur.clock.SystemClock.sleep", lambda *_: None)
    (config.parent / "mail.secret").unlink()
    tokens.answers = [(400, {"error": "authorization_pending"}), (503, {}), (400, {"error": "slow_down"})]
    said = invoke("mail-token", "--config", config).output
    assert "ABCD-1234" in said
    assert (config.parent / "mail.secret").stat().st_mode & 0o777 == 0o600
    said += invoke("check", "--config", config).output
    assert said.count("The login works") == 2
    tokens.refresh = None
    said += invoke("check", "--config", config, code=1).output
    assert ("revoked" in said, "SECRET" in said) == (True, False)


def test_a_sign_in_that_is_declined_leaves_the_old_token(config, tokens, monkeypatch):
    monkeypatch.setattr("conteur.clock.SystemClock.sleep", lambda *_: None)
    tokens.answers = [(400, {"error": "authorization_declined"})]
    assert "authorization_declined" in invoke("mail-token", "--config", config, code=1).output
    assert (config.parent / "mail.secret").read_text() == FIRST
