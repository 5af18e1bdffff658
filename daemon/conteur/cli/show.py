"""Shows the demo's game in a terminal: the topic in full, and the private traffic in short."""

import re
import time
from zoneinfo import ZoneInfo

from babel.dates import format_date
from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from conteur.phrases import Phrase, translate
from conteur.practice.performance import Result, Said
from conteur.practice.script import ZONES

WIDTH = 100
DAYS = {"en": "EEEE d MMMM", "es": "EEEE d 'de' MMMM", "fr": "EEEE d MMMM"}
TAG = re.compile(r"\[(/?)(b|i|url|quote|color)(?:=[^\]]*)?\]")
STYLES = {"b": "bold", "i": "italic", "url": "", "quote": "italic", "color": "bold red"}
POST_PAUSE, LINE_PAUSE = 1.0, 0.05


class Show:
    def __init__(self, game: str, language: str, with_mail: bool, again: str) -> None:
        """`again` is the command that gives the same game."""
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, WIDTH)
        self.language, self.zone, self.again = language, ZoneInfo(ZONES[language]), again
        self.day, self.next_at = "", time.monotonic()
        self.count: Said | None = None
        servers = Phrase("a practice board and mailbox") if with_mail else Phrase("a practice board")
        self._tell(
            Phrase("The real bot is running {game}, with {servers} on this computer.", game=game, servers=servers)
        )
        self._tell(Phrase("Framed: its posts.  »: a player's post.  Dim: what is private, which only you can see."))

    def _tell(self, phrase: Phrase) -> None:
        self.console.print(translate(phrase, self.language), soft_wrap=True)

    def add(self, happening: Said | Result) -> None:
        if isinstance(happening, Result):
            self.console.print()
            self._tell(Phrase("With --json, each message is shown in full."))
            self._tell(Phrase("To see this game again: {command}", command=self.again))
            return
        # The running count is one post that is edited after each vote. It is shown once, as it ends.
        if happening.label == "Count":
            self.count = happening
            return
        if self.count and happening.label in ("VoteClosed", "VerdictGiven"):
            count, self.count = self.count, None
            self._show(count)
        self._show(happening)

    def _show(self, happening: Said) -> None:
        at = happening.at.astimezone(self.zone)
        if self.day != (day := format_date(at, DAYS[self.language], locale=self.language)):
            self.day = day
            self.console.rule(self.day, style="dim")
        text = _styled(happening.text)
        is_chapter = happening.to == "topic" and happening.label is not None
        if is_chapter:
            title = f"{happening.by}, {at:%H:%M}" + (f" · {happening.heading}" if happening.heading else "")
            self.console.print(Panel(text, title=title, title_align="left", padding=(1, 2)))
        elif happening.to == "topic":
            self.console.print(Text.assemble((f"{at:%H:%M} ", "dim"), (f"» {happening.by}: ", "bold"), text))
        else:
            route = f"{happening.by} → {happening.to}"
            if happening.channel == "mail":
                route = translate(Phrase("{route} (mail)", route=route), self.language)
            line = f"{at:%H:%M}   {route}: {' '.join(text.plain.split())}"
            self.console.print(Text(line, style="dim"), no_wrap=True, overflow="ellipsis")
        if self.console.is_terminal:
            # The time that the daemon took counts towards the pause, so a slow computer waits no longer.
            self.next_at += POST_PAUSE if is_chapter else LINE_PAUSE
            time.sleep(max(0, self.next_at - time.monotonic()))


def _styled(bbcode: str) -> Text:
    text, position = Text(), 0
    open_styles: list[str] = []
    for tag in TAG.finditer(bbcode):
        text.append(bbcode[position : tag.start()].replace("\u200b", ""), " ".join(open_styles))
        open_styles = open_styles[:-1] if tag[1] else [*open_styles, STYLES[tag[2]]]
        position = tag.end()
    return text.append(bbcode[position:].replace("\u200b", ""))
