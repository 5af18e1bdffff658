"""The `conteur` command and its daemon, as a game master runs them, on the real board and the real clock."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

from bs4 import BeautifulSoup

from tests.flaskbb.site import PASSWORD

PATIENCE_SECONDS = 90


def wait_for(condition):
    limit = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.5)
    return found


def text_of(html):
    return " ".join(BeautifulSoup(html, "lxml").get_text().replace("\u200b", "").split())


@contextmanager
def running_daemon(config):
    command = [sys.executable, "-m", "conteur", "run"]
    environment = {**os.environ, "BOARD_PASSWORD": PASSWORD}
    with subprocess.Popen(command, cwd=config.parent, env=environment) as daemon:
        try:
            yield
        finally:
            daemon.terminate()
    assert daemon.returncode == 0
