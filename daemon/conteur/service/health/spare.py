"""Files of fixed size beside the database. Writing over one needs no free space."""

import os
from contextlib import suppress
from pathlib import Path

SPARE_BYTES = 1 << 16


def read_spare(database: Path | None, name: str) -> bytes:
    with suppress(OSError):
        if database:
            return Path(f"{database}.{name}").read_bytes().strip()
    return b""


def write_spare(database: Path | None, name: str, content: bytes) -> None:
    with suppress(OSError):
        if database:
            with os.fdopen(os.open(f"{database}.{name}", os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(content.ljust(max(SPARE_BYTES, os.fstat(file.fileno()).st_size)))
