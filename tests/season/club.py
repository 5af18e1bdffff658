"""A board's database, in which games end as the test says."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from conteur.boards import board as remote
from conteur.clock import FastClock
from conteur.game.experience import Earned
from conteur.service.config import Config
from conteur.service.context import Context
from conteur.service.people.members import remember
from conteur.service.season import ledger
from conteur.service.season.importing import set_totals
from conteur.service.season.sheet import read_sheet
from conteur.store.database import Database
from conteur.store.tables import Game, Holder, JournalEntry
from tests.service.scene import empty_database

BOARD = "village"


class Club:
    def __init__(self, folder):
        self.folder, self.ids = folder, {}
        self.clock = FastClock(datetime(2027, 1, 10, 20, tzinfo=UTC))
        path = folder / "conteur.db"
        path.write_bytes(empty_database())
        board = {"url": "http://127.0.0.1/", "username": "Conteur", "password_env": "UNUSED"}
        config = Config.model_validate({"database": path, "boards": {BOARD: board}})
        self.context = Context(config, Database(path, durable=False), self.clock)
        self.transaction = self.context.database.transaction

    def configure(self, **keys):
        config = self.context.config
        boards = {BOARD: config.boards[BOARD].model_copy(update=keys)}
        self.context = replace(self.context, config=config.model_copy(update={"boards": boards}))

    def wait(self, seconds):
        self.clock.advance_to(self.clock.now() + timedelta(seconds=seconds))

    def see(self, name, formerly=None, board=BOARD):
        """The daemon comes across a member."""
        self.ids[name] = self.ids.pop(formerly or name, None) or str(100 + len(self.ids))
        with self.transaction() as session:
            return remember(session, board, remote.Member(self.ids[name], name)).id

    def seat(self, *names, board=BOARD, rules="loups-garous", topic="1"):
        seats = [Holder(seat=name, member_id=self.see(name, board=board)) for name in names]
        self.wait(1)
        now = self.clock.now()
        with self.transaction() as session:
            game = Game(name=str(now), rules=rules, board=board, topic_url="", topic_id=topic, seats=seats)
            game.master_name, game.stage, game.story_seed, game.created_at = "Maîtresse", "ended", "", now
            session.add(game)
            session.flush()
            session.add(JournalEntry(game_id=game.id, sequence=0, at=now, actor="", command={}, events=[], state={}))
        self.wait(1)
        return game.id

    def end(self, game_id, xp, winners=()):
        with self.transaction() as session:
            earned = tuple(Earned(seat, points, seat in winners) for seat, points in xp.items())
            ledger.credit(session, session.get_one(Game, game_id), earned)

    def play(self, xp, winners=(), **settings):
        game_id = self.seat(*xp, **settings)
        self.end(game_id, xp, winners)
        return game_id

    def load(self, *rows, headings="Pseudo;XP;Victoires;Parties"):
        path = self.folder / "xp.csv"
        path.write_text("\n".join([headings, *rows]), encoding="utf-8")
        self.wait(1)
        with self.transaction() as session:
            return set_totals(session, BOARD, read_sheet(path), self.clock.now())

    def totals(self, board=BOARD):
        with self.transaction() as session:
            return {line.name: line.totals for _, line in ledger.ranking(session, board)}
