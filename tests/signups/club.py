"""The real database, commands and tick, with a board that is only a few lists. Nothing is delivered."""

import json
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from sqlalchemy import select

from conteur.boards.board import Abilities, Member, Post, Topic
from conteur.clock import FastClock
from conteur.service.actions.finding import table_named
from conteur.service.collect.topic import collect_topic
from conteur.service.config import load_config
from conteur.service.context import ACTIVE_GAMES, Context
from conteur.service.process.tick import tick
from conteur.service.starting.seating import look_up
from conteur.store.database import Database
from conteur.store.tables import Outgoing
from tests.cli.desk import CONFIG, Desk
from tests.service.scene import empty_database, plain

URL = "https://foro.example/"


def topic(number):
    return f"{URL}viewtopic.php?t={number}"


class Club(Desk):
    def __init__(self, folder):
        self.folder, self.config = folder, folder / "conteur.toml"
        self.config.write_text(CONFIG.format(url=URL, poll="1m"))
        config, self.clock = load_config(self.config), FastClock(datetime(2027, 1, 11, 12, tzinfo=UTC))
        config.database.touch(0o600)
        config.database.write_bytes(empty_database())
        self.context = Context(config, Database(config.database, durable=False), self.clock)
        self.topics, self.members, self._post_ids = defaultdict(dict), {}, count(100)
        for number in range(1, 5):
            self.post("Carmen", "Quien quiera jugar, que diga me apunto.", number)

    # The board, as the daemon sees it

    abilities = Abilities("bbcode", 60_000, timedelta(0))

    def me(self):
        return self.member("Narrador")

    def find_member(self, name):
        return self.members.get(name.casefold())

    def find_topic(self, url):
        return url.rpartition("=")[2]

    def read_topic(self, topic_id, from_post=None):
        return Topic(list(self.topics[topic_id].values()), self.clock.now())

    # The members

    def member(self, name):
        return self.members.setdefault(name.casefold(), Member(str(len(self.members) + 1), name))

    def wait(self, **length):
        self.clock.advance_to(self.clock.now() + timedelta(**length))

    def post(self, name, html, number=1):
        self.wait(seconds=5)
        post = Post(str(next(self._post_ids)), self.member(name), self.clock.now(), html)
        self.topics[str(number)][post.id] = post
        return post.id

    def join(self, *names, number=1):
        return [self.post(name, "Me apunto", number) for name in names]

    def edit(self, post, html):
        self.topics["1"][post] = replace(self.topics["1"][post], html=html)

    def delete(self, post):
        del self.topics["1"][post]

    # The daemon

    def read(self):
        """Late enough for a full reading, which is what finds a deletion."""
        self.wait(minutes=31)
        with self.context.database.transaction() as session:
            games = session.scalars(ACTIVE_GAMES).all()
        for game in games:
            collect_topic(self.context, self, look_up(self.context, self, game.id))
        tick(self.context)

    def look_up(self, name):
        with self.table(name) as table:
            game_id = table.game.id
        look_up(self.context, self, game_id)

    def send_all(self):
        with self.context.database.transaction() as session:
            for row in session.scalars(select(Outgoing).filter_by(status="pending")):
                row.status = "sent"
        tick(self.context)

    def told(self, label):
        with self.context.database.transaction() as session:
            return [plain(text) for text in session.scalars(select(Outgoing.text).filter_by(label=label))]

    # The game master

    def open(self, name="uno", *more, number=1):
        self.do("signups", topic(number), "--name", name, *more)
        self.read()

    def report(self, name="uno"):
        reports = map(json.loads, self.do("status", "--json").splitlines())
        return next(report for report in reports if report["name"] == name)

    def roll(self, name="uno"):
        return self.report(name)["signups"]

    @contextmanager
    def table(self, name="uno"):
        with table_named(self.context, name) as table:
            yield table

    def roles(self, name="uno"):
        with self.table(name) as table:
            return {table.holder(seat).name: role for seat, role in table.rules.roles(table.state).items()}
