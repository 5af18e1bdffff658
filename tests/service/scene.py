"""A table for the service's tests: the real daemon, a practice board, and players whom the test speaks for."""

import itertools
import pickle
import re
import tempfile
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from sqlalchemy import select

from conteur.boards.board import BoardError
from conteur.clock import FastClock
from conteur.game.lots import shuffled
from conteur.practice.demo import practice_config
from conteur.practice.mailbox import reply_to
from conteur.practice.rehearsal import Rehearsal
from conteur.service.actions.finding import table_named
from conteur.service.actions.perform import WITHOUT_ASKING, perform
from conteur.service.actions.request import Actor, Request
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.views import status
from conteur.store.database import Database
from conteur.store.tables import Outgoing
from tests.dovecot import Dovecot
from tests.service.near_board import NearBoard

MADRID = ZoneInfo("Europe/Madrid")
START = datetime(2026, 4, 10, 20, tzinfo=MADRID)
CAST = {
    "Ana": "sectaria",
    "Bea": "doctora",
    "Carlos": "espia",
    "Dani": "pasajero",
    "Eva": "pasajero",
    "Fermín": "pasajero",
    "Gala": "pasajero",
}
SECOND, MINUTE, HOUR, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
MARISA = Actor("Marisa", "command line")
OPENINGS = {}


def plain(bbcode):
    return re.sub(r"\[/?(b|i|url|quote)(=[^\]]*)?\]", "", bbcode).replace("\u200b", "")


def server_error(*_):
    raise BoardError("The board answered with HTTP 500.")


@cache
def empty_database():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "conteur.db"
        Database(path).close()
        return path.read_bytes()


