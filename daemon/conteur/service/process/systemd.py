"""What the daemon says to systemd, and its log. All of it works without systemd too."""

import logging
import os
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

from conteur.errors import UserError

RELOAD_SECONDS = 80
_PRIORITIES = {logging.CRITICAL: 2, logging.ERROR: 3, logging.WARNING: 4, logging.INFO: 6}


def notify_systemd(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        # If systemd no longer listens, its watchdog decides what follows.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.settimeout(1)
            link.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)


def _answer_file() -> Path | None:
    folder = os.environ.get("RUNTIME_DIRECTORY")
    return Path(folder, "reloaded") if folder else None


def answer_reload(accepted: bool) -> None:
    if answer := _answer_file():
        with suppress(OSError):
            draft = answer.with_suffix(".draft")
            draft.write_text("yes" if accepted else "no", "utf-8")
            draft.replace(answer)


def ask_for_reload(pid: int) -> bool:
    """Whether the daemon took the new config. A bare signal could not make `systemctl reload` fail."""
    if not (answer := _answer_file()):
        raise UserError("This is for the systemd unit. Use `systemctl reload conteur`, or send the daemon SIGHUP.")
    answer.unlink(missing_ok=True)
    try:
        os.kill(pid, signal.SIGHUP)
    except OSError as error:
        raise UserError(f"The daemon can't be signalled: {error.strerror}.") from None
    limit = time.monotonic() + RELOAD_SECONDS
    while not answer.exists():
        if time.monotonic() > limit:
            raise UserError("The daemon has not answered. Its log will say whether it reloads.")
        time.sleep(0.1)
    return answer.read_text("utf-8") == "yes"


def logs_to_journal() -> bool:
    """The variable alone is not enough: a desktop's terminals inherit it."""
    try:
        stream = os.fstat(sys.stderr.fileno())
    except (OSError, ValueError):
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


class JournalFormatter(logging.Formatter):
    """The journal stamps each line itself, and takes its priority from a prefix."""

    def format(self, record: logging.LogRecord) -> str:
        prefix = f"<{_PRIORITIES.get(record.levelno, 7)}>"
        return "\n".join(prefix + line for line in super().format(record).splitlines())


def start_logging() -> None:
    handler = logging.StreamHandler()
    plain = logging.Formatter("%(asctime)s UTC %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
    handler.setFormatter(JournalFormatter() if logs_to_journal() else plain)
    # Libraries log URLs and addresses, which would show who is being written to.
    handler.addFilter(logging.Filter("conteur"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
