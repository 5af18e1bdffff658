"""Discord, Telegram and ntfy, through Apprise. It is given only addresses that are built here."""

import logging
import os
import re
import time
from pathlib import Path

from conteur.errors import UserError
from conteur.files import decode
from conteur.service.config.credentials import secret_file
from conteur.service.contacts.destinations import Destination
from conteur.service.contacts.parcels import Unanswered, send_parcels
from conteur.service.contacts.settings import ReminderSettings
from conteur.service.context import Context
from conteur.service.process.workers import Worker
from conteur.store.contacts import Parcel

CONNECT_SECONDS, READ_SECONDS = 4, 15
_BOT_TOKEN = re.compile(r"\d{1,20}:[\w-]{20,100}", re.ASCII)


class OutsideWorker:
    """One for each service, so that a slow one delays no other."""

    def __init__(self, context: Context, service: str, bot_token: str) -> None:
        self.context, self.name, self._bot_token = context, service, bot_token

    def step(self) -> None:
        send_parcels(self.context, self.name, self._send)

    def _send(self, destination: Destination, parcel: Parcel) -> None:
        import apprise

        sender = apprise.Apprise(asset=apprise.AppriseAsset(async_mode=False, http_redirects=False))
        if not sender.add(_url(destination, self._bot_token)):
            raise UserError("Apprise does not take its address")
        started = time.monotonic()
        if not sender.notify(parcel.text, parcel.subject, body_format=apprise.NotifyFormat.TEXT):
            # Apprise gives no cause, but only a request that was sent can have lasted this long.
            if time.monotonic() - started >= READ_SECONDS:
                raise Unanswered
            raise UserError("the service refused it, or could not be reached")


def outside_workers(context: Context, config_path: Path = Path("conteur.toml")) -> list[Worker]:
    settings = context.config.reminders
    if not settings.services:
        return []
    _check_apprise(config_path)
    # It logs topics, chat ids and whole addresses.
    its_log = logging.getLogger("apprise")
    its_log.disabled, its_log.propagate = True, False
    bot_token = _bot_token(settings, config_path) if "telegram" in settings.services else ""
    return [OutsideWorker(context, service, bot_token) for service in settings.services]


def _url(destination: Destination, bot_token: str) -> str:
    query = f"redirect=no&image=no&cto={CONNECT_SECONDS}&rto={READ_SECONDS}"
    if destination.channel == "discord":
        return f"discord://{destination.key}?{query}&avatar=no"
    if destination.channel == "telegram":
        return f"tgram://{bot_token}/{destination.key}?{query}&detect=no"
    scheme, _, host = destination.server.partition("://")
    # Without a mode, Apprise may take the host for a topic on ntfy.sh.
    return f"{'ntfys' if scheme == 'https' else 'ntfy'}://{host}/{destination.key}?{query}&mode=private"


def _check_apprise(config_path: Path) -> None:
    start, fix = f"{config_path}: [reminders] needs", "Install Conteur with its extra, as conteur[notify]."
    try:
        import apprise
    except ImportError:
        raise UserError(f"{start} Apprise, which is not installed. {fix}") from None
    if not hasattr(apprise.AppriseAsset, "http_redirects"):
        raise UserError(f"{start} a newer Apprise: this one follows redirects to any host. Upgrade it.")


def _bot_token(settings: ReminderSettings, config_path: Path) -> str:
    # No error shows the key's value: people put the token itself there by mistake.
    if settings.telegram_token_file is None:
        key, token = "telegram_token_env", os.environ.get(settings.telegram_token_env or "")
        if token is None:
            raise UserError(f"{config_path}: reminders.{key}: no such variable is set. Export it.")
    else:
        key = "telegram_token_file"
        try:
            token = decode(secret_file(config_path, settings.telegram_token_file.expanduser()).read_bytes())
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or "That is no file's name"
            fix = f"Name a file in {config_path.parent.resolve()} that holds the token, and start again."
            raise UserError(f"{config_path}: reminders.{key}: {cause}. {fix}") from None
    if not _BOT_TOKEN.fullmatch(token.strip()):
        fix = "It has digits, a colon and about 35 letters, and comes from Telegram's BotFather."
        raise UserError(f"{config_path}: reminders.{key}: that holds no bot token. {fix}")
    return token.strip()
