import socket
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from conteur.clock import FastClock
from conteur.mail.compose import compose
from conteur.mail.mailbox import AddressRefused, Letter, MailAccount, Mailbox, MailError, Server
from tests.dovecot import Dovecot

CLOCK = FastClock(datetime(2024, 3, 4, 20, 0, tzinfo=UTC))
LETTER = Letter("ana@example.org", "Noche 1", "Hola", "<1@example.org>")


@pytest.fixture(scope="module")
def shared_post_office():
    with Dovecot(CLOCK) as post_office:
        yield post_office


@pytest.fixture
def post_office(shared_post_office):
    shared_post_office.sent.clear()
    shared_post_office.refusals.clear()
    return shared_post_office


def send(post_office, **changes):
    Mailbox(post_office.account, CLOCK).send(replace(LETTER, **changes))
    return post_office.sent[-1]


def test_a_letter_arrives_as_written(post_office):
    subject = "Titanic, noche 1: ¿a quién protegerá la Doctora mientras el capitán duerme? [ct-aaaaabbbbbcccccddddd]"
    text = "¡Añoranza!\n.\nFrom aquí\n" + "largo " * 400 + "fin\n"
    mail = send(post_office, subject=subject, text=text)
    assert (mail["Subject"], mail.get_content()) == (subject, text)
    assert (mail["From"], mail["To"], mail["Message-ID"]) == ("conteur@example.org", LETTER.to, LETTER.message_id)
    assert mail["Date"].datetime == CLOCK.now()


def test_every_letter_says_that_a_machine_sent_it(post_office):
    assert send(post_office)["Auto-Submitted"] == "auto-generated"
    assert send(post_office, is_answer=True)["Auto-Submitted"] == "auto-replied"


def test_a_long_id_is_not_encoded_and_the_rest_fits_any_server():
    long_id = f"<{'a' * 120}@example.org>"
    letter = replace(LETTER, in_reply_to=long_id, subject="ñ" * 200, text="ñ" * 2000)
    raw = compose(letter, "conteur@example.org", letter.to, CLOCK.now())
    assert raw.isascii()
    long_lines = [line for line in raw.decode().split("\r\n") if len(line) > 78]
    assert long_lines == [f"In-Reply-To: {long_id}", f"References: {long_id}"]


@pytest.mark.parametrize("field", ["subject", "in_reply_to", "text"])
@pytest.mark.parametrize(
    "value",
    [
        "<a@b>\r\nBcc: eva@example.org",
        "ñ\nBcc: eva@example.org\n\ncuerpo",
        "a\u2028Bcc: eva@example.org\x85\x0b\x00\ud800",
        "=?utf-8?q?a=0D=0ABcc:_eva@example.org?=",
        "<=?utf-8?q?a=0D=0ABcc:_eva@example.org?=>",
    ],
)
def test_nothing_in_a_letter_adds_a_header(post_office, field, value):
    usual = send(post_office).keys()
    mail = send(post_office, **{field: value})
    assert [name for name in mail if name not in ("In-Reply-To", "References")] == usual
    assert len(mail["Subject"].splitlines()) == 1


def test_a_message_id_cannot_add_a_header(post_office):
    with pytest.raises(MailError, match="message id"):
        send(post_office, message_id="<a@b>\r\nBcc: eva@example.org")
    assert post_office.sent == []


@pytest.mark.parametrize(
    "to",
    [
        "",
        "ana",
        "ana@",
        "ana@example.org\n",
        "ana@example.org\r\nBcc: eva@example.org",
        "ana@example.org, eva@example.org",
        "Ana <ana@example.org>",
        "=?utf-8?q?a=0A?=@example.org",
    ],
)
def test_the_recipient_is_one_bare_address(post_office, to):
    with pytest.raises(AddressRefused):
        send(post_office, to=to)
    assert post_office.sent == []


def test_a_domain_may_have_accents(post_office):
    assert send(post_office, to="ana+mafia@españa.example")["To"] == "ana+mafia@xn--espaa-rta.example"


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("550 5.1.1 <ana@example.org>: Recipient address rejected: User unknown", AddressRefused),
        ("550 5.1.1 <ana@example.org>: User unknown in relay recipient table", AddressRefused),
        ("550 No such user ana@example.org", AddressRefused),
        ("450 4.2.0 <ana@example.org>: Greylisted", MailError),
        ("552 5.2.2 Mailbox full", MailError),
        ("554 5.7.1 <ana@example.org>: Relay access denied", MailError),
        ("550 relay not permitted", MailError),
        ("550 5.1.0 Sender address rejected", MailError),
        ("550 5.4.5 Daily sending quota exceeded", MailError),
    ],
)
def test_only_a_lasting_fault_of_the_address_is_blamed_on_it(post_office, answer, kind):
    post_office.refusals[LETTER.to] = answer
    with pytest.raises(MailError, match=answer[:3]) as failure:
        send(post_office)
    assert failure.type is kind
    assert LETTER.to not in str(failure.value)


class Handler:
    def __init__(self):
        self.letters = 0

    async def handle_DATA(self, server, session, envelope):
        self.letters += 1
        return "250 OK"


@contextmanager
def mailbox_on(handler, security="none", **options):
    controller = pytest.importorskip("aiosmtpd.controller")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = Server("127.0.0.1", probe.getsockname()[1], security)
    smtp = controller.Controller(handler, server.host, server.port, server_hostname=server.host, **options)
    smtp.start()
    try:
        yield Mailbox(MailAccount("conteur@example.org", "conteur", "contraseña", server, server), CLOCK)
    finally:
        smtp.stop()


def test_a_server_may_offer_only_auth_login():
    logins = []

    def accept(*given):
        logins.append((given[-2], given[-1].password.decode()))
        return True

    options = {"auth_require_tls": False, "auth_exclude_mechanism": ["PLAIN"], "authenticator": accept}
    with mailbox_on(Handler(), **options) as mailbox:
        mailbox.send(LETTER)
    assert logins == [("LOGIN", "contraseña")]


def test_a_temporary_login_failure_is_no_refusal():
    class Busy(Handler):
        async def handle_AUTH(self, *_):
            return "454 4.7.0 Temporary authentication failure"

    with mailbox_on(Busy(), auth_require_tls=False) as mailbox, pytest.raises(MailError, match="454") as failure:
        mailbox.send(LETTER)
    assert failure.type is MailError


def test_nothing_goes_to_a_server_that_lacks_starttls():
    handler = Handler()
    with mailbox_on(handler, "starttls") as mailbox, pytest.raises(MailError, match="does not offer STARTTLS"):
        mailbox.send(LETTER)
    assert handler.letters == 0


def test_hanging_up_after_taking_the_letter_is_no_failure():
    class Abrupt(Handler):
        async def handle_QUIT(self, server, *_):
            server.transport.abort()
            return "221 Bye"

    handler = Abrupt()
    with mailbox_on(handler) as mailbox:
        mailbox.send(LETTER)
    assert handler.letters == 1
