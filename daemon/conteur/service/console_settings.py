"""The [console] section of the config."""

from typing import Annotated

from pydantic import Field

from conteur.game.options import Strict


class ConsoleSettings(Strict):
    enabled: bool = True
    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8642
    url: str | None = None
    """Where game masters reach it, if that is through a proxy."""
