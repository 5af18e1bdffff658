"""A mailbox to practise on: real IMAP (pymap) and real SMTP (aiosmtpd) on loopback, in one thread of this process."""

import asyncio
import logging
import secrets
import socket
import threading
from argparse import Namespace
from concurrent.futures import Future
from contextlib import AsyncExitStack
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from functools import cached_property
from importlib.util import find_spec
from typing import Any, Self

from imapclient import IMAPClient

from conteur.clock import Clock
from conteur.errors import UserError
from conteur.mail.mailbox import MailAccount, Server

_HOST = "127.0.0.1"
_ADDRESS = "conteur@practice.example"
_USERNAME = "conteur"


def is_available() -> bool:
    return all(find_spec(package) for package in ("pymap", "aiosmtpd"))


class PracticeMailbox:
    account: MailAccount
    """The bot's. It is set on entering the `with` block."""

    def __init__(self, clock: Clock) -> None:
        self.sent: list[EmailMessage] = []
        self._clock = clock
        # Other users of this machine can reach loopback too.
        self._password = secrets.token_hex(16)

    def __enter__(self) -> Self:
        if not is_available():
            raise UserError("The practice mailbox needs pymap and aiosmtpd. Install Conteur's extra named `practice`.")
        for name in ("mail.log", "pymap"):  # The first is aiosmtpd's.
            logging.getLogger(name).setLevel(logging.ERROR)
        started: Future[MailAccount] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)), daemon=True)
        self._thread.start()
        self.account = started.result()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def deliver(self, raw: bytes) -> None:
        """Puts a mail in the bot's inbox, as having arrived at the clock's present."""
        with IMAPClient(_HOST, self.account.imap.port, ssl=False, timeout=30) as client:
            # imaplib sends a mail in two writes, and the second would wait 40 ms for an acknowledgement.
            client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.login(_USERNAME, self._password)
            client.append(self.account.folder, raw, msg_time=self._clock.now())

    async def _serve(self, started: Future[MailAccount]) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        async with AsyncExitStack() as stack:
            try:
                imap = await stack.enter_async_context(await _start_imap(self._password))
                smtp = await stack.enter_async_context(await _start_smtp(self._password, self.sent))
            except Exception as error:
                started.set_exception(error)
                return
            started.set_result(MailAccount(_ADDRESS, _USERNAME, self._password, _server(imap), _server(smtp)))
            await self._stopping.wait()


def _server(listener: asyncio.Server) -> Server:
    return Server(_HOST, listener.sockets[0].getsockname()[1], "none")


async def _start_imap(password: str) -> asyncio.Server:
    from proxyprotocol.reader import ProxyProtocolReader
    from pymap.backend.dict import Config, Login
    from pymap.concurrent import Subsystem
    from pymap.imap import IMAPServer
    from pymap.user import UserMetadata
    from pysasl import SASLAuth
    from pysasl.hashing import Cleartext

    class QuickConfig(Config):
        """pymap would scan the installed packages and look up the host's name on every connection."""

        @cached_property
        def tls_auth(self) -> SASLAuth:
            return SASLAuth.defaults()

        @property
        def greeting(self) -> bytes:
            return b"Practice mailbox ready"

    config = QuickConfig(
        Namespace(proxy_protocol=None),
        host=_HOST,
        port=0,
        tls_enabled=False,
        demo_data=False,
        demo_user=_USERNAME,
        demo_password=password,
        # The default is half a million rounds of PBKDF2 at each login, on a pool of threads.
        hash_context=Cleartext(),
        cpu_subsystem=Subsystem.for_asyncio(),
    )
    config.apply_context()
    login = Login(config)
    await login.demo_user_identity.set(UserMetadata(config, _USERNAME, password=password))
    on_connection = ProxyProtocolReader(config.proxy_protocol).get_callback(IMAPServer(login, config))
    return await asyncio.start_server(on_connection, _HOST, 0)


async def _start_smtp(password: str, sent: list[EmailMessage]) -> asyncio.Server:
    from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword

    class Keeper:
        async def handle_DATA(self, _server: SMTP, _session: object, envelope: Envelope) -> str:
            data = (envelope.original_content or b"").replace(b"\r\n", b"\n")
            sent.append(message_from_bytes(data, policy=policy.default))
            return "250 OK"

    def check_login(_server: SMTP, _session: object, _envelope: Envelope, _mechanism: str, given: Any) -> AuthResult:
        return AuthResult(success=given == LoginPassword(_USERNAME.encode(), password.encode()), handled=False)

    return await asyncio.get_running_loop().create_server(
        lambda: SMTP(Keeper(), hostname=_HOST, authenticator=check_login, auth_require_tls=False), _HOST, 0
    )


def reply_to(mail: EmailMessage, sender: str, text: str) -> bytes:
    """What a Spanish mail program sends when `sender` presses Reply and types `text`."""
    subject, date = str(mail["Subject"]), mail["Date"].datetime
    quote = "\n".join(f"> {line}".rstrip() for line in mail.get_content().splitlines())
    # At the usual line length the email package would encode a long id, and so spoil it.
    reply = EmailMessage(policy.SMTP.clone(max_line_length=998))
    reply["From"] = sender
    reply["To"] = mail["From"]
    reply["Subject"] = subject if subject.lower().startswith("re:") else f"Re: {subject}"
    reply["Message-ID"] = make_msgid(domain="practice.example")
    reply["In-Reply-To"] = mail["Message-ID"]
    reply["References"] = f"{mail.get('References', '')} {mail['Message-ID']}".strip()
    reply.set_content(f"{text}\n\nEl {date:%d/%m/%Y} a las {date:%H:%M}, {mail['From']} escribió:\n{quote}\n")
    return reply.as_bytes()