class Scene:
    """One daemon and one board. `new_game` puts a game on them."""

    cluster = None
    """The PostgreSQL server, under `--postgres`."""

    def __init__(
        self,
        folder,
        *,
        mail=False,
        flood=0,
        start=START,
        timing=None,
        vocabulary=None,
        board=None,
        config=None,
        **board_settings,
    ):
        """`board` and `config` hold more keys for `BoardConfig` and `Config`, as they would be written in the file."""
        self.settings = (mail, flood, start, timing, vocabulary, board, config, board_settings)
        self.exits, self.clock = ExitStack(), FastClock(start)
        self.board = self.exits.enter_context(NearBoard(self.clock, flood_delay=flood, **board_settings))
        self.post_office = self.exits.enter_context(Dovecot(self.clock)) if mail else None
        self.bot, self.members, self._read = self.board.add_member("Conteur"), {}, {}
        folder.mkdir(exist_ok=True)
        account = {"url": self.board.url, "username": "Conteur", "password_env": "UNUSED", **(board or {})}
        written = {"boards": {"practice": account}, "timing": timing or {}, "vocabulary": vocabulary, **(config or {})}
        self.config = practice_config(folder, self.board.url, "Conteur", self.post_office, **written)
        limits = {"flood_delay": flood * SECOND, "max_length": board_settings.get("max_length")}
        limits = {key: value for key, value in limits.items() if key not in account}
        self.config.boards["practice"] = self.config.boards["practice"].model_copy(update=limits)
        if self.cluster:
            self.config = self.config.model_copy(update={"database": self.exits.enter_context(self.cluster.lend())})
        else:
            self.config.database.touch(0o600)
            self.config.database.write_bytes(empty_database())
        self.rehearsal = Rehearsal(self.config, self.clock, "secret", self.post_office)
        self.exits.callback(lambda: self.rehearsal.close())

    @property
    def context(self):
        return self.rehearsal.context

    @property
    def now(self):
        return self.clock.now()

    @property
    def adapter(self):
        return self.rehearsal.daemon.workers[0].board

    def skew_the_boards_clock(self, lead):
        self.board._clock = SimpleNamespace(now=lambda: self.now + lead)

    def member(self, name):
        if name not in self.members:
            self.members[name] = self.board.add_member(name)
        return self.members[name]

    def restart(self):
        self.rehearsal.close()
        self.rehearsal = Rehearsal(self.config, self.clock, "secret", self.post_office)

    def wait(self, length=2 * MINUTE):
        """With a poll near each end, as a daemon that never sleeps would make."""
        end = self.now + length
        for moment in (min(end, self.now + MINUTE), end - MINUTE, end):
            self.run_until(moment)

    def run_until(self, moment):
        while self.now < moment:
            self.rehearsal.advance(moment)

    def wait_for(self, condition, most=2 * HOUR):
        limit = self.now + most
        while not condition():
            assert self.now < limit, "it never happened"
            self.rehearsal.advance(min(limit, self.now + MINUTE))

    def write(self, name, text, subject="hola"):
        return self.board.send_message(self.member(name), self.bot, subject, text)

    def ask(self, name, text, subject="hola"):
        """Writes to the bot, and returns what it has answered two polls later."""
        self.news(name)
        self.write(name, text, subject)
        self.wait()
        return self.news(name)

    def messages(self, name):
        return self.board.messages_to(self.member(name))

    def news(self, name):
        """The messages to this member since the test last looked, as one text."""
        messages, seen = self.messages(name), self._read.get(name, 0)
        self._read[name] = len(messages)
        return "\n\n".join(plain(message.text) for message in messages[seen:])

    def mails(self, address):
        return [mail for mail in self.post_office.sent if mail["To"] == address]

    def mail(self, address, text):
        """Presses Reply on the bot's last mail."""
        self.post_office.deliver(reply_to(self.mails(address)[-1], address, text))

    def confirm_address(self, name, address):
        code = re.findall(r"\b\d{6}\b", " ".join(message.text for message in self.messages(name)))[-1]
        self.mail(address, f"Soy yo: {code}")
        self.wait()

    def questions(self):
        return status.open_questions(self.context)

    def answer(self, choice):
        (question,) = self.questions()
        with table_named(self.context, question.game) as table:
            perform(table, Request("answer", {"number": question.number, "choice": choice}), MARISA)
        self.wait()

    def new_game(self, cast=CAST, *, name="Titanic", master="Marisa", seed="seed", **options):
        for player in cast:
            self.member(player)
        topic = self.board.new_topic(self.member(master), name, "Empezamos.")
        # Undoes the shuffle, so that each player gets the role that the test names.
        roles = dict(zip(shuffled(seed, "deal", range(len(cast))), cast.values(), strict=True))
        plan = NewGame(
            topic.url,
            list(cast),
            name=name,
            master=master,
            roles=[roles[place] for place in range(len(cast))],
            options={"closes_at": "22:00", **options},
            seed=seed,
            story_seed="story",
        )
        create_game(self.context, plan)
        return Play(self, name, topic, list(cast))

    def start_game(self, cast=CAST, *, hello=None, **settings):
        """A game whose first night has just opened."""
        game = self.new_game(cast, **settings)
        game.wait_for_greetings()
        for player in cast:
            self.write(player, (hello or {}).get(player, "aquí estoy"), subject=f"Re: {game.name}")
        self.wait_for(lambda: game.timer and game.timer.running)
        self.wait()
        self.skip_news()
        return game

    def resume_game(self, cast=CAST, **settings):
        """As `start_game`, but each opening is played only once. It must be the first thing done in a scene."""
        assert not self.members
        key = repr((self.settings, cast, settings))
        if key not in OPENINGS:
            OPENINGS[key] = self.snapshot(self.start_game(cast, **settings))
        return self.restore(OPENINGS[key])

    def snapshot(self, game):
        board = self.board
        self.rehearsal.close()
        contents = (board.members, board.topics, board.messages, self.bot, self.members, self._read, game.topic)
        mails = self.post_office.sent if self.post_office else []
        database = self.cluster.dump(self.config.database) if self.cluster else self.config.database.read_bytes()
        return pickle.dumps((self.now, database, contents, game.players, mails))

    def restore(self, snapshot):
        """Carries on from another scene's game, which is much quicker than playing up to there again.

        The mail that the bot sent comes along, but not its inbox.
        """
        board = self.board
        now, database, contents, players, mails = pickle.loads(snapshot)
        if self.post_office:
            self.post_office.sent[:] = mails
        board.members, board.topics, board.messages, self.bot, self.members, self._read, topic = contents
        board._post_ids = itertools.count(int(topic.posts[-1].id) + 1)
        self.clock.advance_to(now)
        self.rehearsal.close()
        if self.cluster:
            self.cluster.load(self.config.database, database)
        else:
            self.config.database.write_bytes(database)
        self.restart()
        return Play(self, topic.title, topic, players)

    def skip_news(self):
        for name in self.members:
            self.news(name)


