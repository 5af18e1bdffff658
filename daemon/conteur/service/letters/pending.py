"""The one request of hers that waits for her next message."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from conteur.phrases import Phrase
from conteur.service.actions.request import Outcome
from conteur.service.letters.letter import Letter
from conteur.store.letters import Pending

LASTS = timedelta(hours=1)


@dataclass(frozen=True)
class Done:
    """One line, carried out."""

    told: Sequence[object]
    asked: Outcome | None = None
    """The warning to which she has to have agreed, if it is to be kept."""


def last_of(letter: Letter) -> Pending | None:
    return letter.session.get(Pending, letter.member.id)


def hold(letter: Letter, wants: Literal["yes", "game", "side"] | None, text: str, token: str | None = None) -> None:
    row = last_of(letter) or Pending(member_id=letter.member.id)
    row.wants, row.item, row.text, row.token = wants, letter.item, text, token
    row.game_id, row.asked_at = letter.game.id if letter.game else None, letter.context.clock.now()
    letter.session.add(row)


def is_fresh(letter: Letter, waiting: Pending) -> bool:
    """A yes that was read along with the request can't have been given to its warning."""
    return waiting.asked_at < letter.item.seen_at <= waiting.asked_at + LASTS


def ask_first(letter: Letter, text: str, warning: list[object], token: str) -> None:
    hold(letter, "yes", text, token)
    letter.reply(
        Phrase("Nothing is done yet. This is what would happen:"),
        *warning,
        "",
        Phrase('Reply "yes" within the hour to go ahead, or "no" to leave it.'),
    )
