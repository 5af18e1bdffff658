"""For the operator: the config, the daemon and its logins."""

import faulthandler
import logging
import os
import signal
import time
from pathlib import Path

import click

from conteur.cli.common import config_option, open_context, say
from conteur.resources import shipped_folder


@click.command("example-config")
def example_config() -> None:
    """Print a commented config file to start from."""
    click.echo((shipped_folder("config") / "conteur.example.toml").read_text("utf-8"), nl=False)


@click.command()
@config_option
def run(config: Path) -> None:
    """Run every game and the web console, until stopped."""
    from conteur.console.server import serving_if_possible
    from conteur.service.daemon import build_daemon

    # `schedule` counts in local time, and would stall for an hour when the clocks go back.
    os.environ["TZ"] = "UTC"
    if hasattr(time, "tzset"):
        time.tzset()
    # systemd's watchdog ends a hung daemon with SIGABRT, and this logs where it hung.
    faulthandler.enable()
    _start_logging()
    with open_context(config) as context:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: context.stopping.set())
        daemon = build_daemon(context, config)
        with serving_if_possible(context):
            daemon.run()


@click.command("retry-login")
@config_option
def retry_login(config: Path) -> None:
    """Let the daemon log in again after a refusal.

    After a CAPTCHA, first log in once in a browser. After a change of password, first restart the daemon.
    """
    from conteur.service.sources import retry_logins

    with open_context(config) as context:
        cleared = retry_logins(context)
    say(f"The daemon will try again: {', '.join(cleared)}." if cleared else "No login has been refused.")


def _start_logging() -> None:
    handler = logging.StreamHandler()
    stamp = "" if "JOURNAL_STREAM" in os.environ else "%(asctime)s UTC "
    handler.setFormatter(logging.Formatter(f"{stamp}%(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    # Libraries log URLs and addresses, which would show who is being written to.
    handler.addFilter(logging.Filter("conteur"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
