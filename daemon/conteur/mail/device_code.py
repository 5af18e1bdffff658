"""Gets a first refresh token from Microsoft, for a machine that has no browser (RFC 8628)."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from conteur.clock import Clock
from conteur.mail.model import MailError, MailLoginRefused, OAuth
from conteur.mail.oauth import REFUSALS, ask, printable, seconds

SCOPE = "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access"
GRANT = "urn:ietf:params:oauth:grant-type:device_code"


def first_token(oauth: OAuth, ca_file: Path | None, clock: Clock, show: Callable[[str, str], None]) -> str:
    """`show` gets the page to open and the code to type there."""
    offer = ask(oauth, oauth.token_url.rpartition("/")[0] + "/devicecode", {"scope": SCOPE}, ca_file)
    _heed(oauth, offer.get("error"))
    page, code, device = (printable(offer, key) for key in ("verification_uri", "user_code", "device_code"))
    if not (page and code and device):
        raise MailError(f"The token server {oauth} offers no code.")
    show(page, code)
    pause, end = max(seconds(offer, "interval", 5), 1), clock.now() + timedelta(0, seconds(offer, "expires_in", 900))
    while clock.now() < end:
        clock.sleep(pause)
        try:
            answer = ask(oauth, oauth.token_url, {"grant_type": GRANT, "device_code": device}, ca_file)
        except MailError:
            # He may be half-way through signing in.
            answer = {"error": "slow_down"}
        _heed(oauth, answer.get("error"))
        if token := printable(answer, "refresh_token"):
            return token
        if "error" not in answer:
            raise MailError(f"The token server {oauth} gave no refresh token. Allow the application offline_access.")
        pause += 5 if answer["error"] == "slow_down" else 0
    raise MailError("The code expired before the sign-in was finished. Try again.")


def _heed(oauth: OAuth, error: object) -> None:
    if error in REFUSALS:
        raise MailLoginRefused(f"The token server {oauth} refused the sign-in ({error}).")
