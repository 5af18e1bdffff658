"""Writes a tally as a table for the terminal, as text to paste, or as JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from babel.dates import format_datetime
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from conteur.files import read_table
from conteur.resources import shipped_folder
from conteur.service.tally import Cast, Customs, Left, Tally
from conteur.story.markup import Draft, bold, inert, italic, link, write

LONGEST_BAR = 20
SUPERSEDED = ("changed", "withdrawn")


@dataclass(frozen=True)
class Report:
    tally: Tally
    customs: Customs
    post_url: Callable[[str], str]
    language: str
    zone: tzinfo | None

    @cached_property
    def words(self) -> dict[str, Any]:
        return read_table(shipped_folder("templates") / "tally" / f"{self.language}.toml")

    @property
    def _rejected(self) -> list[Left]:
        return [left for left in self.tally.left_out if left.reason not in SUPERSEDED]

    @property
    def _superseded(self) -> list[Left]:
        """There can be dozens and nobody needs to act on them, so they share one paragraph."""
        return [left for left in self.tally.left_out if left.reason in SUPERSEDED]

    def as_json(self) -> dict[str, Any]:
        def place(entry: Cast | Left) -> dict[str, str]:
            return {"by": entry.voter, "post": entry.post.id, "url": self.post_url(entry.post.id)}

        return {
            "votes": [
                {"for": pile[0].target, "points": _points(pile), "voters": list(map(place, pile))}
                for pile in self.tally.piles
            ],
            "rejected": [place(left) | {"reason": left.reason, "about": left.about} for left in self.tally.left_out],
            "missing": list(self.tally.missing),
        }

    def to_paste(self, markup: str) -> str:
        def linked(entry: Cast | Left) -> str:
            url = self.post_url(entry.post.id)
            return link(inert(entry.voter), url) if url else inert(entry.voter)

        colon = self.words["colon"]
        piles = [
            f"• {bold(inert(pile[0].target))} ({_points(pile)}){colon} "
            + ", ".join(linked(cast) + self._note(cast) for cast in pile)
            for pile in self.tally.piles
        ]
        left_out = [f"• {linked(left)}{colon} {self._why(left)}" for left in self._rejected]
        superseded = ", ".join(f"{linked(left)} → {inert(left.about)}" for left in self._superseded)
        sections = [
            [bold(self.words["title"])],
            piles or [self.words["none"]],
            self._summary(),
            [bold(self.words["left_out"]), *left_out] if left_out else [],
            [f"{self.words['superseded']}{colon} {superseded}."] if superseded else [],
            [italic(self._method())],
        ]
        return write(Draft("\n\n".join("\n".join(lines) for lines in sections if lines)), markup)

    def show(self, console: Console) -> None:
        console.print(Text.assemble((self.words["title"], "bold"), "\n", (self._method(), "dim")))
        console.print(self._table() if self.tally.piles else f"\n{self.words['none']}\n")
        for line in self._summary():
            console.print(line)
        if self._rejected:
            console.print(f"\n{self.words['left_out']}", style="bold")
        for left in self._rejected:
            console.print(Text.assemble("  ", (inert(left.voter), "bold"), f"{self.words['colon']} {self._why(left)}"))
            console.print(f"    {inert(self.post_url(left.post.id))}", style="dim", soft_wrap=True)
        if self._superseded:
            votes = ", ".join(inert(f"{left.voter} → {left.about} ({left.post.id})") for left in self._superseded)
            console.print(f"\n{self.words['superseded']}{self.words['colon']} {votes}.", style="dim")

    def _table(self) -> Table:
        words = self.words
        is_weighted = self.customs.living_points != 1 or self.customs.dead_points > 1
        table = Table(
            words["target"], words["points" if is_weighted else "votes"], words["voters"], box=box.SIMPLE_HEAD
        )
        most = _points(self.tally.piles[0])
        for pile in self.tally.piles:
            bar = "█" * max(1, _points(pile) * min(most, LONGEST_BAR) // most)
            voters = Text("\n").join(
                Text.assemble(
                    inert(cast.voter) + self._note(cast),
                    (
                        f"  {words['post']} {cast.post.id}",
                        f"dim link {self.post_url(cast.post.id)}".removesuffix(" link "),
                    ),
                )
                for cast in pile
            )
            table.add_row(Text(inert(pile[0].target), "bold"), Text.assemble(f"{_points(pile)} ", (bar, "red")), voters)
        return table

    def _note(self, cast: Cast) -> str:
        notes = [str(cast.points)] * (cast.points != 1) + [self.words["edited"]] * cast.post.edit_marked
        return f" ({', '.join(notes)})" if notes else ""

    def _why(self, left: Left) -> str:
        return inert(self.words["reasons"][left.reason].format(about=left.about))

    def _summary(self) -> list[str]:
        piles, lines = self.tally.piles, []
        leaders = [pile[0].target for pile in piles if _points(pile) == _points(piles[0])]
        if len(leaders) > 1:
            lines.append(self.words["tie"].format(names=", ".join(leaders)))
        if self.tally.missing:
            lines.append(self.words["missing"].format(names=", ".join(self.tally.missing)))
        return list(map(inert, lines))

    def _method(self) -> str:
        posts = self.tally.posts
        span = self.words["span"].format(
            posts=len(posts), first=self._when(posts[0].sent_at), last=self._when(posts[-1].sent_at)
        )
        return f"{span} {self.words['first_stands' if self.customs.first_is_final else 'last_stands']}"

    def _when(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return f"{format_datetime(local.replace(tzinfo=None), 'EEE d MMM y, HH:mm', locale=self.language)} {local:%Z}"


def _points(pile: Sequence[Cast]) -> int:
    return sum(cast.points for cast in pile)
