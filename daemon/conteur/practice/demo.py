"""Plays a whole game through the real daemon, and yields what is said as it is said."""

import hashlib
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import select

from conteur.clock import FastClock
from conteur.errors import UserError
from conteur.practice import mailbox
from conteur.practice.board import PracticeBoard
from conteur.practice.rehearsal import PostOffice, Rehearsal
from conteur.practice.titanic_players import SCRIPT, Cue, Line, TitanicPlayers
from conteur.rules.titanic.state import Ship
from conteur.service.config import Config
from conteur.service.creation import NewGame, create_game
from conteur.service.outbox import UNSENT
from conteur.service.table import open_table
from conteur.store.tables import Outgoing

START = datetime(2026, 4, 10, 15, tzinfo=UTC)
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
    """post, edit, message or mail."""
    label: str | None
    """The event, for what the daemon says."""
    text: str


@dataclass(frozen=True)
class Result:
    winner: str
    players: dict[str, str]


def play_demo(seed: int, with_mail: bool) -> Iterator[Said | Result]:
    clock = FastClock(START)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="conteur-demo-")))
        board = stack.enter_context(PracticeBoard(clock))
        post_office = stack.enter_context(mailbox.PracticeMailbox(clock)) if with_mail else None
        config = practice_config(
            folder, board.url, SCRIPT["bot"], post_office, options={"titanic": {"closes_at": "22:00"}}
        )
        rehearsal = stack.enter_context(closing(Rehearsal(config, clock, PASSWORD, post_office)))
        yield from _Demo(rehearsal, board, post_office, seed).play()


def practice_config(folder: Path, url: str, bot: str, post_office: PostOffice | None, **more: Any) -> Config:
    """The passwords and mail servers that it names are not used: a rehearsal is handed its own."""
    unused = {"password_env": "UNUSED"}
    written = {"database": folder / "conteur.db", "boards": {"practice": {"url": url, "username": bot, **unused}}}
    if post_office:
        account = post_office.account
        hosts = {"imap_host": account.imap.host, "smtp_host": account.smtp.host}
        written["mail"] = {"address": account.address, **hosts, **unused}
    return Config.model_validate(written | more)


class _Demo:
    def __init__(self, rehearsal: Rehearsal, board: PracticeBoard, post_office: PostOffice | None, seed: int) -> None:
        self.rehearsal, self.clock, self.board, self.post_office = rehearsal, rehearsal.clock, board, post_office
        self.bot = board.add_member(SCRIPT["bot"], PASSWORD)
        master = board.add_member(SCRIPT["master"])
        self.topic = board.new_topic(master, SCRIPT["title"], SCRIPT["first_post"])
        secret = hashlib.sha256(f"demo {seed}".encode()).hexdigest()
        names = [player["name"] for player in SCRIPT["players"]]
        plan = NewGame(self.topic.url, names, name="Titanic", master=master.name, seed=secret, story_seed=str(seed))
        self.game = create_game(rehearsal.context, plan)
        self.parts = {holder.seat: part for holder, part in zip(self.game.seats, SCRIPT["players"], strict=True)}
        self.members = {seat: board.add_member(part["name"]) for seat, part in self.parts.items()}
        self.players = TitanicPlayers(self._ship(), {seat: part["name"] for seat, part in self.parts.items()}, seed)
        self.cues: list[Cue] = []
        self.turns: set[str] = set()
        self.shown: set[int] = set()
        self.mailers: set[str] = set()

    def play(self) -> Iterator[Said | Result]:
        while (ship := self._ship()).winner is None or self._has_unsent():
            now = self.clock.now()
            if now > START + LONGEST_GAME:
                raise UserError("The demo's game did not end. This is a bug in Conteur; please report the seed.")
            timer = ship.next_timer()
            if timer and timer.running and timer.name not in self.turns:
                self.turns.add(timer.name)
                self.cues += self.players.cues(ship, timer, now)
            self.cues.sort(key=lambda cue: cue[0])
            if self.cues and self.cues[0][0] <= now:
                if line := self.cues.pop(0)[1](ship):
                    yield self._write(line)
                    self.cues.append((now + self.rehearsal.context.config.timing.poll, lambda _: None))
                continue
            self.rehearsal.advance(self.cues[0][0] if self.cues else now + timedelta(days=1))
            yield from self._newly_sent()
        yield Result(ship.winner, {self.members[seat].name: player.role for seat, player in ship.players.items()})

    def _ship(self) -> Ship:
        with open_table(self.rehearsal.context, self.game.id) as table:
            assert isinstance(table.state, Ship)
            return table.state

    def _has_unsent(self) -> bool:
        with self.rehearsal.context.database.transaction() as session:
            return session.scalars(select(Outgoing.id).where(Outgoing.status.in_(UNSENT))).first() is not None

    def _newly_sent(self) -> Iterator[Said]:
        with self.rehearsal.context.database.transaction() as session:
            sent = select(Outgoing).where(Outgoing.status == "sent", Outgoing.id.not_in(self.shown))
            rows = session.scalars(sent.order_by(Outgoing.sent_at, Outgoing.id)).all()
        for row in rows:
            self.shown.add(row.id)
            to = self.members[row.seat].name if row.seat else SCRIPT["master"] if row.recipient else "topic"
            text = row.text.replace(self.board.url.rstrip("/") + "/", SHOWN_URL)
            yield Said(row.sent_at or self.clock.now(), self.bot.name, to, row.kind, row.label, text)
            if row.seat and row.label in ("Greeting", "MailInvitation"):
                soon = self.clock.now() + timedelta(minutes=self.players.random.choice((10, 25, 70)))
                self.cues.append((soon, partial(self._introduce, row.seat, by_mail=row.kind == "mail")))

    def _introduce(self, seat: str, _: Ship, by_mail: bool) -> Line:
        part, lines = self.parts[seat], SCRIPT["lines"]
        if by_mail:
            self.mailers.add(seat)
            codes = re.findall(r"\b\d{6}\b", " ".join(m.text for m in self.board.messages_to(self.members[seat])))
            return Line(seat, False, lines["mail_works"][0].format(codes[-1]))
        address = [lines["address"][0].format(part["address"])] if self.post_office and "address" in part else []
        return Line(seat, False, "\n".join([part["hello"], *address]))

    def _write(self, line: Line) -> Said:
        member = self.members[line.seat]
        if line.public:
            self.board.post(member, self.topic, line.text)
            return Said(self.clock.now(), member.name, "topic", "post", None, line.text)
        if self.post_office and line.seat in self.mailers:
            address = self.parts[line.seat]["address"]
            last = next(mail for mail in reversed(self.post_office.sent) if mail["To"] == address)
            self.post_office.deliver(mailbox.reply_to(last, address, line.text))
            return Said(self.clock.now(), member.name, self.bot.name, "mail", None, line.text)
        self.board.send_message(member, self.bot, f"Re: {self.board.messages_to(member)[-1].subject}", line.text)
        return Said(self.clock.now(), member.name, self.bot.name, "message", None, line.text)
