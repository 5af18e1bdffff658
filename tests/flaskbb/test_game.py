"""A whole game of Titanic on the real FlaskBB."""

from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from conteur.clock import SystemClock
from conteur.game.lots import shuffled
from conteur.service.actions.finding import table_named
from conteur.service.actions.perform import WITHOUT_ASKING, perform
from conteur.service.actions.request import Request
from conteur.service.config import load_config
from conteur.service.context import Context
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.views import status
from conteur.store.database import Database
from conteur.story.markup import Draft, inert, write
from tests.flaskbb.game import running_daemon, text_of, wait_for
from tests.flaskbb.site import answer_last_message
from tests.service.scene import CAST, MARISA

pytestmark = pytest.mark.slow

ROLES = CAST | {"Gala": "susurrante"}
TOPIC = "4"
HOSTILE = "**Dani** `x` ![i](x.png) [pulsa](/auth/logout) <b>y</b> ==z== @Ana ~~no~~ &amp; \\"
CONFIG = """
[boards.home]
engine = "flaskbb"
url = "{url}"
username = "Conteur"
password_env = "BOARD_PASSWORD"

[console]
enabled = false

[timing]
poll = "2s"
recheck = "4s"
"""


class Voyage:
    def __init__(self, site, context):
        self.context = context
        self.players = {name: site.board(name) for name in ROLES}
        # Undoes the shuffle, so that each player gets the role that the test names.
        roles = dict(zip(shuffled("seed", "deal", range(len(ROLES))), ROLES.values(), strict=True))
        dealt = [roles[place] for place in range(len(ROLES))]
        plan = NewGame(site.topic_url(TOPIC), list(ROLES), name="Titanic", master="Marisa", roles=dealt, seed="seed")
        create_game(context, plan)

    def state(self):
        with table_named(self.context, "Titanic", even_if_over=True) as table:
            return table.state

    def report(self):
        return status.game_reports(self.context, True)[0]

    def votes(self):
        names = list(ROLES)
        return {names[int(v.by) - 1]: names[int(v.target) - 1] for v in self.state().ballot.first_votes().values()}

    def messages(self, name):
        board = self.players[name]
        return [board.read_message(each).html for each in board.list_inbox().message_ids]

    def told(self, name, words):
        return wait_for(lambda: [html for html in self.messages(name) if words in text_of(html)])

    def write(self, name, text):
        self.players[name].send_message("Conteur", "Titanic", text)

    def post(self, name, text):
        return self.players[name].reply(TOPIC, text)

    def chapters(self):
        posts = self.players["Eva"].read_topic(TOPIC).posts
        return [text_of(post.html) for post in posts if post.author.name == "Conteur"]

    def open_turn(self):
        timer = self.state().next_timer()
        return timer.name if timer and timer.running else None

    def close_turn(self):
        with table_named(self.context, "Titanic") as table:
            perform(table, Request("close", {}), MARISA, WITHOUT_ASKING)


def test_a_game_is_played_to_its_epilogue_across_a_restart(flaskbb, tmp_path):
    path = tmp_path / "conteur.toml"
    path.write_text(CONFIG.format(url=flaskbb.url))
    config = load_config(path)
    with closing(Database(config.database)) as database:
        game = Voyage(flaskbb, Context(config, database, SystemClock()))
        with running_daemon(path):
            play_the_night(game)
            cast_the_first_votes(game)
        game.post("Eva", "Mientras el narrador duerme, voto a **Ana**")
        with running_daemon(path):
            finish_the_day(game)
        chapters, messages = game.chapters(), game.messages("Bea")
    assert len(set(chapters)) == len(chapters)
    assert len(set(messages)) == len(messages)
    assert not any("\\" in text or "[b]" in text or "](" in text for text in chapters)


def play_the_night(game):
    for name in ROLES:
        game.told(name, "Titanic")
        game.write(name, "aquí estoy")
    wait_for(lambda: game.report().stage == "playing" and game.open_turn())
    game.told("Bea", "Doctora")
    answer_last_message(game.players["Bea"], "protejo a Dani")
    game.write("Ana", "espío a Dani")
    game.write("Carlos", "espío a Ana")
    # Escaped, so that the board hands the bot the very characters.
    game.write("Gala", f"susurro a Eva: {write(Draft(inert(HOSTILE)), 'markdown')}")
    for name in ("Ana", "Bea", "Carlos", "Gala"):
        game.told(name, "Anotado")
    game.close_turn()
    (whisper,) = game.told("Eva", HOSTILE)
    assert not BeautifulSoup(whisper, "lxml").select("img, code, mark, del, b, a[href*=logout], a[href*=user]")
    assert "Gala" not in whisper
    wait_for(lambda: len(game.chapters()) >= 2 and game.open_turn())


def cast_the_first_votes(game):
    game.post("Ana", "Lo tengo claro: **Carlos**")
    game.post("Dani", "**[Ana](/user/Ana) wrote:**\n> Lo tengo claro: **Carlos**\n\nYo aún me lo pienso.")
    # Her signature names Gala in bold.
    game.post("Bea", "Buenos días")
    edited = game.post("Carlos", "Voto a **Ana**")
    assert wait_for(lambda: "Carlos" in game.votes() and game.votes()) == {"Ana": "Carlos", "Carlos": "Ana"}
    game.players["Carlos"].edit(edited.id, "Voto a **Dani**")


def finish_the_day(game):
    for name in ("Bea", "Dani", "Fermín", "Gala"):
        game.post(name, "Voto a **Ana**")
    wait_for(lambda: len(game.votes()) == len(ROLES))
    assert game.votes() == dict.fromkeys(ROLES, "Ana") | {"Ana": "Carlos"}
    game.close_turn()
    wait_for(lambda: any("Epílogo" in text for text in game.chapters()))
    assert "Ana" not in game.report().alive