class Play:
    def __init__(self, scene, name, topic, players):
        self.scene, self.name, self.topic, self.players = scene, name, topic, players

    @contextmanager
    def table(self):
        with table_named(self.scene.context, self.name) as table:
            yield table

    def ask(self, verb, agreed=None, **arguments):
        with table_named(self.scene.context, self.name, even_if_over=True) as table:
            return perform(table, Request(verb, arguments), MARISA, agreed)

    def act(self, verb, **arguments):
        """Does it without asking first, lets the daemon carry it out, and returns what she was told."""
        outcome = self.ask(verb, WITHOUT_ASKING, **arguments)
        self.scene.wait()
        return "\n".join(map(str, outcome.lines))

    def master(self, action, *arguments):
        with self.table() as table:
            action(table, *arguments)
        self.scene.wait()

    @property
    def report(self):
        return next(report for report in status.game_reports(self.scene.context, True) if report.name == self.name)

    @property
    def state(self):
        with self.table() as table:
            return table.state

    @property
    def timer(self):
        return self.state.next_timer()

    @property
    def due(self):
        return self.timer.due

    @property
    def turn(self):
        return self.report.turn

    @property
    def cards(self):
        return [(self.players[int(card.seat) - 1], card.kind) for card in self.state.cards]

    @property
    def dead(self):
        return [player for player in self.players if player not in self.report.alive]

    @property
    def votes(self):
        first = self.state.ballot.first_votes().values()
        return {self.players[int(vote.by) - 1]: self.players[int(vote.target) - 1] for vote in first}

    def posts(self, containing=""):
        return [post for post in self.topic.posts if post.author is self.scene.bot and containing in plain(post.text)]

    def last(self, containing):
        return plain(self.posts(containing)[-1].text)

    def queued(self, label):
        with self.scene.context.database.transaction() as session:
            return session.scalars(select(Outgoing).where(Outgoing.label == label).order_by(Outgoing.id)).all()

    def wait_for_greetings(self):
        def all_tried():
            rows = [row for row in self.queued("Greeting") if self.name in row.subject]
            return rows and all(row.status != "pending" for row in rows)

        self.scene.wait_for(all_tried)

    def post(self, name, text):
        return self.scene.board.post(self.scene.member(name), self.topic, text)

    def vote(self, name, target):
        return self.post(name, f"Lo tengo claro: [color=red]{target}[/color]")

    def all_vote(self, target, but=()):
        for player in self.report.alive:
            if player not in but:
                self.vote(player, target)
        self.scene.wait()

    def order(self, **orders):
        for name, text in orders.items():
            self.scene.write(name, text, subject=f"Re: {self.name}")
        self.scene.wait()

    def close(self):
        """Lets the open turn run to its deadline, and a little further."""
        self.scene.run_until(self.due + 5 * MINUTE)

    def quiet_first_night(self):
        """For the usual cast. The first day is then open, with everybody alive."""
        self.order(Ana="espío a Dani", Bea="protejo a Dani", Carlos="espío a Dani")
        self.close()
        self.scene.skip_news()
        return self
