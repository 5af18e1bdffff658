"""A real Dovecot for IMAP and an aiosmtpd for SMTP, both over TLS on loopback.

`with Dovecot(clock) as post_office:` offers what the practice mailbox does (`account`, `deliver`, `sent`), and faults.
"""

import grp
import logging
import os
import pwd
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from functools import cache
from pathlib import Path

import pytest
import trustme
from imapclient import IMAPClient

from conteur.mail.mailbox import MailAccount, Server

HOST = "127.0.0.1"
USERNAME = "conteur"

CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:~/Maildir
mail_fsync = never
auth_failure_delay = 0
{oauth}
passdb {{
  driver = passwd-file
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/home
}}
service anvil {{
  chroot =
  # No penalty for the login that follows a failed one.
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""

OAUTH = """
auth_mechanisms = plain xoauth2
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {folder}/oauth2.conf
}}
"""
INTROSPECTION = """
introspection_url = {url}/introspect
introspection_mode = post
username_attribute = username
active_attribute = active
active_value = true
"""


class Dovecot:
    def __init__(self, clock, *, security="tls", password="secret", tokens=None):
        """With `tokens`, a `TokenServer`, both servers also take its access tokens."""
        self.tokens = tokens
        self.sent = []
        self.refusals = {}
        """The SMTP answer for a recipient, such as {"ana@example.org": "550 5.1.1 No such user"}."""
        self._clock, self._security, self._password = clock, security, password
        self._process = self._smtp = None
        self._spooled = 0

    def __enter__(self):
        self._program = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
        if not self._program:
            pytest.skip("Dovecot is not installed (Debian package dovecot-imapd)")
        version = _version(self._program)
        if not version.startswith("2.3"):
            pytest.skip(f"The test configuration is written for Dovecot 2.3, not {version.strip()}")
        pytest.importorskip("aiosmtpd", reason="aiosmtpd is not installed (the extra named practice)")
        with ExitStack() as stack:
            # Not pytest's tmp_path: that is closed to other users, and too long for a Unix socket.
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dovecot-")))
            self._set_up(*(stack.enter_context(_reserved_port()) for _ in range(3)))
            stack.callback(self.stop)
            self.start()
            self._clean_up = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._clean_up.close()

    def start(self):
        """Starts both servers, on the same ports and with the same mail as before."""
        if self._process:
            return
        self._process = subprocess.Popen(
            [self._program, "-F", "-c", self._config], stderr=subprocess.PIPE, text=True, start_new_session=True
        )
        self._start_smtp()
        self._wait_for_imap()
        if self._spooled:
            self._number_spooled_mail()

    def stop(self):
        """Stops both servers, as in an outage. `deliver` still works: that mail is found after `start`."""
        if self._smtp:
            self._smtp.stop()
        if self._process:
            # The whole group, which is ours alone: asked politely, Dovecot takes a second and its children longer.
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.communicate()
            self._wait_for_silence()
            (self._folder / "run/master.pid").unlink(missing_ok=True)
        self._process = self._smtp = None

    def deliver(self, raw):
        """Puts a mail in the bot's inbox, as having arrived at the clock's present."""
        now = self._clock.now()
        # APPEND replaces a date in the future by the real time, so such mail goes straight into the Maildir.
        if self._process and now <= datetime.now(UTC):
            with self.client() as client:
                client.append("INBOX", raw, msg_time=now)
            return
        self._spooled += 1
        draft = self._maildir / "tmp" / f"{self._spooled}.spooled"
        draft.write_bytes(raw)
        os.utime(draft, (now.timestamp(), now.timestamp()))
        os.chown(draft, self._user.pw_uid, -1)
        draft.rename(self._maildir / "new" / draft.name)
        if self._process:
            self._number_spooled_mail()

    def change_uid_validity(self):
        with self.client() as client:
            validity = client.select_folder("INBOX", readonly=True)[b"UIDVALIDITY"]
        update = ["mailbox", "update", "-u", USERNAME, "--uid-validity", str(validity + 1), "INBOX"]
        subprocess.run(["doveadm", "-c", self._config, *update], check=True, capture_output=True, timeout=30)

    @contextmanager
    def client(self):
        """Another program that is logged in to the same mailbox."""
        with IMAPClient(HOST, self._starttls_port, ssl=False, timeout=30) as client:
            client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.plain_login(USERNAME, self._password)
            yield client

    def _number_spooled_mail(self):
        """Opening the folder gives UIDs to new files, so they stay in order with the next APPEND."""
        with self.client() as client:
            client.select_folder("INBOX", readonly=True)

    def _set_up(self, tls_port, starttls_port, smtp_port):
        folder, self._starttls_port = self._folder, starttls_port
        # Dovecot refuses to keep mail as root.
        self._user = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        folder.chmod(0o755)
        self._maildir = folder / "home/Maildir"
        for path in (self._maildir.parent, self._maildir, *(self._maildir / name for name in ("cur", "new", "tmp"))):
            path.mkdir()
            os.chown(path, self._user.pw_uid, -1)
        (folder / "passwords").write_text(f"{USERNAME}:{{PLAIN}}{self._password}\n", "utf-8")
        os.chown(folder / "passwords", self._user.pw_uid, -1)
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "ca.pem")
        authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        names = {"user": self._user.pw_name, "group": grp.getgrgid(self._user.pw_gid).gr_name}
        names["oauth"] = OAUTH.format(folder=folder) if self.tokens else ""
        if self.tokens:
            (folder / "oauth2.conf").write_text(INTROSPECTION.format(url=self.tokens.url))
            (folder / "oauth2.conf").chmod(0o644)
        self._config = folder / "dovecot.conf"
        self._config.write_text(CONFIG.format(folder=folder, tls_port=tls_port, starttls_port=starttls_port, **names))
        self.account = MailAccount(
            address="conteur@example.org",
            username=USERNAME,
            password=self._password,
            imap=Server(HOST, tls_port if self._security == "tls" else starttls_port, self._security),
            smtp=Server(HOST, smtp_port, self._security),
            ca_file=folder / "ca.pem",
        )

    def _wait_for_imap(self):
        give_up = time.monotonic() + 20
        while self._process.poll() is None and time.monotonic() < give_up:
            with suppress(OSError), socket.create_connection((HOST, self._starttls_port), timeout=5) as connection:
                if connection.recv(4) == b"* OK":
                    return
            time.sleep(0.01)
        complaint = self._process.stderr.read() if self._process.poll() is not None else ""
        log = self._folder / "dovecot.log"
        raise RuntimeError(f"Dovecot did not start: {complaint} {log.read_text() if log.exists() else ''}")

    def _wait_for_silence(self):
        """A killed child can hold the listening socket a moment longer than its parent lives."""
        for _ in range(500):
            try:
                socket.create_connection((HOST, self.account.imap.port), timeout=5).close()
            except ConnectionRefusedError:
                return
            except ConnectionResetError:
                pass
            time.sleep(0.01)
        raise RuntimeError("Dovecot was killed, and its port still answers")

    def _start_smtp(self):
        from aiosmtpd.controller import Controller
        from aiosmtpd.smtp import AuthResult

        logging.getLogger("mail.log").setLevel(logging.CRITICAL)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._folder / "server.pem")
        credentials = (USERNAME.encode(), self._password.encode())
        smtp = Controller(
            (_TokenKeeper if self.tokens else _Keeper)(self),
            hostname=HOST,
            port=self.account.smtp.port,
            server_hostname=HOST,
            ready_timeout=20,
            authenticator=lambda *given: AuthResult(success=given[-1] == credentials, handled=False),
            # aiosmtpd knows that a connection is encrypted only after STARTTLS.
            auth_require_tls=self._security == "starttls",
            **{"ssl_context" if self._security == "tls" else "tls_context": context},
        )
        smtp.start()
        self._smtp = smtp


@cache
def _version(program):
    return subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout


class _Keeper:
    def __init__(self, post_office):
        self._post_office = post_office

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if address in self._post_office.refusals:
            return self._post_office.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        data = envelope.original_content.replace(b"\r\n", b"\n")
        self._post_office.sent.append(message_from_bytes(data, policy=policy.default))
        return "250 OK"


class _TokenKeeper(_Keeper):
    async def auth_XOAUTH2(self, server, _arguments):
        from aiosmtpd.smtp import AuthResult

        given = await server.challenge_auth("")
        valid = (f"user={USERNAME}\1auth=Bearer {token}\1\1".encode() for token in self._post_office.tokens.access)
        if given in valid:
            return AuthResult(success=True)
        await server.challenge_auth('{"status":"401"}')
        return AuthResult(success=False, handled=False)


@contextmanager
def _reserved_port():
    """On Linux a bound socket that does not listen lets our server in, and keeps parallel tests off the port."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((HOST, 0))
        port = holder.getsockname()[1]
        if os.uname().sysname != "Linux":
            holder.close()
        yield port
