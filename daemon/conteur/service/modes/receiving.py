"""A player's message that the game master copies from her own inbox."""

import html
import re
from datetime import UTC, datetime

from conteur.errors import UserError
from conteur.game.options import parse_hour
from conteur.game.timers import DAY
from conteur.phrases import Phrase
from conteur.service.table import Table
from conteur.service.turns.hours import next_occurrence

_QUOTES = {r"\[quote(=[^\[\]]*)?\]": "<blockquote>", r"\[/quote\]": "</blockquote>"}
_STRUCK = {r"\[s\]": "<s>", r"\[/s\]": "</s>"}
_STYLES = {r"\[/?(b|i|u|color|size|font|url)(=[^\[\]]*)?\]": ""}


def as_html(text: str) -> str:
    """As the board would show it, so that a quotation of the bot's own words is no order."""
    written = html.escape(text.strip(), quote=False)
    for tag, shown in (_QUOTES | _STRUCK | _STYLES).items():
        written = re.sub(tag, shown, written, flags=re.IGNORECASE)
    # As Markdown and mail programs quote.
    lines = (f"<blockquote>{line}</blockquote>" if line.startswith("&gt;") else line for line in written.splitlines())
    return "<br>".join(lines)


def time_sent(table: Table, written: str) -> datetime:
    """An hour is the last time that it was that hour."""
    zone, written = table.state.options.zone, written.strip()
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d", written):
            moment = datetime.fromisoformat(written).replace(tzinfo=zone).astimezone(UTC)
        else:
            moment = next_occurrence(parse_hour(written), table.now.astimezone(zone) - DAY, zone)
    except (ValueError, OverflowError):
        raise UserError(
            Phrase('Write when it was sent as "21:40" or "2027-01-31 21:40", in the time of {zone}.', zone=zone)
        ) from None
    if not table.game.created_at - 30 * DAY < moment <= table.now:
        raise UserError(Phrase("It can't have been sent then. Check the date."))
    return moment


def missed_deadline(table: Table) -> datetime | None:
    """That of a turn that takes orders and has not closed yet, although its time is up."""
    timers = (timer for timer in table.state.timers.values() if timer.running and timer.secret)
    return min((timer.due for timer in timers if timer.due < table.now), default=None)
