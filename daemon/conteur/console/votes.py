"""How a day's votes moved, from the counts that the table was shown."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import Text, cast, select

from conteur.game.match import Match
from conteur.service.actions.finding import local
from conteur.service.context import offline_board
from conteur.service.narrate.wording import Wording
from conteur.service.table import Table
from conteur.store.tables import JournalEntry

WIDTH, HEIGHT = 1000, 100
"""Of each strip's drawing, which the page stretches."""
Piles = list[dict[str, Any]]
"""As the journal keeps those of a `Count`."""


@dataclass(frozen=True)
class Strip:
    """One player's points over the day. All strips share both scales."""

    name: str
    points: int
    peak: int
    line: str
    voters: list[tuple[str, str | None]]
    """With the link to each vote, unless the game master entered it."""


@dataclass(frozen=True)
class Move:
    at: datetime
    voter: str
    target: str | None


@dataclass(frozen=True)
class VoteDay:
    strips: list[Strip]
    moves: list[Move]
    ticks: list[datetime]
    top: int


def days_of(match: Match) -> list[int]:
    return list(range(1, match.ballot.turn.number + 1)) if match.ballots else []


def vote_day(table: Table, match: Match, day: int) -> VoteDay | None:
    counts = _counts(table, day)
    if match.is_day and match.round == day and match.ballot.closed_at is None:
        counts.append((table.now, to_jsonable_python(match.ballot.piles(match.weights()))))
    if not any(piles for _, piles in counts):
        return None
    words, board = Wording(table), offline_board(table.context, table.game.board)
    opened = (ballot.opened_at for ballot in match.ballots if ballot.turn.number == day and ballot.opened_at)
    start, end = min([counts[0][0], *opened]), counts[-1][0]
    places = [WIDTH * 0.97 * ((at - start) / (end - start) if end > start else 0) for at, _ in counts]
    points = [{pile["target"]: sum(vote["weight"] for vote in pile["votes"]) for pile in piles} for _, piles in counts]
    top, strips = max(1, *(max(each.values(), default=0) for each in points)), []
    for seat in dict.fromkeys(seat for each in points for seat in each):
        series = [each.get(seat, 0) for each in points]
        votes = (vote for pile in counts[-1][1] if pile["target"] == seat for vote in pile["votes"])
        voters = [(words.name(vote["by"]), board.post_url(vote["post"]) if vote["post"] else None) for vote in votes]
        strips.append(Strip(words.name(seat), series[-1], max(series), _line(places, series, top), voters))
    strips.sort(key=lambda strip: (-strip.points, -strip.peak))
    ticks = [local(table, start + (end - start) * share) for share in (0, 0.5, 1)]
    return VoteDay(strips, _moves(table, words, counts), ticks, top)


def _counts(table: Table, day: int) -> list[tuple[datetime, Piles]]:
    written = cast(JournalEntry.events, Text)
    turn = {"kind": "day", "number": day}
    entries = select(JournalEntry.at, JournalEntry.events).filter_by(game_id=table.game.id)
    # Only a sieve, which spares decoding the other days.
    entries = entries.where(written.contains(json.dumps(turn), autoescape=True)).order_by(JournalEntry.sequence)
    return [
        (at, event["piles"])
        for at, events in table.session.execute(entries)
        for event in events
        if event["type"] == "Count" and event["turn"] == turn
    ]


def _line(places: list[float], series: list[int], top: int) -> str:
    """An SVG path that climbs and falls in steps."""
    steps = (
        f"H{place:.0f}V{HEIGHT - HEIGHT * points / top:.0f}"
        for place, before, points in zip(places, [0, *series], series, strict=False)
        if points != before
    )
    return f"M0 {HEIGHT}{''.join(steps)}H{WIDTH}"


def _moves(table: Table, words: Wording, counts: list[tuple[datetime, Piles]]) -> list[Move]:
    moves, before = [], dict[str, str]()
    for at, piles in counts:
        now = {vote["by"]: pile["target"] for pile in piles for vote in pile["votes"]}
        for voter in before | now:
            if before.get(voter) != (target := now.get(voter)):
                moves.append(Move(local(table, at), words.name(voter), words.name(target) if target else None))
        before = now
    return moves
