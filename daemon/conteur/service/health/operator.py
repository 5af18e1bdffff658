"""The ways to the operator. None needs the database, so that they work when it does not."""

import hashlib
import logging
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from conteur.errors import UserError
from conteur.files import decode
from conteur.mail.mailbox import Letter, Mailbox, MailError, MailLoginRefused
from conteur.service.collect import sources
from conteur.service.config.credentials import secret_file
from conteur.service.context import Context, describe, log
from conteur.service.health import unrecorded

if TYPE_CHECKING:
    from apprise import Apprise

RETRY = timedelta(minutes=5)


class Lines:
    def __init__(self, context: Context, mailbox: Mailbox | None, config_path: Path) -> None:
        self.context, self._mailbox = context, mailbox
        if context.config.alerts.mail_to and mailbox is None:
            raise UserError(f"{config_path}: alerts.mail_to needs a [mail] section to send with. Add one.")
        self._apprise = _open_apprise(context, config_path)
        self._failed_at: dict[str, datetime] = {}

    @property
    def to_operator(self) -> list[str]:
        return ["log", *(["mail"] if self.context.config.alerts.mail_to else []), *(["apprise"] * bool(self._apprise))]

    def tell_operator(self, line: str, subject: str, texts: list[str], is_bad: bool, may_mail: bool) -> bool:
        """Whether it went."""
        if line == "log":
            for text in texts:
                log.log(logging.ERROR if is_bad else logging.INFO, "%s: %s", "alert" if is_bad else "alert over", text)
            return True
        body = "\n\n".join(f"{text}." for text in texts) + ("\n\nSee `conteur status` and the log." if is_bad else "")
        if line == "mail":
            return may_mail and self.mail(str(self.context.config.alerts.mail_to), subject, body)
        if self._apprise is None or self._is_resting(line):
            return False
        went = self._apprise.notify(body, subject, "failure" if is_bad else "success", body_format="text")
        return self._note(line, None if went else "the service refused it, or could not be reached")

    def mail(self, address: str, subject: str, text: str) -> bool:
        context = self.context
        if self._mailbox is None or sources.has_unrecorded_refusal(context, sources.MAIL) or self._is_resting(address):
            return False
        # The same alert keeps its id, so that mail programs can tell a repeat.
        digest = hashlib.sha256(f"{address}\n{text}".encode()).hexdigest()[:32]
        letter = Letter(address, subject, text, f"<alert.{digest}@{self._mailbox.account.address.partition('@')[2]}>")
        try:
            self._mailbox.send(letter)
        except MailError as error:
            if isinstance(error, MailLoginRefused):
                unrecorded.keep(context, sources.MAIL, sources.MAIL, error)
            return self._note(address, describe(error))
        return self._note(address, None)

    def _is_resting(self, line: str) -> bool:
        return line in self._failed_at and abs(self.context.clock.now() - self._failed_at[line]) < RETRY

    def _note(self, line: str, failure: str | None) -> bool:
        if failure is None:
            self._failed_at.pop(line, None)
            return True
        if line not in self._failed_at:
            log.warning("an alert did not go by %s: %s", "Apprise" if line == "apprise" else "mail", failure)
        self._failed_at[line] = self.context.clock.now()
        return False


def _open_apprise(context: Context, config_path: Path) -> "Apprise | None":
    # No error shows the URL, which usually holds a token.
    settings = context.config.alerts
    key, url = f"{config_path}: alerts.apprise_url", settings.apprise_url
    if settings.apprise_url_file:
        key += "_file"
        try:
            url = decode(secret_file(config_path, settings.apprise_url_file).read_bytes())
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "That is no file's name"
            raise UserError(f"{key}: {cause}. Name a file beside the config that holds the URL.") from None
    if url is None:
        return None
    try:
        import apprise
    except ImportError:
        raise UserError(f"{key} needs Apprise. Install Conteur with its extra, as conteur[notify].") from None
    its_log = logging.getLogger("apprise")
    its_log.disabled, its_log.propagate = True, False
    sender = apprise.Apprise(asset=apprise.AppriseAsset(async_mode=False))
    if not url.strip() or not sender.add(url.strip()):
        raise UserError(f'{key}: Apprise does not know that address. Write one such as "ntfys://ntfy.sh/my-topic".')
    return sender
