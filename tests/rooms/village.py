"""A scene for Loups-Garous, on a board that has forums for the rooms that a test names."""

from datetime import datetime
from zoneinfo import ZoneInfo

from conteur.practice.village_board import add_private_forums
from conteur.service.config import BoardConfig
from conteur.service.signups.dealing import change_deal
from conteur.service.starting.creation import NewGame, create_game
from tests.service.scene import MINUTE, Play, Scene, plain

EVENING = datetime(2026, 4, 10, 20, tzinfo=ZoneInfo("Europe/Paris"))
CAST = {
    "Luc": "loup-garou",
    "Rémi": "loup-garou",
    "Ana": "villageois",
    "Bob": "villageois",
    "Chloé": "villageois",
    "Denis": "villageois",
}


class Village(Scene):
    def __init__(self, folder, rooms, **keys):
        super().__init__(folder, start=EVENING)
        keys = add_private_forums(self.board, self.bot, {room: room for room in rooms}) | keys
        self.config.boards["practice"] = BoardConfig(**self.config.boards["practice"].model_dump() | keys)
        self.forums = {forum.name: forum for forum in self.board.forums.values()}
        self.restart()

    def new_game(self, cast=CAST, name="Brume", **options):
        """`cast` gives each player his role."""
        for player in cast:
            self.member(player)
        topic = self.board.new_topic(self.member("Margaux"), name, "On commence.")
        plan = NewGame(topic.url, list(cast), "loups-garous", name, "Margaux", list(cast.values()), options, "s", "s")
        create_game(self.context, plan)
        game = Play(self, name, topic, list(cast))
        with game.table() as table:
            change_deal(table, given={holder.seat: cast[holder.name] for holder in table.game.seats})
        return game

    def start_game(self, cast=CAST, **settings):
        return super().start_game(cast, **settings)

    def inside(self, room):
        return {member.name for member in self.forums[room].group.members}

    def topic_of(self, room):
        (topic,) = self.board.topics_in(self.forums[room])
        return topic

    def say(self, name, room, text):
        """Posts in a room, and returns what the bot has posted there a poll later."""
        topic = self.topic_of(room)
        post = self.board.post(self.member(name), topic, text)
        self.wait()
        return "\n".join(plain(later.text) for later in topic.posts[topic.posts.index(post) + 1 :])

    def play_until(self, game, turn):
        while game.turn != turn:
            self.run_until(game.due + 2 * MINUTE)
