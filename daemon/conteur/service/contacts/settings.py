"""What the operator lets reminders go to."""

import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from conteur.game.options import Strict

_LOOPBACK = ("localhost", "127.0.0.1")


def _ntfy_server(written: str) -> str:
    """As "https://host" or "https://host:port"."""
    label = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
    found = re.fullmatch(rf"(?:(https?)://)?({label}(?:\.{label})*)(?::([1-9][0-9]{{0,4}}))?/?", written.lower())
    if not found or int(found[3] or 0) > 65535:
        raise ValueError('write only the server\'s name, such as "ntfy.sh" or "ntfy.example.org:8443"')
    if found[1] == "http" and found[2] not in _LOOPBACK:
        raise ValueError('"http://" would send the members\' topics in clear; write "https://"')
    return f"{found[1] or 'https'}://{found[2]}" + (f":{found[3]}" if found[3] else "")


class ReminderSettings(Strict):
    discord: bool = False
    """Whether a member may name a Discord webhook."""
    ntfy_hosts: tuple[Annotated[str, AfterValidator(_ntfy_server)], ...] = ()
    """The ntfy servers that a member may name, such as "ntfy.sh"."""
    telegram_token_file: Path | None = None
    """A file that holds your Telegram bot's token. With it, a member may name a chat."""
    telegram_token_env: Annotated[str, Field(min_length=1)] | None = None
    """An environment variable that holds that token, in place of the file."""

    @model_validator(mode="after")
    def _one_token(self) -> Self:
        if self.telegram_token_file and self.telegram_token_env:
            raise ValueError("give telegram_token_file or telegram_token_env, not both")
        return self

    @property
    def services(self) -> tuple[str, ...]:
        allowed = {
            "discord": self.discord,
            "telegram": self.telegram_token_file or self.telegram_token_env,
            "ntfy": self.ntfy_hosts,
        }
        return tuple(service for service, is_allowed in allowed.items() if is_allowed)
