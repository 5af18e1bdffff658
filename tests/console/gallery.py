"""Games in every state that has a page of its own."""

from sqlalchemy import select

from conteur.service.signups.opening import open_signups
from conteur.service.starting.creation import NewGame, create_game
from conteur.store.tables import Outgoing, Query
from tests.console.guest import let_create
from tests.service.scene import HOUR, Play

SHEETS = """fiche Albin (Inès) : physique 4, social 3, mental 5
fiche Boris (Luc) : physique 6, social 3, mental 6"""
OPEN_PAGES = ["", "players", "players/4", "votes", "secrets", "forecast", "history", "settings", "chapters"]
SECRET_PAGES = [f"{page}?reveal=1" for page in ("", "secrets", "forecast", "history")]
PAGES = [
    "/",
    "/new",
    "/new?rules=titanic&way=signups",
    "/new?rules=loups-garous&way=takeover",
    "/new?rules=challenges&way=list",
    *(f"/games/1/{page}" for page in OPEN_PAGES + SECRET_PAGES),
    *(f"/games/2/{page}" for page in ("", "signups", "players", "history", "settings")),
    *(f"/games/3/{page}" for page in ("", "scenes?reveal=1", "players", "players/1", "forecast?reveal=1", "settings")),
    *(f"/games/4/{page}" for page in ("texts", "texts?reveal=1")),
]


def topic(scene, title):
    return scene.board.new_topic(scene.member("Marisa"), title, "…")


def ask_her(game, text="¿Cuenta el voto de Eva?", label="VoteTimeInDoubt"):
    with game.table() as table:
        choices = [{"name": name, "commands": []} for name in ("yes", "no")]
        table.session.add(Query(game_id=table.game.id, label=label, text=text, choices=choices, asked_at=table.now))


def lose_a_message(game):
    with game.table() as table:
        row = table.session.scalars(select(Outgoing).filter_by(label="Greeting", seat="4")).first()
        row.status, row.error = "failed", "His inbox is full."


def chronicle(scene):
    players, main = [scene.member(name).name for name in ("Inès", "Luc")], topic(scene, "Disette")
    create_game(scene.context, NewGame(main.url, players, "challenges", "Disette", "Marisa"))
    scene.wait()
    return Play(scene, "Disette", main, players)


def fill(day):
    """A busy day of Titanic; sign-ups for Loups-Garous; a scene of Challenges; and a game in paste mode."""
    scene = day.scene
    let_create(scene)
    for voter, target in (("Ana", "Dani"), ("Bea", "Ana"), ("Dani", "Ana"), ("Carlos", "Ana"), ("Gala", "Eva")):
        day.vote(voter, target)
        scene.wait(3 * HOUR)
    day.order(Bea="protejo a Carlos")
    day.act("card", player="Eva")
    day.act("void", player="Gala")
    ask_her(day)
    lose_a_message(day)
    signups = topic(scene, "Inscriptions")
    open_signups(scene.context, NewGame(signups.url, [], "loups-garous", "Brume sur Thiercelieux", "Marisa"), 12)
    names = ["Zoé", "Hugo", "Maëlle", "Théo", "Jade", "Noé", "Léa", "Paul", "Un_pseudo_vraiment_interminable_1987"]
    for name in names:
        scene.board.post(scene.member(name), signups, "Je m'inscris !")
    scene.wait()
    Play(scene, "Brume sur Thiercelieux", signups, []).act("enrol", names=names[:7])
    disette = chronicle(scene)
    disette.act("direct", text=SHEETS)
    disette.act("direct", text="scène Cellule : Albin, Boris")
    guests = [scene.member(f"Pasajero {letter}").name for letter in "ABCDEFG"]
    create_game(
        scene.context, NewGame(topic(scene, "Olympic").url, guests, name="Olympic", master="Marisa", mode="paste")
    )
    scene.wait()
