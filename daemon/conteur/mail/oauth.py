"""Turns a refresh token into access tokens (RFC 6749, section 6), and keeps the newest refresh token."""

import hashlib
import json
import logging
import os
import re
import tempfile
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import requests

from conteur.clock import Clock
from conteur.mail import network
from conteur.mail.model import MailAccount, MailError, MailLoginRefused, OAuth

MARGIN = timedelta(minutes=2)
USUAL_LIFE = 3600
# Only a person can mend these. They are also the only words of an answer that are ever shown.
REFUSALS = (
    "access_denied",
    "authorization_declined",
    "consent_required",
    "expired_token",
    "interaction_required",
    "invalid_client",
    "invalid_grant",
    "invalid_request",
    "invalid_scope",
    "unauthorized_client",
    "unsupported_grant_type",
)

log = logging.getLogger("conteur")


def ask(oauth: OAuth, url: str, form: dict[str, str], ca_file: Path | None) -> dict[str, Any]:
    """The server's answer, which may be an `error`."""
    form = {"client_id": oauth.client_id, **form}
    if oauth.client_secret:
        form["client_secret"] = oauth.client_secret
    try:
        with requests.Session() as session:
            # No proxy, as for IMAP and SMTP, and no redirect: either would be handed the token.
            session.trust_env, session.verify = False, str(ca_file) if ca_file else True
            response = session.post(url, form, timeout=network.TIMEOUT_SECONDS, allow_redirects=False)
    except OSError as error:
        raise MailError(f"The token server {oauth} failed: {network.cause(_root_of(error))}.") from None
    with suppress(ValueError):
        if response.status_code in (200, 400, 401) and isinstance(answer := response.json(), dict):
            return answer
    raise MailError(f"The token server {oauth} gave no usable answer (HTTP {response.status_code}).")


def _root_of(error: Exception) -> Exception:
    """requests wraps the socket's error several times."""
    inner = error.__cause__ or error.__context__
    return _root_of(inner) if isinstance(inner, Exception) else error


def printable(answer: dict[str, Any], key: str) -> str | None:
    """A value that can go in a command or on a terminal as it is."""
    value = answer.get(key)
    return value if isinstance(value, str) and re.fullmatch(r"[!-~]+", value) else None


def seconds(answer: dict[str, Any], key: str, default: int) -> int:
    written = str(answer.get(key))
    return int(written) if re.fullmatch(r"[0-9]{1,8}", written) else default


class AccessTokens:
    def __init__(self, account: MailAccount, oauth: OAuth, clock: Clock) -> None:
        self._account, self._oauth, self._clock = account, oauth, clock
        # What is kept follows from one token of the operator's, and yields to the next that he gives.
        self._origin = hashlib.sha256(account.password.encode()).hexdigest()
        self._access: tuple[str, datetime] | None = None
        self._unsaved: str | None = None
        self.trouble: str | None = None
        """Why the newest refresh token is only in memory."""

    def cached(self) -> str | None:
        self._save()
        return self._access[0] if self._access and self._clock.now() < self._access[1] else None

    def renew(self) -> str:
        oauth, asked_at, self._access = self._oauth, self._clock.now(), None
        # The file is read each time, since `conteur check` may have been given a newer token.
        current = self._unsaved or self._kept() or self._account.password
        form = {"grant_type": "refresh_token", "refresh_token": current}
        answer = ask(oauth, oauth.token_url, form, self._account.ca_file)
        if (error := answer.get("error")) in REFUSALS:
            fix = (
                "It has expired or was revoked: get another" if error == "invalid_grant" else "Check oauth under [mail]"
            )
            raise MailLoginRefused(f"The token server {oauth} refused the refresh token ({error}). {fix}.")
        if (newer := printable(answer, "refresh_token")) and newer != current:
            self._unsaved = newer
            self._save()
        if (token := printable(answer, "access_token")) is None:
            raise MailError(f"The token server {oauth} gives no access token at the moment.")
        self._access = token, asked_at + timedelta(seconds=seconds(answer, "expires_in", USUAL_LIFE)) - MARGIN
        return token

    def _kept(self) -> str | None:
        try:
            kept = json.loads(self._oauth.state_file.read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        except OSError as error:
            # Some servers revoke every token when they are shown an old one.
            raise MailError(f"{self._oauth.state_file} can't be read: {error.strerror}.") from None
        is_ours = isinstance(kept, dict) and kept.get("origin") == self._origin
        return printable(kept, "refresh_token") if is_ours else None

    def _save(self) -> None:
        if self._unsaved is None:
            return
        file = self._oauth.state_file
        try:
            write_privately(file, json.dumps({"origin": self._origin, "refresh_token": self._unsaved}), give_away=True)
        except OSError as error:
            trouble = f"The new refresh token can't be kept in {file}: {error.strerror}."
            if trouble != self.trouble:
                log.warning("mail: %s A restart would lose it.", trouble)
            self.trouble = trouble
        else:
            self._unsaved = self.trouble = None


def write_privately(file: Path, text: str, give_away: bool = False) -> None:
    """Whole or not at all. With `give_away`, what root writes belongs to the folder's owner: the service."""
    descriptor, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
            if give_away and os.name == "posix" and os.geteuid() == 0:
                folder = file.parent.stat()
                os.fchown(descriptor, folder.st_uid, folder.st_gid)
            stream.write(text)
            stream.flush()
            os.fsync(descriptor)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
