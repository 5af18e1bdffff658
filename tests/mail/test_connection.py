"""What holds for IMAP and SMTP alike."""

import socket
import traceback
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from conteur.clock import FastClock
from conteur.errors import UserError
from conteur.mail import network
from conteur.mail.mailbox import Letter, MailAccount, Mailbox, MailError, MailLoginRefused, Server
from tests.dovecot import Dovecot

CLOCK = FastClock(datetime(2024, 3, 4, 20, 0, tzinfo=UTC))
PASSWORD = 'contraseña "œ"'


def fetch(account):
    return Mailbox(account, CLOCK).fetch(None, CLOCK.now())


def send(account):
    Mailbox(account, CLOCK).send(Letter("ana@example.org", "Noche 1", "Hola", "<1@example.org>"))


both_ways = pytest.mark.parametrize("use", [fetch, send])


@pytest.fixture(scope="module", params=["tls", "starttls"])
def post_office(request):
    with Dovecot(CLOCK, security=request.param, password=PASSWORD) as post_office:
        yield post_office


def test_a_password_may_have_accents(post_office):
    post_office.deliver(b"From: ana@example.org\r\n\r\nHola\r\n")
    assert len(fetch(post_office.account).arrivals) == 1
    send(post_office.account)
    assert len(post_office.sent) == 1


@both_ways
@pytest.mark.parametrize("password", ["hunter2", "cazador ñ"])
def test_a_wrong_password_is_refused_and_not_shown(post_office, use, password):
    with pytest.raises(MailLoginRefused) as failure:
        use(replace(post_office.account, password=password))
    assert password not in "".join(traceback.format_exception(failure.value))


@both_ways
def test_a_certificate_from_an_unknown_authority_is_refused(post_office, use):
    with pytest.raises(MailError, match="certificate is not trusted"):
        use(replace(post_office.account, ca_file=None))


@both_ways
def test_a_certificate_for_another_name_is_refused(post_office, use):
    account = post_office.account
    imap, smtp = replace(account.imap, host="localhost"), replace(account.smtp, host="localhost")
    with pytest.raises(MailError, match="mismatch"):
        use(replace(account, imap=imap, smtp=smtp))


@both_ways
def test_a_missing_ca_file_is_named(post_office, use, tmp_path):
    with pytest.raises(MailError, match=r"ca_file .*nowhere\.pem"):
        use(replace(post_office.account, ca_file=tmp_path / "nowhere.pem"))


@both_ways
@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_a_silent_server_times_out(use, security, monkeypatch):
    monkeypatch.setattr(network, "TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(MailError, match="did not answer in time"):
        server = Server("127.0.0.1", listener.getsockname()[1], security)
        use(MailAccount("conteur@example.org", "conteur", PASSWORD, server, server))


@pytest.mark.parametrize("host", ["imap.example.org", "192.0.2.1", "localhost.example.org", "127.0.0.1.example.org"])
def test_clear_text_is_refused_beyond_loopback(host):
    with pytest.raises(UserError, match="in clear"):
        Server(host, 143, "none")


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "::1"])
def test_clear_text_is_allowed_on_loopback(host):
    assert Server(host, 143, "none").security == "none"


def test_a_misspelt_security_does_not_mean_none():
    with pytest.raises(UserError, match="must be"):
        Server("imap.example.org", 993, "ssl")


def test_an_account_does_not_show_its_password():
    server = Server("imap.example.org", 993, "tls")
    assert "hunter2" not in repr(MailAccount("conteur@example.org", "conteur", "hunter2", server, server))
