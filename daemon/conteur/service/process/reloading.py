"""Reads the config again while the daemon runs. It takes all of the new one, or none of it."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from conteur.errors import UserError
from conteur.files import read_bytes
from conteur.service.collect.sources import retry_now
from conteur.service.config import Config, load_config
from conteur.service.config.credentials import copy_is_stale
from conteur.service.context import Context, describe, log
from conteur.service.process.daemon import Daemon, build_daemon
from conteur.service.process.systemd import answer_reload


class Reloader:
    def __init__(self, path: Path, copies: Path) -> None:
        self._path, self._copies = path, copies

    def build(self, context: Context, before: Daemon | None = None) -> Daemon:
        """On a copy of the community's words, so that an edit has no effect until it has been checked."""
        if not (words := context.config.vocabulary):
            return build_daemon(context, self._path, before)
        copy = _copy_words(words, self._copies)
        config = context.config.model_copy(update={"vocabulary": copy})
        try:
            return build_daemon(replace(context, config=config), self._path, before)
        except UserError as error:
            raise UserError(str(error).replace(str(copy), str(words))) from None

    def reload(self, daemon: Daemon, move_console: Callable[[Context], None]) -> None:
        try:
            config = load_config(self._path)
            self._refuse_what_needs_a_restart(daemon.context.config, config)
            fresh = self.build(replace(daemon.context, config=config), daemon)
            move_console(fresh.context)
        except Exception as error:
            log.error("The config was not reloaded, and the old one stays. %s", describe(error))
            daemon.refused_reload = True
        else:
            daemon.adopt(fresh)
            # The tick reports a database that fails.
            with suppress(SQLAlchemyError, UserError), fresh.context.database.transaction() as session:
                retry_now(session, fresh.context.clock.now())
            log.info("reloaded the config")
            daemon.refused_reload = False
        answer_reload(accepted=not daemon.refused_reload)

    def _refuse_what_needs_a_restart(self, old: Config, new: Config) -> None:
        if new.database != old.database:
            raise UserError(f"{self._path}: database: changing it takes a restart.")
        for key, name in _secret_files(new.model_dump(exclude={"database", "options"})):
            if copy_is_stale(self._path, name):
                fix = "Restart the service: systemd hands passwords over only at the start."
                raise UserError(f"{self._path}: {key}: that file has changed. {fix}")


def _secret_files(section: dict[str, Any], under: str = "") -> Iterator[tuple[str, Path]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _secret_files(value, f"{under}{key}.")
        elif isinstance(value, Path) and key.endswith("_file") and key != "ca_file":
            yield under + key, value


@contextmanager
def reloader_for(path: Path) -> Iterator[Reloader]:
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="conteur-words-", dir=os.environ.get("RUNTIME_DIRECTORY"))
        copies = Path(stack.enter_context(folder))
        if sys.platform == "linux":
            import fcntl

            # systemd-tmpfiles clears old files out of /tmp, but not out of a locked folder.
            handle = os.open(copies, os.O_RDONLY)
            stack.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_SH)
        yield Reloader(path, copies)


def _copy_words(folder: Path, copies: Path) -> Path:
    """Named after its content: the readers keep what they have loaded, by folder."""
    paths = sorted([*folder.glob("*.toml"), *folder.glob("*/*.toml")])
    files = {path.relative_to(folder): read_bytes(path) for path in paths if not path.name.startswith(".")}
    copy = copies / hashlib.sha256(repr(files).encode()).hexdigest()[:16]
    if not copy.exists():
        draft = Path(tempfile.mkdtemp(dir=copies))
        for name, content in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_bytes(content)
        draft.rename(copy)
    return copy
