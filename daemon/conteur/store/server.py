"""The address of a PostgreSQL database, as the config gives it. It never holds a password."""

import re
from dataclasses import dataclass
from pathlib import Path

from conteur.errors import UserError
from conteur.files import decode

_FORM = 'write a file\'s name, or an address such as "postgresql://conteur@localhost/conteur"'
_OPTIONS = ("host", "port", "sslmode", "sslrootcert", "sslcert", "sslkey")


@dataclass(frozen=True)
class DatabaseServer:
    url: str
    password_file: Path | None = None

    def __str__(self) -> str:
        return self.url

    def password(self) -> str | None:
        if self.password_file is None:
            return None
        try:
            password = decode(self.password_file.read_bytes()).strip(" \t\n")
        except OSError as error:
            # No name: people put the password itself there by mistake.
            fix = "Name a file beside the config that holds the password, and that this user can read."
            raise UserError(f"database_password_file: {error.strerror}. {fix}") from None
        if not password or re.search(r"[\x00-\x1f]", password):
            raise UserError("database_password_file must hold the password alone, on one line.")
        return password


def server_at(written: object) -> DatabaseServer | None:
    """None for what is meant as a file's name. No error repeats the address, which may have a password in it."""
    if not isinstance(written, str) or not re.search(r"(?i)://|^\s*postgres(ql)?:|password\s*=", written):
        return None
    if re.search(r"(?i)://[^/@]*:.*@|password\s*=", written):
        raise ValueError("leave the password out of the address, and name a file for it in database_password_file")
    place = r"(?:[^\s:/@]+@)?(?:[\w.-]*|\[[\da-f:]+\])(?::(\d{1,5}))?/[^\s/?@]+(?:\?(\S+))?"
    found = re.fullmatch(rf"(?i)postgres(?:ql)?(?:\+psycopg)?://({place})", written.strip())
    if not found or int(found[2] or 0) > 65535:
        raise ValueError(_FORM)
    option = rf"port=\d{{1,5}}|(?!port=)({'|'.join(_OPTIONS)})=.+"
    if found[3] and not all(re.fullmatch(option, each) for each in found[3].split("&")):
        raise ValueError(f"after the ? write only these options, each with its value: {', '.join(_OPTIONS)}")
    return DatabaseServer(f"postgresql://{found[1]}")
