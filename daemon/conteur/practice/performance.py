"""One game through the real daemon, with scripted players. It yields what is said as it is said."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import select

from conteur.errors import UserError
from conteur.game.ruleset import State
from conteur.practice import mailbox
from conteur.practice.board import PracticeBoard
from conteur.practice.rehearsal import PostOffice, Rehearsal
from conteur.practice.titanic_players import TitanicPlayers
from conteur.practice.troupe import Cue, Line, Troupe
from conteur.rules import find_rules
from conteur.service.creation import NewGame, create_game
from conteur.service.table import open_table
from conteur.store.tables import Game, Outgoing

LONGEST_GAME = timedelta(days=60)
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


@dataclass(frozen=True)
class Result:
    winner: str
    players: dict[str, str]


class Performance:
    rules = "titanic"
    troupe: type[Troupe] = TitanicPlayers
    poll = "1m"
    game: Game

    def __init__(self, board: PracticeBoard, post_office: PostOffice | None, seed: int) -> None:
        self.board, self.post_office, self.seed, self.script = board, post_office, seed, self.troupe.script
        self.bot = board.add_member(self.script["bot"], PASSWORD)
        self.master = board.add_member(self.script["master"])
        self.topic = board.new_topic(self.master, self.script["title"], self.script["first_post"])
        self.parts = {part["name"]: part for part in self.script["players"]}
        self.members = {name: board.add_member(name) for name in self.parts}
        self.names: dict[str, str] = {}
        self.players = self.troupe(self.names, seed)
        self.cues: list[Cue] = []
        self.shown: set[int] = set()
        self.mailers: set[str] = set()

    def furnish_board(self) -> dict[str, Any]:
        """Returns the keys that the board's config needs for it."""
        return {}

    def play(self, rehearsal: Rehearsal) -> Iterator[Said | Result]:
        self.rehearsal, self.clock = rehearsal, rehearsal.clock
        rules, turns, limit = find_rules(self.rules), set(), self.clock.now() + LONGEST_GAME
        yield from self._gather()
        while not rules.overview(state := self._state()).over or rehearsal.has_more_to_say():
            now = self.clock.now()
            if now > limit:
                raise UserError("The demo's game did not end. This is a bug in Conteur; please report the seed.")
            timer = state.next_timer()
            if timer and timer.running and timer.name not in turns:
                turns.add(timer.name)
                self.cues += self.players.cues(state, timer, now)
            self.cues.sort(key=lambda cue: cue[0])
            if self.cues and self.cues[0][0] <= now:
                if line := self.cues.pop(0)[1](state):
                    yield self._write(line)
                    self.cues.append((now + rehearsal.context.config.timing.poll, lambda _: None))
                continue
            rehearsal.advance(self.cues[0][0] if self.cues else now + timedelta(days=1))
            yield from self._newly_sent()
        yield from self._take_leave()
        roles = {self.names[seat]: role for seat, role in rules.roles(state).items()}
        yield Result(str(rules.overview(state).winner), roles)

    def _gather(self) -> Iterator[Said]:
        """Creates the game, and seats the players."""
        plan = self._plan(self.topic.url, list(self.parts), {"closes_at": "22:00"})
        self.game = create_game(self.rehearsal.context, plan)
        with open_table(self.rehearsal.context, self.game.id) as table:
            self.names |= {holder.seat: holder.name for holder in table.game.seats}
        yield from ()

    def _take_leave(self) -> Iterator[Said]:
        yield from ()

    def _plan(self, topic_url: str, players: list[str], options: dict[str, str]) -> NewGame:
        secret, name = hashlib.sha256(f"demo {self.seed}".encode()).hexdigest(), self.script["name"]
        roles = self.script.get("roles")
        return NewGame(topic_url, players, self.rules, name, self.master.name, roles, options, secret, str(self.seed))

    def _state(self) -> State:
        with open_table(self.rehearsal.context, self.game.id) as table:
            return table.state

    def _newly_sent(self) -> Iterator[Said]:
        with self.rehearsal.context.database.transaction() as session:
            sent = select(Outgoing).where(Outgoing.status == "sent", Outgoing.id.not_in(self.shown))
            rows = session.scalars(sent.order_by(Outgoing.sent_at, Outgoing.id)).all()
        for row in rows:
            self.shown.add(row.id)
            text = row.text.replace(self.board.url.rstrip("/") + "/", SHOWN_URL)
            yield Said(row.sent_at or self.clock.now(), self.bot.name, self._reader_of(row), row.kind, row.label, text)
            if row.seat and row.label in ("Greeting", "MailInvitation"):
                soon = self.clock.now() + timedelta(minutes=self.players.random.choice((10, 25, 70)))
                self.cues.append((soon, partial(self._introduce, row.seat, by_mail=row.kind == "mail")))

    def _reader_of(self, row: Outgoing) -> str:
        if row.kind == "room":
            return str(self.script["forums"][row.recipient])
        return self.names[row.seat] if row.seat else self.master.name if row.recipient else "topic"

    def _introduce(self, seat: str, _: State, by_mail: bool) -> Line:
        name, lines = self.names[seat], self.script["lines"]
        part = self.parts[name]
        if by_mail:
            self.mailers.add(seat)
            codes = re.findall(r"\b\d{6}\b", " ".join(m.text for m in self.board.messages_to(self.members[name])))
            return Line(seat, False, lines["mail_works"][0].format(codes[-1]))
        address = [lines["address"][0].format(part["address"])] if self.post_office and "address" in part else []
        return Line(seat, False, "\n".join([part["hello"], *address]))

    def _write(self, line: Line) -> Said:
        member, now = self.members[self.names[line.seat]], self.clock.now()
        if line.public:
            self.board.post(member, self.topic, line.text)
            return Said(now, member.name, "topic", "post", None, line.text)
        if line.room:
            forum = next(each for each in self.board.forums.values() if each.name == self.script["forums"][line.room])
            self.board.post(member, self.board.topics_in(forum)[-1], line.text)
            return Said(now, member.name, forum.name, "room", None, line.text)
        if self.post_office and line.seat in self.mailers:
            address = self.parts[member.name]["address"]
            last = next(mail for mail in reversed(self.post_office.sent) if mail["To"] == address)
            self.post_office.deliver(mailbox.reply_to(last, address, line.text))
            return Said(now, member.name, self.bot.name, "mail", None, line.text)
        self.board.send_message(member, self.bot, f"Re: {self.board.messages_to(member)[-1].subject}", line.text)
        return Said(now, member.name, self.bot.name, "message", None, line.text)
