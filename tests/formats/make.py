"""Writes the database of the present format: `python -m tests.formats.make`. Those of released formats never change."""

import tempfile
from pathlib import Path

from conteur.service.starting.creation import NewGame, create_game
from conteur.store.formats import known_formats
from tests.formats import dump
from tests.rooms.village import Village
from tests.service.scene import MINUTE, Scene

VILLAGERS = {"Luc": "loup-garou", "Zoé": "villageois", "Bob": "villageois", "Chloé": "villageois", "Yves": "villageois"}
SHEETS = "fiche Albin (Inès) : physique 4, social 3, mental 5\nfiche Boris (Marc) : physique 6, social 3, mental 6"


def play(scene):
    """A draft in Titanic, half a vote in Loups-Garous, a question in Challenges, and texts that are yet to go."""
    titanic = scene.start_game()
    titanic.act("review")
    titanic.order(Ana="espío a Dani", Bea="protejo a Dani", Carlos="espío a Dani")

    village = Village.new_game(scene, VILLAGERS)
    village.wait_for_greetings()
    for name in VILLAGERS:
        scene.write(name, "je suis là", subject="Re: Brume")
    scene.wait_for(lambda: village.timer and village.timer.running)
    scene.ask("Luc", "Je mange Yves")
    Village.play_until(scene, village, "day-1")
    titanic.act("close")

    for name in ("Inès", "Marc"):
        scene.member(name)
    topic = scene.board.new_topic(scene.member("Salomé"), "Disette", "La chronique.")
    create_game(scene.context, NewGame(topic.url, ["Inès", "Marc"], "challenges", "Disette", "Salomé", seed="s"))
    scene.wait()
    scene.ask("Salomé", SHEETS)
    scene.ask("Inès", "Action mentale : je fouille le bureau. Papier")

    village.vote("Zoé", "Luc")
    scene.write("Marc", "ma fiche")
    scene.clock.advance_to(scene.now + MINUTE)
    scene.rehearsal.daemon.step()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scene = Scene(Path(folder), timing={"answer_wait": "10d"})
        with scene.exits:
            play(scene)
            print(f"Wrote format {dump.save(scene)}.")
    for file in dump.FOLDER.glob("[0-9]*"):
        if file.stem not in known_formats():
            file.unlink()
