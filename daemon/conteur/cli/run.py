"""For the operator: the config, the daemon and its logins."""

import faulthandler
import logging
import os
import signal
import threading
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from conteur.cli.common import config_option, open_context, say
from conteur.errors import UserError
from conteur.resources import shipped_folder


@click.command("example-config")
def example_config() -> None:
    """Print a commented config file to start from."""
    click.echo((shipped_folder("config") / "conteur.example.toml").read_text("utf-8"), nl=False)


@click.command()
@click.option("--reload", "pid", type=click.IntRange(min=2), hidden=True, help="For the unit's ExecReload=.")
@config_option
def run(pid: int | None, config: Path) -> None:
    """Run every game and the web console, until stopped.

    SIGHUP makes it read its config again. It keeps the old one if the new one has a mistake.
    """
    from conteur.service.process.systemd import ask_for_reload, logs_to_journal, start_logging

    if pid:
        if not ask_for_reload(pid):
            raise UserError("The daemon refused the new config, and its log says why.")
        return
    # `schedule` counts in local time, and would stall for an hour when the clocks go back.
    os.environ["TZ"] = "UTC"
    if hasattr(time, "tzset"):
        time.tzset()
    # systemd's watchdog ends a hung daemon with SIGABRT, and this logs where it hung.
    faulthandler.enable()
    start_logging()
    try:
        _serve(config)
    except UserError as error:
        if not logs_to_journal():
            raise
        logging.getLogger("conteur").critical("%s", error)
        raise click.exceptions.Exit(1) from None


def _serve(path: Path) -> None:
    from conteur.service.process.footprint import load_libraries_lean

    load_libraries_lean()

    from conteur.console.moving import MovingConsole
    from conteur.service.process.crew import WatchedClock
    from conteur.service.process.reloading import reloader_for

    hangups: list[int] = []
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda number, _: hangups.append(number))

    def reload_if_asked() -> None:
        if hangups:
            hangups.clear()
            reloader.reload(daemon, console.move)

    with open_context(path) as context, reloader_for(path) as reloader:
        _stop_on_signals(context.stopping)
        daemon = reloader.build(replace(context, clock=WatchedClock(context.clock)))
        with closing(MovingConsole(daemon.context)) as console:
            daemon.run(reload_if_asked)


def _stop_on_signals(stopping: threading.Event) -> None:
    def stop(number: int, _frame: object) -> None:
        # A second one ends the process at once.
        signal.signal(number, signal.SIG_DFL)
        # The handler may have interrupted this very thread inside the event's lock.
        threading.Thread(target=stopping.set).start()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)


@click.command("retry-login")
@config_option
def retry_login(config: Path) -> None:
    """Let the daemon log in again after a refusal.

    After a CAPTCHA, first log in once in a browser. After a change of password, first restart the daemon.
    """
    from conteur.service.collect.sources import retry_logins

    with open_context(config) as context:
        cleared = retry_logins(context)
    say(f"The daemon will try again: {', '.join(cleared)}." if cleared else "No login has been refused.")
