"""What a profile field means. Nothing of it is kept but an id that matches a strict pattern."""

import re
from dataclasses import dataclass, field

from conteur.mail.compose import wire_address
from conteur.service.config import Config
from conteur.service.contacts.words import says

LONGEST_FIELD = 400
MESSAGE, MAIL = "message", "mail"

_FLAGS = re.ASCII | re.IGNORECASE
_TWINOID = re.compile(
    r"(?:https?://)?(?:[\w-]+\.)?(?:twinoid\.(?:com|es)|twd\.io|eternal-?twin\.(?:org|net))(?:/\S*)?", _FLAGS
)
_ADDRESS = re.compile(r"(?i:mailto:)?([^\s@/:]+@(?:[\w-]+\.)+[^\W\d_][\w-]+)")
_DISCORD = re.compile(
    r"https://(?:canary\.|ptb\.)?discord(?:app)?\.com/api/(?:v\d\d?/)?webhooks/(\d{15,22}/[\w-]{50,100})/?", _FLAGS
)
# A group's id is negative. The operator's bot may sit in groups, and must not be made to write there.
_TELEGRAM = re.compile(r"telegram(?: ?: ?| )([1-9]\d{4,15})", _FLAGS)
_NTFY = re.compile(
    r"(?:ntfy(?: ?: ?| )|(?:(?:https?|ntfys?)://)?(?P<host>[a-z0-9.:-]+)/)(?P<topic>[\w-]{1,64})/?", _FLAGS
)


@dataclass(frozen=True)
class Destination:
    channel: str
    """message, mail, discord, telegram or ntfy."""
    key: str = field(default="", repr=False)
    """An address, a webhook's id and token, a chat's id or a topic."""
    server: str = ""
    """For ntfy: one of the operator's own."""


def is_blank(written: str, config: Config) -> bool:
    return not any(map(str.isalnum, written)) or says("nowhere", written, config.vocabulary)


def destination_of(written: str, config: Config) -> Destination | None:
    """None for all that is not understood, or that the operator does not allow."""
    allowed = config.reminders
    if _TWINOID.fullmatch(written) or says("by_message", written, config.vocabulary):
        return Destination(MESSAGE)
    if (found := _ADDRESS.fullmatch(written)) and (address := wire_address(found[1].lower())):
        # "%" and "!" ask some servers to relay the mail to another address.
        is_plain = not re.search("[%!]", address) and not (config.mail and address == config.mail.address)
        return Destination(MAIL, address) if is_plain else None
    for service, pattern in (("discord", _DISCORD), ("telegram", _TELEGRAM)):
        if service in allowed.services and (found := pattern.fullmatch(written)):
            return Destination(service, found[1])
    if found := _NTFY.fullmatch(written):
        for server in allowed.ntfy_hosts:
            if found["host"] is None or found["host"].lower() == server.partition("://")[2]:
                return Destination("ntfy", found["topic"], server)
    return None
