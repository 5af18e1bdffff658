import logging
import socket
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from conteur.clock import FastClock
from conteur.mail import imap
from conteur.mail.mailbox import Cursor, MailAccount, Mailbox, MailError, MailLoginRefused, Server
from tests.dovecot import Dovecot

START = datetime(2024, 3, 4, 20, 0, tzinfo=UTC)


@pytest.fixture
def clock():
    return FastClock(START)


@pytest.fixture
def post_office(clock):
    with Dovecot(clock) as post_office:
        yield post_office


@pytest.fixture
def mailbox(post_office, clock):
    return Mailbox(post_office.account, clock)


def mail(text):
    return f"From: ana@example.org\r\nDate: Mon, 1 Jan 2001 00:00:00 +0000\r\n\r\n{text}\r\n".encode()


def texts(fetched):
    return [arrival.raw.split(b"\r\n\r\n")[1].decode().strip() for arrival in fetched.arrivals]


def fetch_in_batches(mailbox, cursor, since):
    batches = []
    while True:
        fetched = mailbox.fetch(cursor, since)
        batches.append(texts(fetched))
        cursor = fetched.cursor
        if fetched.complete:
            return batches


def test_each_mail_is_fetched_once(post_office, mailbox):
    empty = mailbox.fetch(None, START)
    assert (empty.arrivals, empty.complete) == ([], True)
    post_office.deliver(mail("uno"))
    post_office.deliver(mail("dos"))
    first = mailbox.fetch(empty.cursor, START)
    assert texts(first) == ["uno", "dos"]
    # The server answers "3:*" with mail 2.
    idle = mailbox.fetch(first.cursor, START)
    assert (idle.arrivals, idle.cursor) == ([], first.cursor)
    post_office.deliver(mail("tres"))
    assert texts(mailbox.fetch(idle.cursor, START)) == ["tres"]


def test_flags_are_neither_changed_nor_heeded(post_office, mailbox):
    post_office.deliver(mail("leído"))
    post_office.deliver(mail("nuevo"))
    with post_office.client() as person:
        person.select_folder("INBOX")
        person.add_flags([1], [b"\\Seen"])
    assert texts(mailbox.fetch(None, START)) == ["leído", "nuevo"]
    with post_office.client() as person:
        person.select_folder("INBOX", readonly=True)
        assert person.get_flags([1, 2]) == {1: (b"\\Seen",), 2: ()}


def test_emptying_the_folder_keeps_the_cursor(post_office, mailbox):
    post_office.deliver(mail("uno"))
    cursor = mailbox.fetch(None, START).cursor
    with post_office.client() as person:
        person.select_folder("INBOX")
        person.delete_messages([1])
        person.expunge()
    assert mailbox.fetch(cursor, START).cursor == cursor
    post_office.deliver(mail("dos"))
    assert texts(mailbox.fetch(cursor, START)) == ["dos"]


def test_old_mail_is_left_alone_to_the_second(post_office, mailbox, clock):
    post_office.deliver(mail("del año pasado"))
    clock.sleep(365 * 86400)
    post_office.deliver(mail("un segundo antes"))
    clock.sleep(1.5)
    since = clock.now()
    first = mailbox.fetch(None, since)
    assert first.arrivals == []
    post_office.deliver(mail("a tiempo"))
    assert texts(mailbox.fetch(first.cursor, since)) == ["a tiempo"]
    assert texts(mailbox.fetch(None, since)) == ["a tiempo"]


def test_a_good_cursor_brings_mail_whatever_its_date(post_office, mailbox):
    cursor = mailbox.fetch(None, START).cursor
    post_office.deliver(mail("rescatado del correo basura"))
    assert len(mailbox.fetch(cursor, START + timedelta(days=9)).arrivals) == 1


def test_a_new_uid_validity_brings_the_same_digests_again(post_office, mailbox):
    post_office.deliver(mail("uno"))
    before = mailbox.fetch(None, START)
    post_office.change_uid_validity()
    post_office.deliver(mail("dos"))
    after = mailbox.fetch(before.cursor, START)
    assert after.cursor.uid_validity != before.cursor.uid_validity
    assert texts(after) == ["uno", "dos"]
    assert before.arrivals[0].digest == after.arrivals[0].digest != after.arrivals[1].digest


def test_a_cursor_beyond_a_restored_folder_is_dropped(post_office, mailbox):
    post_office.deliver(mail("uno"))
    validity = mailbox.fetch(None, START).cursor.uid_validity
    assert texts(mailbox.fetch(Cursor(validity, 99), START)) == ["uno"]


def test_a_backlog_comes_in_batches(post_office, mailbox, monkeypatch):
    monkeypatch.setattr(imap, "BATCH_SIZE", 2)
    cursor = mailbox.fetch(None, START).cursor
    for text in "abcde":
        post_office.deliver(mail(text))
    assert fetch_in_batches(mailbox, cursor, START) == [["a", "b"], ["c", "d"], ["e"]]
    assert fetch_in_batches(mailbox, None, START) == [["a", "b"], ["c", "d"], ["e"]]


