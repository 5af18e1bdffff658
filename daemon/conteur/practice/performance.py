"""One game through the real daemon, with scripted players. It yields what is said as it is said."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select

from conteur.game.ruleset import State
from conteur.practice.board import PracticeBoard
from conteur.practice.board.records import Member
from conteur.practice.rehearsal import PostOffice, Rehearsal
from conteur.practice.script import Script
from conteur.rules import find_rules
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.table import open_table
from conteur.store.tables import Game, Outgoing

PASSWORD = "practice"
SHOWN_URL = "http://practice.invalid/"
"""Stands for the board's address, whose port differs from run to run."""


@dataclass(frozen=True)
class Said:
    at: datetime
    by: str
    to: str
    channel: str
    """post, edit, room, message or mail."""
    label: str | None
    """The event, for what the daemon says."""
    text: str
    heading: str | None = None
    """The title of a topic other than the game's."""


@dataclass(frozen=True)
class Result:
    winner: str | None
    players: dict[str, str]


class Performance(ABC):
    rules: str
    poll = "1m"
    game: Game

    def __init__(self, board: PracticeBoard, post_office: PostOffice | None, seed: int, script: Script) -> None:
        self.board, self.post_office, self.seed, self.script = board, post_office, seed, script
        self.bot = board.add_member(self.script["bot"], PASSWORD)
        self.master = board.add_member(self.script["master"])
        self.topic = board.new_topic(self.master, self.script["title"], self.script["first_post"])
        self.parts = {part["name"]: part for part in self.script["players"]}
        self.members = {name: board.add_member(name) for name in self.parts}
        self.names: dict[str, str] = {}
        self.shown: set[int] = set()

    def furnish_board(self) -> dict[str, Any]:
        """Returns the keys that the board's config needs for it."""
        return {}

    def play(self, rehearsal: Rehearsal) -> Iterator[Said | Result]:
        self.rehearsal, self.clock = rehearsal, rehearsal.clock
        yield from self._act()
        rules, state = find_rules(self.rules), self.state()
        yield Result(
            rules.overview(state).winner, {self.names[seat]: role for seat, role in rules.roles(state).items()}
        )

    @abstractmethod
    def _act(self) -> Iterator[Said]: ...

    def _create(self) -> None:
        self.game = create_game(self.rehearsal.context, self._plan(self.topic.url, list(self.parts)))
        self._learn_seats()

    def _learn_seats(self) -> None:
        with open_table(self.rehearsal.context, self.game.id) as table:
            self.names |= {holder.seat: holder.name for holder in table.game.seats}

    def _plan(self, topic_url: str, players: list[str]) -> NewGame:
        secret, name = hashlib.sha256(f"demo {self.seed}".encode()).hexdigest(), self.script["name"]
        roles, options = self.script.get("roles"), self.script["options"]
        return NewGame(topic_url, players, self.rules, name, self.master.name, roles, options, secret, str(self.seed))

    def state(self) -> State:
        with open_table(self.rehearsal.context, self.game.id) as table:
            return table.state

    def _let_pass(self, length: timedelta) -> Iterator[Said]:
        end = self.clock.now() + length
        self.rehearsal.run_until(self.clock.now() + self.rehearsal.context.config.timing.poll)
        self.rehearsal.run_until(end)
        yield from self._newly_sent()

    def _newly_sent(self) -> Iterator[Said]:
        with self.rehearsal.context.database.transaction() as session:
            sent = select(Outgoing).where(Outgoing.status == "sent", Outgoing.id.not_in(self.shown))
            rows = session.scalars(sent.order_by(Outgoing.sent_at, Outgoing.id)).all()
        for row in rows:
            self.shown.add(row.id)
            text = self._shown(row.text)
            heading = next((topic.title for topic in self.board.topics.values() if topic.url == row.recipient), None)
            at = row.sent_at or self.clock.now()
            yield Said(at, self.bot.name, self._reader_of(row), row.kind, row.label, text, heading)

    def _shown(self, text: str) -> str:
        return text.replace(self.board.url.rstrip("/") + "/", SHOWN_URL)

    def _reader_of(self, row: Outgoing) -> str:
        if row.kind == "room":
            return str(self.script["forums"][row.recipient])
        return "topic" if row.kind in ("post", "edit") else self.names.get(row.seat or "", self.master.name)

    def send(self, member: Member, text: str) -> Said:
        """As a reply to the bot's last message."""
        received = self.board.messages_to(member)
        self.board.send_message(member, self.bot, f"Re: {received[-1].subject}" if received else self.game.name, text)
        return Said(self.clock.now(), member.name, self.bot.name, "message", None, text)
