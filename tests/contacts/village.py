"""A game on a database, with no board and no servers: the test plays their parts."""

import re
from contextlib import contextmanager
from datetime import timedelta
from email import message_from_bytes, policy

from sqlalchemy import select

from conteur.boards.board import Profile
from conteur.clock import FastClock
from conteur.game.commands import Begin, Delivered, Expire, Vote
from conteur.game.events import PrivateEvent
from conteur.mail.compose import compose
from conteur.practice.mailbox import reply_to
from conteur.rules import find_rules
from conteur.service.config import Config
from conteur.service.contacts.outside import outside_workers
from conteur.service.contacts.parcels import mail_parcels
from conteur.service.contacts.profiles import read_contacts
from conteur.service.context import Context
from conteur.service.route.inbox import handle_inbox
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.table import open_table
from conteur.service.turns.reminders import reminder_time, send_reminders
from conteur.store.database import Database
from conteur.store.tables import Incoming, Member, Outgoing
from tests.service.scene import START, empty_database, plain

FIELD = "Rappels"
BOT = "conteur@example.org"
PLAYERS = ("Ana", "Bea", "Carlos", "Dani", "Eva", "Fermín")
ROLES = {
    "titanic": ("sectaria", "doctora", "espia", "pasajero", "pasajero", "pasajero"),
    "loups-garous": ("loup-garou", "voyante", "villageois", "villageois", "villageois", "villageois"),
}
NTFY = "https://ntfy.example.org"
WEBHOOK = f"https://discord.com/api/webhooks/{'1' * 18}/{'a-B_' * 17}"
BOT_TOKEN = f"123456789:{'tT' * 17}"
MINUTE = timedelta(minutes=1)
DEALT = {}


def config_with(folder=None, *, mail=True, field=FIELD, **reminders):
    unused = {"password_env": "UNUSED"}
    board = {"url": "https://foro.example/", "username": "Conteur", "reminder_field": field, **unused}
    mailbox = {"address": BOT, "imap_host": "localhost", "smtp_host": "localhost", **unused}
    written = {"boards": {"foro": board}, "mail": mailbox if mail else None, "reminders": reminders}
    return Config.model_validate(written | ({"database": folder / "conteur.db"} if folder else {}))


class Village:
    """Its first night has been announced, and that post is not visible yet."""

    def __init__(self, folder, fields, *, rules="titanic", roles=None, **settings):
        folder.mkdir()
        config, self.clock = config_with(folder, **settings), FastClock(START)
        roles = roles or ROLES[rules]
        config.database.write_bytes(DEALT.get((rules, roles)) or empty_database())
        self.context = Context(config, Database(config.database, durable=False), self.clock)
        self.fields, self.profiles_read, self.letters = dict(fields), [], []
        self.board_error = self.mail_error = None
        self.workers = outside_workers(self.context)
        self.game_id, self.seats = 1, {name: str(number) for number, name in enumerate(PLAYERS, 1)}
        if (rules, roles) not in DEALT:
            self._deal(rules, roles)
            self.context.database.close()
            DEALT[rules, roles] = config.database.read_bytes()
        self.clock.advance_to(START + MINUTE)

    def _deal(self, rules, roles):
        plan = NewGame("https://foro.example/viewtopic.php?t=7", PLAYERS, rules, "Partie", "Marisa", roles, seed="seed")
        create_game(self.context, plan)
        with self.table() as table:
            table.game.master = Member(board="foro", remote_id="Marisa", name="Marisa", former_names=[])
            for holder in table.game.seats:
                holder.member = Member(board="foro", remote_id=holder.wanted, name=holder.wanted, former_names=[])
                holder.wanted = None
            table.session.flush()
            given = dict(zip(self.seats.values(), roles, strict=True))
            state = find_rules(rules).new_game(list(given), roles, table.state.options, "seed", given)
            table.record(state, {"type": "Create"}, [], "master")
            for signal in {event.signal for event in table.apply(Begin()) if isinstance(event, PrivateEvent)} - {None}:
                table.apply(Delivered(signal, table.now))
        self.news()

    @contextmanager
    def table(self):
        with open_table(self.context, self.game_id) as table:
            yield table

    @property
    def timer(self):
        with self.table() as table:
            return table.state.next_timer()

    # The board's and the mailbox's parts

    def read_profile(self, member_id):
        self.profiles_read.append(member_id)
        if self.board_error:
            raise self.board_error
        return Profile({"Ville": "Lyon"} | ({FIELD: self.fields[member_id]} if member_id in self.fields else {}), 3)

    def send(self, letter):
        if self.mail_error:
            raise self.mail_error
        self.letters.append(letter)

    def show_post(self):
        with self.table() as table:
            for signal in {timer.awaits for timer in table.state.timers.values()} - {None}:
                table.apply(Delivered(signal, table.now))

    def news(self):
        """Sends what waits in the outbox, and returns the private texts by recipient as (event, text)."""
        sent = {}
        with self.table() as table:
            for row in table.session.scalars(select(Outgoing).filter_by(status="pending").order_by(Outgoing.id)):
                row.status, row.sent_at, row.attempts = "sent", table.now, 1
                if row.recipient:
                    sent.setdefault(row.recipient, []).append((row.label, plain(row.text)))
        return sent

    def labels(self):
        return {name: [label for label, _ in told] for name, told in self.news().items()}

    # The daemon's

    def tick(self):
        with self.table() as table:
            send_reminders(table)

    def read_profiles(self):
        for _ in range(2):
            read_contacts(self.context, "foro", self)

    def send_outside(self):
        mail_parcels(self.context, self)
        for worker in self.workers:
            worker.step()

    def prepare(self):
        self.tick()
        self.read_profiles()
        self.tick()

    def run(self, after=timedelta(0)):
        self.clock.advance_to(self.clock.now() + after)
        self.prepare()
        self.send_outside()
        return self

    def open_turn(self):
        self.show_post()
        return self.run()

    def go_to_reminder(self):
        """And on, past the time that is left for the usual warnings."""
        with self.table() as table:
            self.clock.advance_to(reminder_time(table, table.state.next_timer()))
        self.tick()
        self.clock.advance_to(self.clock.now() + 3 * MINUTE)
        return self

    def close_turn(self):
        timer = self.timer
        self.clock.advance_to(timer.due + MINUTE)
        with self.table() as table:
            table.apply(Expire(timer.name))
        self.tick()
        self.news()
        return self

    # The players'

    def vote(self, name, target):
        with self.table() as table:
            table.apply(Vote(self.seats[name], self.seats[target], table.now, f"{name}-{target}"))

    def write(self, name, text):
        with self.table() as table:
            member_id = table.holder(self.seats[name]).member_id
        return self._receive(kind="message", board="foro", member_id=member_id, body=text)

    def reply(self, letter, text, headers=b"", sender=None):
        mail = message_from_bytes(compose(letter, BOT, letter.to, self.clock.now()), policy=policy.default)
        return self._receive(kind="mail", raw=headers + reply_to(mail, sender or letter.to, text))

    def confirm(self, name):
        (code,) = set(re.findall(r"\b\d{6}\b", str(self.news()[name])))
        self.reply(self.letters[0], f"C'est moi : {code}")

    def _receive(self, **fields):
        """Returns what became of it."""
        now = self.clock.now()
        with self.context.database.transaction() as session:
            session.add(item := Incoming(sent_at=now, seen_at=now, **fields))
        handle_inbox(self.context)
        with self.context.database.transaction() as session:
            return session.get_one(Incoming, item.id).outcome
