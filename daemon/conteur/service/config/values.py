"""The kinds of value that the config's keys take, each with the error that says how to write one."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from conteur.boards.engines import ENGINES

Name = Annotated[str, Field(min_length=1)]
Port = Annotated[int, Field(ge=1, le=65535)]
Number = Annotated[int, Field(ge=1)]
Security = Literal["tls", "starttls", "none"]
_HOST = r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.?"


def _board_url(url: str) -> str:
    # Not `urlsplit`, whose errors repeat the address: it may have been written with a password in it.
    found = re.fullmatch(rf"(?i)(https?://(?:{_HOST}|\[[\da-f:]+\])(?::(\d{{1,5}}))?)(/[^\s@?#]*)?", url)
    if not found or int(found[2] or 0) > 65535:
        raise ValueError('write the address of the board\'s front page, such as "https://example.org/foro/"')
    return found[1].lower() + re.sub(r"[^/]*\.(php|html?|forum)$", "", found[3] or "").rstrip("/") + "/"


def _host(host: str) -> str:
    if not re.fullmatch(rf"{_HOST}|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:]*", host):
        raise ValueError('write only the server\'s name, such as "mail.example.org"; the port has a key of its own')
    return host


def _file_name(path: Path) -> Path:
    if not path.name or not str(path).isprintable():
        raise ValueError("write a file's name; in a path, use / or write each backslash twice")
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError("this ~ stands for no known home folder; write the whole path") from None


def _engine(name: str) -> str:
    if name.lower() not in ENGINES:
        raise ValueError(f"write one of: {', '.join(ENGINES)}")
    return name.lower()


def _date_format(written: str) -> str:
    letters = set(re.findall(r"%-?(\w)", written) if "%" in written else written)
    if not (letters & set("dejD") and letters & set("mnbBMF") and letters & set("yY")):
        raise ValueError('write the day, the month and the year in the board\'s order, such as "%d/%m/%Y %H:%M"')
    return written


def _address(address: str) -> str:
    if not re.fullmatch(r"[\w.+-]+@[\w.-]+", address, re.ASCII):
        raise ValueError('write a bare address, such as "conteur@example.org"')
    return address.lower()


def _token_url(url: str) -> str:
    if not re.fullmatch(rf"(https://{_HOST}|http://(localhost|127\.0\.0\.1|\[::1]))(:\d{{1,5}})?/[^\s@#]+", url):
        raise ValueError('write the address of the provider\'s token endpoint, starting with "https://"')
    return url


BoardUrl = Annotated[str, AfterValidator(_board_url)]
TokenUrl = Annotated[str, AfterValidator(_token_url)]
EngineName = Annotated[str, AfterValidator(_engine)]
DateFormat = Annotated[str, AfterValidator(_date_format)]
Address = Annotated[str, AfterValidator(_address)]
Host = Annotated[str, AfterValidator(_host)]
FileName = Annotated[Path, AfterValidator(_file_name)]
