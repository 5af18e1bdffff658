"""Serves the console from a thread of the daemon."""

import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from conteur.console.app import LARGEST_FORM, create_app
from conteur.console.visit import Practice as Practice
from conteur.errors import UserError
from conteur.service.context import Context, log
from conteur.service.people.console_links import console_address
from conteur.store.console import ConsoleAddress

POLL_SECONDS = 0.2
RETRY_SECONDS = 15


@contextmanager
def serving(context: Context, practice: Practice | None = None) -> Iterator[str]:
    """Yields its address. A port that can't be had is a `UserError`."""
    with _listening(context.config.console.host, context.config.console.port) as listener:
        with context.database.transaction() as session:
            session.merge(ConsoleAddress(id=1, port=listener.getsockname()[1]))
            address = console_address(context, session)
        channels: dict[int, Any] = {}
        app = create_app(context, practice)
        server: Any = create_server(
            app, channels, sockets=[listener], ident="Conteur", max_request_body_size=2 * LARGEST_FORM
        )
        stop = threading.Event()

        def serve() -> None:
            while not stop.is_set():
                wasyncore.loop(POLL_SECONDS, map=channels, count=1)

        thread = threading.Thread(target=serve, name="console", daemon=True)
        thread.start()
        try:
            yield address
        finally:
            stop.set()
            thread.join()
            server.task_dispatcher.shutdown()
            wasyncore.close_all(channels)


@contextmanager
def serving_if_possible(context: Context) -> Iterator[None]:
    """The games go on without it. A port is tried again, since a daemon that this one is to relieve may hold it."""
    done = threading.Event()

    def try_again() -> None:
        while not done.wait(RETRY_SECONDS):
            with suppress(UserError):
                start()
                done.set()

    def start() -> None:
        log.info("the console is at %s", exits.enter_context(serving(context)))

    with ExitStack() as exits, ExitStack() as retries:
        try:
            if context.config.console.enabled:
                start()
        except UserError as error:
            standby = "If another daemon of this site has the port, change nothing: it is tried again until it is free."
            log.error("%s The games go on without it. %s", error, standby)
            thread = threading.Thread(target=try_again, daemon=True)
            thread.start()
            retries.callback(thread.join)
            retries.callback(done.set)
        yield


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        fix = "Set another host or port under [console] in the config."
        raise UserError(f"The console can't listen on {host}, port {port}: {cause}. {fix}") from None
