"""Reply tokens: the secret that a player sends back just by pressing Reply.

A token travels in the subject and in the Message-ID, since players edit the one and some providers replace the other.
"""

import hashlib
import hmac
import re
from base64 import b32encode

from conteur.mail.compose import wire_address

_PREFIX = "ct-"
_LENGTH = 20  # Base32 characters: 100 bits.
_TOKEN = re.compile(rf"(?<![a-z0-9]){_PREFIX}[a-z2-7]{{{_LENGTH}}}(?![a-z0-9])", re.ASCII | re.IGNORECASE)
_TOKEN_IN_SUBJECT = re.compile(rf"\[?{_TOKEN.pattern}]?", _TOKEN.flags)


def new_token(secret: bytes, label: str) -> str:
    """The same secret and label always give the same token; change the label to replace it."""
    digest = hmac.digest(secret, f"reply token:{label}".encode(), "sha256")
    return _PREFIX + b32encode(digest).decode("ascii")[:_LENGTH].lower()


def subject_with(subject: str, token: str) -> str:
    """Ends the subject with this token, in place of any that it held."""
    return " ".join([*_TOKEN_IN_SUBJECT.sub(" ", subject).split(), f"[{token}]"])


def message_id(token: str, unique: str, address: str) -> str:
    """The same arguments give the same id, so that mail clients can tell a letter that was sent twice."""
    # Keyed, so that the id does not show what `unique` says.
    digest = hmac.new(token.encode(), unique.encode("utf-8", "surrogatepass"), hashlib.sha256).hexdigest()
    domain = (wire_address(address) or "conteur.invalid").rpartition("@")[2]
    return f"<{token}.{digest[:24]}@{domain}>"


def find_tokens(*headers: str) -> list[str]:
    """Each token once, in the order met."""
    return list(dict.fromkeys(token.lower() for header in headers for token in _TOKEN.findall(header)))
