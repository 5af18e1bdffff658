"""Where the operator's alerts go, besides the log."""

import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from conteur.game.options import Strict


def _address(address: str) -> str:
    if not re.fullmatch(r"[\w.+-]+@[\w.-]+", address, re.ASCII):
        raise ValueError('write a bare address, such as "operator@example.org"')
    return address


class AlertSettings(Strict):
    mail_to: Annotated[str, AfterValidator(_address)] | None = None
    """The operator's address. The mail goes through `[mail]`."""
    apprise_url: Annotated[str, Field(min_length=1)] | None = None
    """Any Apprise URL. It needs the extra `notify`."""
    apprise_url_file: Path | None = None
    """A file that holds that URL, for one with a token in it."""

    @model_validator(mode="after")
    def _one_url(self) -> Self:
        if self.apprise_url and self.apprise_url_file:
            raise ValueError("give apprise_url or apprise_url_file, not both")
        return self
