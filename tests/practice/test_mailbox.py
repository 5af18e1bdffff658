import subprocess
import sys
import threading
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from conteur.clock import FastClock
from conteur.mail.mailbox import Letter, Mailbox, MailError, MailLoginRefused
from conteur.mail.tokens import find_tokens, message_id, new_token, subject_with
from conteur.practice.mailbox import PracticeMailbox, is_available, reply_to
from conteur.reading.mail import read_mail

START = datetime(2041, 3, 4, 20, 0, tzinfo=UTC)
TOKEN = new_token(b"secret", "ana")
LETTER = Letter(
    to="ana@example.org",
    subject=subject_with("Titanic: empieza la primera noche, y el capitán aún no sabe qué le espera", TOKEN),
    text="Tu orden anterior:\nprotejo a Bea\n",
    message_id=message_id(TOKEN, "noche 1", "conteur@a-community-with-a-rather-long-name.example"),
)


@pytest.fixture
def clock():
    if not is_available():
        pytest.skip("pymap and aiosmtpd are not installed (the extra named practice)")
    return FastClock(START)


def test_a_player_presses_reply(clock):
    with PracticeMailbox(clock) as post_office:
        mailbox = Mailbox(post_office.account, clock)
        mailbox.send(LETTER)
        clock.sleep(90)
        post_office.deliver(reply_to(post_office.sent[0], "Ana Muñoz <Ana@example.org>", "Protejo a Íñigo"))
        [arrival] = mailbox.fetch(None, START).arrivals
    assert arrival.arrived_at == clock.now()
    assert "escribió:\r\n> Tu orden anterior:" in arrival.raw.decode()
    reply = read_mail(arrival.raw)
    assert (reply.sender, reply.text, reply.automatic) == ("ana@example.org", "Protejo a Íñigo", False)
    assert reply.subject == f"Re: {LETTER.subject}"
    assert find_tokens(reply.references) == [TOKEN]


def test_the_same_words_sent_twice_are_two_mails(clock):
    with PracticeMailbox(clock) as post_office:
        mailbox = Mailbox(post_office.account, clock)
        mailbox.send(LETTER)
        cursor = mailbox.fetch(None, START).cursor
        for _ in range(2):
            post_office.deliver(reply_to(post_office.sent[0], "ana@example.org", "mato a Luis"))
        fetched = mailbox.fetch(cursor, START)
        assert len({arrival.digest for arrival in fetched.arrivals}) == 2
        assert mailbox.fetch(fetched.cursor, START).arrivals == []


def test_both_servers_check_the_password(clock):
    with PracticeMailbox(clock) as post_office:
        mailbox = Mailbox(replace(post_office.account, password="wrong"), clock)
        with pytest.raises(MailLoginRefused):
            mailbox.fetch(None, START)
        with pytest.raises(MailLoginRefused):
            mailbox.send(LETTER)


def test_it_is_quiet_and_leaves_nothing_behind(clock, capfd, caplog):
    threads = set(threading.enumerate())
    with PracticeMailbox(clock) as post_office:
        mailbox = Mailbox(post_office.account, clock)
        mailbox.send(LETTER)
        mailbox.fetch(None, START)
    assert set(threading.enumerate()) <= threads
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")
    with pytest.raises(MailError):
        mailbox.fetch(None, START)


def test_the_module_imports_without_the_extra():
    script = (
        "import sys; sys.modules.update(pymap=None, aiosmtpd=None);"
        "from conteur.practice.mailbox import is_available; print(is_available())"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
