"""The config's `database`: a file's name, or the address of a PostgreSQL database."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from conteur.errors import UserError
from conteur.service.config.credentials import secret_file
from conteur.store.server import DatabaseServer, server_at


def file_or_server(written: object, as_file: Callable[[object], Path]) -> Path | DatabaseServer:
    return written if isinstance(written, DatabaseServer) else server_at(written) or as_file(written)


def locate(database: Path | DatabaseServer, password_file: Path | None, config_path: Path) -> Path | DatabaseServer:
    if isinstance(database, DatabaseServer):
        return replace(database, password_file=secret_file(config_path, password_file) if password_file else None)
    if password_file:
        raise UserError(f"{config_path}: database_password_file: an SQLite file has no password. Remove this key.")
    return config_path.parent / database
