"""The [console] section of the config."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from conteur.game.options import Strict


def _web_address(written: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w.~-]+)*/?", written, re.ASCII):
        raise ValueError('write an address such as "https://example.org/conteur"')
    return written.rstrip("/")


class ConsoleSettings(Strict):
    enabled: bool = True
    """Whether `conteur run` serves it."""
    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    """The address to listen on. It speaks plain HTTP, so keep that private."""
    port: Annotated[int, Field(ge=0, le=65535)] = 8642
    """The port to listen on; 0 takes any free one."""
    url: Annotated[str, AfterValidator(_web_address)] | None = None
    """Where game masters reach it, if that is through a proxy."""
