"""An operator may play, or share a log: games full of failures show him no role, order or sender of an order."""

import logging
import re
from contextlib import contextmanager
from dataclasses import asdict

import pytest

from conteur.service import table
from conteur.service.process import tick
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.views import status
from tests.chronicle.test_through_the_daemon import SHEETS
from tests.health.ward import Ward
from tests.rooms import village
from tests.service.scene import CAST, MINUTE, Play, server_error

pytestmark = pytest.mark.slow


def troubled_turn(ward, game, orders, monkeypatch):
    """Each order meets each failure. Yields all that the operator could be shown meanwhile."""
    scene = ward.scene

    def telltale(*_):
        raise KeyError(str(orders))

    @contextmanager
    def broken(owner, name, how):
        with monkeypatch.context() as patch:
            patch.setattr(owner, name, how)
            yield

    @contextmanager
    def changed(owner, name, value):
        before = getattr(owner, name)
        setattr(owner, name, value)
        yield
        setattr(owner, name, before)

    failures = [
        broken(table, "decide", telltale),
        broken(tick, "attend_to_questions", telltale),
        broken(scene.adapter, "read_message", telltale),
        broken(scene.adapter, "send_message", telltale),
        broken(scene.adapter, "send_message", server_error),
        changed(scene.member(next(iter(orders))), "accepts_messages", False),
        changed(scene.board, "down", True),
        changed(ward, "free", 0),
    ]
    for failure in failures:
        with failure:
            scene.board.lose_next_answer()
            for name, text in orders.items():
                scene.write(name, text, subject=f"Re: {game.name}")
            ward.run(4, 11 * MINUTE)
            reports = status.game_reports(scene.context, True)
            # Who is alive is public.
            yield str([asdict(report) | {"alive": None} for report in reports]) + str(ward.troubles) + ward.visit()[1]
        ward.run(2, 5 * MINUTE)
    yield from (letter.subject + letter.text for letter in ward.letters)


def assert_discreet(scene, game, orders, secrets, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "conteur")
    with Ward(scene, monkeypatch) as ward:
        shown = "\n".join(troubled_turn(ward, game, orders, monkeypatch))
        game.close() if game.timer else scene.wait()
    shown += "\n".join(record.getMessage() for record in caplog.records if record.name == "conteur")
    for sign in ("set aside", "is stuck", "did not go", "can't be written", "alert over"):
        assert sign in shown
    leaks = [line for line in shown.splitlines() if re.search(rf"(?i)\b({'|'.join(secrets)})\b", line)]
    assert leaks == []


def test_titanic(scene, night, monkeypatch, caplog):
    orders = {"Ana": "mato a Eva", "Bea": "protejo a Dani", "Carlos": "espío a Dani o a Gala"}
    secrets = [*CAST, *CAST.values(), "mato", "protejo", "espío", "kill", "protect", "spy"]
    assert_discreet(scene, night, orders, secrets, monkeypatch, caplog)


def test_loups_garous(tmp_path, monkeypatch, caplog):
    scene, cast = village.Village(tmp_path, ["loups"]), village.CAST | {"Irma": "voyante", "Sabine": "sorciere"}
    with scene.exits:
        game = scene.start_game(cast)
        scene.board.post(scene.member("Rémi"), scene.topic_of("loups"), "On mange Chloé")
        orders = {"Irma": "Je sonde Luc", "Luc": "On mange Bob", "Sabine": "J'empoisonne Denis"}
        secrets = [*cast, *cast.values(), "sonde", "mange", "empoisonne", "poison", "devour"]
        assert_discreet(scene, game, orders, secrets, monkeypatch, caplog)


def test_challenges(scene, monkeypatch, caplog):
    for name in ("Ana", "Luc"):
        scene.member(name)
    topic = scene.board.new_topic(scene.member("Salomé"), "Disette", "La chronique.")
    create_game(scene.context, NewGame(topic.url, ["Ana", "Luc"], "challenges", "Disette", "Salomé", seed="s"))
    scene.wait()
    scene.ask("Salomé", SHEETS)
    orders = {"Ana": "Action mentale : je domine Boris. Ciseaux", "Luc": "Action physique : je mords Albin. Papier"}
    secrets = [*orders, "Albin", "Boris", "domine", "mords", "ciseaux", "papier", "scissors", "paper"]
    assert_discreet(scene, Play(scene, "Disette", topic, list(orders)), orders, secrets, monkeypatch, caplog)
