"""A game master's folder, with a config that points at a practice board."""

import sqlite3
from contextlib import closing

from click.testing import CliRunner

from conteur.cli import conteur

PLAYERS = ["Olga", "Irene", "Pau", "Don Nuño", "Eva"]
PASSWORD = "bote salvavidas"
CONFIG = """
[boards.foro]
url = "{url}"
username = "Narrador"
game_master = "Carmen"
password_file = "board.secret"
flood_delay = "0s"

[console]
port = 0

[timing]
poll = "{poll}"

[options.titanic]
closes_at = "22:00"
"""


def invoke(*words, code=0, typed=None):
    result = CliRunner().invoke(conteur, list(map(str, words)), input=typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


class Desk:
    def __init__(self, folder, board, poll="1m"):
        self.folder, self.board, self.config = folder, board, folder / "conteur.toml"
        self.bot = board.add_member("Narrador", PASSWORD)
        self.topic = board.new_topic(board.add_member("Carmen"), "Travesía", "Apuntaos aquí.")
        self.members = {name: board.add_member(name) for name in [*PLAYERS, "Quique"]}
        self.config.write_text(CONFIG.format(url=board.url, poll=poll))
        (folder / "board.secret").write_text(f"{PASSWORD}\n")

    def do(self, *words, code=0, typed=None):
        return invoke(*words, "--config", self.config, code=code, typed=typed).output

    def refused(self, *words, code=1, typed=None):
        """A command that must fail, and change nothing."""
        before = self._rows()
        output = self.do(*words, code=code, typed=typed)
        assert self._rows() == before
        return output

    def _rows(self):
        if not (self.folder / "conteur.db").exists():
            self.do("questions")
        with closing(sqlite3.connect(self.folder / "conteur.db")) as connection:
            return list(connection.iterdump())
