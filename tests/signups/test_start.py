"""From the sign-up topic to the game's own."""

import pytest
from sqlalchemy import update

from conteur.service.signups.enrolment import enrol
from conteur.service.signups.opening import open_signups
from conteur.service.signups.starting import start_game
from conteur.service.starting.creation import NewGame
from conteur.store.tables import Outgoing
from tests.service.scene import Play, Scene
from tests.signups.club import topic

NAMES = ["Ana", "Bea", "Ciro"]


@pytest.fixture
def scene(tmp_path):
    scene = Scene(tmp_path)
    with scene.exits:
        yield scene


def signed_up(scene):
    signups, own = (scene.board.new_topic(scene.member("Marisa"), title, "Hola.") for title in ("Altas", "Partida"))
    open_signups(scene.context, NewGame(signups.url, [], name="uno", master="Marisa", seed="seed"))
    for name in NAMES:
        scene.board.post(scene.member(name), signups, "Me apunto. [color=red]Ana[/color]")
    return Play(scene, "uno", signups, NAMES), Play(scene, "uno", own, NAMES)


def test_the_last_list_lands_in_the_signup_topic_and_the_game_in_its_own(scene):
    signups, game = signed_up(scene)
    scene.wait_for(lambda: game.queued("SignupList"))
    assert not signups.posts()
    with game.table() as table:
        enrol(table)
        start_game(table, game.topic.url, now=True)
    scene.wait_for(lambda: game.posts())
    (listing,) = signups.posts()
    assert "Inscripciones cerradas" in listing.text
    assert game.topic.url in listing.text
    assert (game.report.stage, game.report.problems, game.posts("Inscripciones")) == ("playing", [], [])
    assert not game.queued("VoteRefused")


def test_a_locked_signup_topic_does_not_hold_the_game_back(scene):
    signups, game = signed_up(scene)
    scene.wait_for(lambda: game.queued("SignupList"))
    signups.topic.locked = True
    with game.table() as table:
        enrol(table)
        start_game(table, game.topic.url)
    scene.wait_for(lambda: game.report.stage == "greeting")
    assert [row.status for row in game.queued("SignupList")] == ["dropped"]


@pytest.fixture
def enrolled(club):
    club.join(*NAMES)
    club.open()
    club.do("enrol", "uno", "--yes")
    return club


def test_a_wrong_start_is_refused(enrolled):
    enrolled.open("dos", number=2)
    assert "That is the sign-up topic" in enrolled.refused("start", "uno", topic(1))
    assert "dos is taking sign-ups" in enrolled.refused("start", "uno", topic(2))
    assert "Nobody is enrolled" in enrolled.refused("start", "dos", topic(3))
    assert "still taking sign-ups" in enrolled.refused("close", "uno")
    assert "Drop that player" in enrolled.refused("remove", "uno", "Ana")


def test_a_wrong_link_is_mended_and_the_game_then_waits_for_answers(enrolled):
    enrolled.do("start", "uno", topic(99), "--yes")
    enrolled.send_all()
    enrolled.do("start", "uno", topic(2), "--yes")
    enrolled.read()
    enrolled.send_all()
    assert (enrolled.report()["stage"], enrolled.report()["topic_url"]) == ("greeting", topic(2))
    assert "already started" in enrolled.refused("start", "uno", topic(3))


def test_no_deal_while_a_private_forum_is_being_opened(enrolled, monkeypatch):
    ready = []
    for module in ("starting.lobby", "actions.clock"):
        monkeypatch.setattr(f"conteur.service.{module}.rooms_are_ready", lambda table: bool(ready))
    enrolled.do("start", "uno", topic(2), "--now", "--yes")
    enrolled.send_all()
    enrolled.read()
    enrolled.send_all()
    assert "not ready yet" in enrolled.refused("close", "uno")
    ready.append(True)
    enrolled.wait(minutes=1)
    enrolled.send_all()
    assert enrolled.report()["stage"] == "playing"


def test_even_in_a_hurry_she_is_asked_about_a_player_who_cannot_be_written_to(enrolled):
    enrolled.do("start", "uno", topic(2), "--now", "--yes")
    enrolled.send_all()
    enrolled.read()
    with enrolled.table() as table:
        table.session.execute(update(Outgoing).filter_by(label="Greeting", seat="2").values(status="failed"))
    enrolled.send_all()
    assert "No consigo escribir a Bea" in enrolled.do("questions")
    enrolled.do("enrol", "uno", "--drop", "Bea")
    enrolled.send_all()
    assert (enrolled.report()["stage"], enrolled.report()["alive"]) == ("playing", ["Ana", "Ciro"])