def test_a_rescan_in_batches_skips_old_mail_that_lies_among_the_new(post_office, mailbox, monkeypatch):
    monkeypatch.setattr(imap, "BATCH_SIZE", 2)
    with post_office.client() as mover:
        for text in ["a", "b", "c", "viejo", "d"]:
            mover.append("INBOX", mail(text), msg_time=START - timedelta(days=30 * (text == "viejo")))
    assert fetch_in_batches(mailbox, None, START) == [["a", "b", "c"], ["d"]]


def test_a_big_mail_is_cut_and_blocks_nothing(post_office, mailbox):
    post_office.deliver(mail("mato a Luis\r\n" + ("x" * 70 + "\r\n") * 20_000))
    post_office.deliver(mail("pequeño"))
    big, small = mailbox.fetch(None, START).arrivals
    assert (big.truncated, len(big.raw), b"mato a Luis" in big.raw) == (True, imap.MAX_MAIL_BYTES, True)
    assert (small.truncated, small.raw) == (False, mail("pequeño"))


def test_arrival_times_hold_across_a_clock_change(post_office, mailbox, clock, monkeypatch):
    winter, summer = datetime(2024, 3, 31, 0, 59, tzinfo=UTC), datetime(2024, 3, 31, 1, 1, tzinfo=UTC)
    for moment in (winter, summer):
        clock.advance_to(moment)
        post_office.deliver(mail(moment))
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
            time.tzset()
            # The server too lives in Madrid now.
            post_office.stop()
            post_office.start()
            times = [arrival.arrived_at for arrival in mailbox.fetch(None, START).arrivals]
    finally:
        time.tzset()
    assert times == [winter, summer]
    assert {moment.tzinfo for moment in times} == {UTC}


def test_a_test_clock_may_run_ahead_of_the_real_one(post_office, mailbox, clock):
    post_office.deliver(mail("hoy"))
    clock.advance_to(datetime.now(UTC).replace(microsecond=0) + timedelta(days=400))
    post_office.deliver(mail("mañana"))
    assert [arrival.arrived_at for arrival in mailbox.fetch(None, START).arrivals] == [START, clock.now()]


def test_mail_that_came_during_an_outage_keeps_its_time(post_office, mailbox, clock):
    cursor = mailbox.fetch(None, START).cursor
    post_office.stop()
    post_office.deliver(mail("durante"))
    with pytest.raises(MailError, match="connection refused") as failure:
        mailbox.fetch(cursor, START)
    assert failure.type is MailError
    clock.sleep(3600)
    post_office.start()
    post_office.deliver(mail("después"))
    fetched = mailbox.fetch(cursor, START)
    assert texts(fetched) == ["durante", "después"]
    assert [arrival.arrived_at for arrival in fetched.arrivals] == [START, clock.now()]


def test_a_missing_folder_is_named(post_office, clock):
    with pytest.raises(MailError, match="folder 'Órdenes'"):
        Mailbox(replace(post_office.account, folder="Órdenes"), clock).fetch(None, START)


def test_debug_logs_hold_no_mail(post_office, mailbox, caplog):
    post_office.deliver(mail("mato a Luis"))
    with caplog.at_level(logging.DEBUG):
        assert texts(mailbox.fetch(None, START)) == ["mato a Luis"]
    assert "Luis" not in caplog.text


@contextmanager
def account_whose_login_gets(answer):
    """A server that greets, gives this answer to LOGIN, and hangs up."""

    def serve():
        with listener.accept()[0] as connection, connection.makefile("rb") as commands:
            connection.sendall(b"* OK ready\r\n")
            for command in commands:
                tag = command.split()[0]
                if b"CAPABILITY" not in command:
                    connection.sendall(answer.encode().replace(b"TAG", tag))
                    return
                connection.sendall(b"* CAPABILITY IMAP4rev1\r\n" + tag + b" OK done\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        server = Server("127.0.0.1", listener.getsockname()[1], "none")
        yield MailAccount("conteur@example.org", "conteur", "hunter2", server, server)
        thread.join()


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("TAG NO [AUTHENTICATIONFAILED] hunter2 is wrong\r\n", MailLoginRefused),
        ("TAG NO LOGIN failed.\r\n", MailLoginRefused),
        ("TAG NO [ALERT] Application-specific password required\r\n", MailLoginRefused),
        ("TAG NO [UNAVAILABLE] Temporary authentication failure.\r\n", MailError),
        ("TAG NO [ALERT] Too many simultaneous connections.\r\n", MailError),
        ("TAG NO Something broke\r\n", MailError),
        ("* BYE The password database is restarting\r\n", MailError),
        ("", MailError),
    ],
)
def test_only_a_refusal_of_the_credentials_counts_as_one(answer, kind, clock):
    with account_whose_login_gets(answer) as account, pytest.raises(MailError) as failure:
        Mailbox(account, clock).fetch(None, START)
    assert failure.type is kind
    assert "hunter2" not in str(failure.value)


def test_no_password_goes_to_a_server_that_lacks_starttls(clock):
    with account_whose_login_gets("") as account, pytest.raises(MailError, match="does not offer STARTTLS"):
        Mailbox(replace(account, imap=replace(account.imap, security="starttls")), clock).fetch(None, START)
