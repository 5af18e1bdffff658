"""A game master who does the writing herself, and a board that lets the bot do nothing but read."""

from conteur.boards.board import NotAllowed
from conteur.service.actions.finding import table_named
from conteur.service.actions.perform import WITHOUT_ASKING
from conteur.service.process.workers import BoardWorker
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.views import unsent
from tests.chronicle.test_through_the_daemon import SHEETS
from tests.service.scene import Play, plain


class GuestBoard:
    """Refuses all but reading topics, and remembers what else it was asked."""

    ALLOWED = ("abilities", "topic_link", "find_topic", "read_topic", "post_url", "topic_url")

    def __init__(self, board):
        self.board, self.asked = board, set()

    def __getattr__(self, name):
        if name in self.ALLOWED:
            return getattr(self.board, name)

        def refuse(*_):
            self.asked.add(name)
            raise NotAllowed("A guest can't do that.")

        return refuse


def as_guest(scene):
    guest = GuestBoard(scene.adapter)
    scene.rehearsal.daemon.workers[0] = BoardWorker(scene.context, "practice", guest)
    return guest


def begin(game, mode):
    """For a game that has just been created."""
    game.ask("mode", WITHOUT_ASKING, mode=mode)
    game.scene.wait()
    return game


def chronicle(scene, mode):
    players = [scene.member(name).name for name in ("Ana", "Luc")]
    topic = scene.board.new_topic(scene.member("Salomé"), "Disette", "La chronique.")
    create_game(scene.context, NewGame(topic.url, players, "challenges", "Disette", "Salomé", mode=mode))
    game = Play(scene, "Disette", topic, players)
    scene.wait()
    game.act("direct", text=SHEETS)
    return game


def view(game, which):
    with table_named(game.scene.context, game.name, even_if_over=True) as table:
        return which(table)


def to_paste(game):
    return view(game, unsent.to_paste)


def shown(game):
    return "\n".join(f"{each.to}: {plain(each.text)}" for each in view(game, unsent.would_have_sent))


def paste_all(game, master="Marisa"):
    """She says when a message has gone. Of a post she says nothing."""
    for _ in range(5):
        for each in to_paste(game):
            if each.kind == "post":
                game.scene.board.post(game.scene.member(master), game.topic, each.text)
            else:
                game.ask("pasted", number=each.number)
        game.scene.wait()
        if not to_paste(game):
            return
    raise AssertionError("there is no end to it")


def receive(game, **messages):
    outcomes = [game.ask("received", player=name, text=text) for name, text in messages.items()]
    return plain("\n".join(str(line) for outcome in outcomes for line in outcome.lines))


def written(scene):
    """All that the bot has put on the board."""
    posts = [post.text for topic in scene.board.topics.values() for post in topic.posts if post.author is scene.bot]
    return posts + [message.text for name in scene.members for message in scene.messages(name)]
