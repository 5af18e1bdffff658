"""`conteur forget`, beside a running daemon. The proof is in the bytes of the database's files."""

from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import delete, func, select

from conteur.mail.tokens import find_tokens
from conteur.service.views.history import history
from conteur.store.console import Pass
from conteur.store.letters import MasterAddress
from conteur.store.tables import Incoming, Member, Outgoing, Source
from tests.chronicle.test_through_the_daemon import game, open_scene, told  # noqa: F401
from tests.cli.desk import invoke
from tests.contacts.conftest import village  # noqa: F401
from tests.rooms.village import Village
from tests.service.scene import CAST, Scene

pytestmark = pytest.mark.slow

WHISPERING = CAST | {"Gala": "susurrante"}
GALA, FORMER = "gala.zarzal@example.org", "gala.antes@example.org"


@pytest.fixture
def forget(monkeypatch):
    def run(scene, *words, **expected):
        monkeypatch.setattr("conteur.cli.forgetting.open_context", lambda _: nullcontext(scene.context))
        return invoke("forget", *words, **expected).output

    return run


def on_disk(scene, *words):
    """Those of the words that the files hold."""
    database = scene.context.database
    if database.path:
        files = database.path.parent.glob(f"{database.path.name}*")
    else:
        Scene.cluster.execute("CHECKPOINT")
        with database.engine.connect() as connection:
            number = connection.exec_driver_sql("SELECT oid FROM pg_database WHERE datname = current_database()")
            files = (Scene.cluster.folder / f"data/base/{number.scalar()}").iterdir()
    stored = b"".join(map(Path.read_bytes, files)).lower()
    return [word for word in words if word.lower().encode() in stored]


def count(scene, table):
    with scene.context.database.transaction() as session:
        return session.scalar(select(func.count()).select_from(table))


@pytest.mark.parametrize("on_postgres", [False, True])
def test_nothing_of_hers_is_left_and_the_game_is_played_to_its_end(stage, forget, request, monkeypatch, on_postgres):
    if on_postgres:
        monkeypatch.setattr(Scene, "cluster", request.getfixturevalue("cluster"))
    scene = stage(mail=True)
    play = scene.start_game(WHISPERING, hello={"Gala": f"Correo: {FORMER}", "Bea": "Correo: bea@example.org"})
    scene.ask("Gala", f"mi correo es {GALA}", subject="membrillo")
    scene.confirm_address("Gala", GALA)
    scene.ask("Gala", "Marisa, ¿puedo faltar el jueves? Me operan del menisco")
    scene.ask("Marisa", "[quote]Marisa, ¿puedo faltar el jueves? Me operan del menisco[/quote] vale")
    scene.ask("Dani", "Marisa, ¿cuándo zarpa el bergantín?")
    play.act("order", player="Gala", text="susurro a Dani: alcachofa")
    scene.mail(GALA, "susurro a Eva: berenjena")
    scene.post_office.deliver(
        f"From: MAILER-DAEMON@example.org\r\nSubject: Failed\r\n\r\n<{GALA}> is full\r\n".encode()
    )
    scene.wait()
    play.quiet_first_night()
    assert "berenjena" in scene.messages("Eva")[-1].text
    tokens = find_tokens(*(mail["Subject"] for address in (GALA, FORMER) for mail in scene.mails(address)))
    hers = [GALA, FORMER, "membrillo", "menisco", "alcachofa", "berenjena", *tokens]
    assert on_disk(scene, *hers) == hers
    state, mails = play.state, len(scene.mails(GALA))

    assert "keep their seat" in forget(scene, "gala", "--yes")
    assert on_disk(scene, *hers, "bea@example.org", "zarpa el bergant") == ["bea@example.org", "zarpa el bergant"]
    assert "nothing to erase" in forget(scene, "Gala")
    assert play.state == state

    # Her messages are still on the board, and her mails in a mailbox that is now read from its start.
    items = count(scene, Incoming)
    with scene.context.database.transaction() as session:
        session.execute(delete(Source).filter_by(key="mail"))
    scene.restart()
    scene.wait()
    assert (count(scene, Incoming), on_disk(scene, *hers)) == (items, [])

    with play.table() as table:
        assert any(step.who == "Gala" for step in history(table, secrets=True))
    assert "Gala" in play.act("export")
    play.act("undo")
    assert play.turn == "night-1"
    play.close()
    assert "Anotado" in scene.ask("Gala", "susurro a Bea: sigo aquí")
    play.all_vote("Ana")
    play.close()
    scene.wait(timedelta(hours=1))
    assert play.report.stage == "ended"
    assert "Gala" in play.posts()[-1].text
    assert (on_disk(scene, *hers), len(scene.mails(GALA))) == ([], mails)


def test_it_shows_what_would_go_and_asks_first(scene, night, forget, monkeypatch):
    scene.ask("Dani", "Marisa, ¿tienes membrillo?")
    said = forget(scene, "Dani", code=1)
    assert ("2  messages from them" in said, "1  texts that quote them" in said, "--yes" in said) == (True,) * 3
    monkeypatch.setattr("conteur.cli.terminal.has_terminal", lambda: True)
    forget(scene, "Dani", code=1, typed="n\n")
    assert "membrillo" in night.queued("PlayerWrote")[0].text
    assert "backups" in forget(scene, "Dani", typed="y\n")
    assert on_disk(scene, "membrillo") == []


def test_a_name_must_point_to_one_member(scene, night, forget):
    assert "Did you mean Dani" in forget(scene, "Danu", code=1)
    with scene.context.database.transaction() as session:
        session.add(Member(id=99, board="other", remote_id="4", name="dani"))
    assert "'#99' (dani, account 4 on other)" in forget(scene, "Dani", "--yes", code=1)
    assert "nothing to erase of dani (on other)" in forget(scene, "#99")


def test_a_message_that_the_game_still_owes_him_is_delivered(scene, night, forget):
    with scene.context.database.transaction() as session:
        fields = {"board": "practice", "game_id": 1, "kind": "message", "label": "Role", "priority": 1}
        session.add(
            Outgoing(**fields, recipient=scene.member("Dani").id, subject="Rol", text="membrillo", created_at=scene.now)
        )
    assert "1 of their messages" in forget(scene, "Dani", "--yes")
    scene.wait()
    assert scene.news("Dani") == "membrillo"
    forget(scene, "Dani", "--yes")
    assert on_disk(scene, "membrillo") == []


def test_a_text_that_may_have_arrived_is_not_changed_under_the_courier(scene, night, forget):
    scene.ask("Dani", "Marisa, ¿tienes membrillo?")
    with scene.context.database.transaction() as session:
        session.get_one(Outgoing, night.queued("PlayerWrote")[0].id).status = "pending"
    assert "on its way" in forget(scene, "Dani", "--yes", code=1)
    assert "Dani" in night.queued("Greeting")[3].text


def test_an_open_question_loses_his_words_and_can_still_be_answered(scene, night, forget):
    night.order(Ana="espío a Dani", Bea="protejo a Membrillo", Carlos="espío a Dani")
    night.close()
    assert "Membrillo" in scene.questions()[0].text
    forget(scene, "Bea", "--yes")
    assert on_disk(scene, "membrillo") == []
    scene.answer("yes")
    assert [name for name, _ in night.cards] == ["Bea"]


def test_a_mail_that_was_never_confirmed_goes_and_earns_no_card(stage, forget):
    scene = stage(mail=True)
    play = scene.start_game(hello={"Bea": "Correo: bea@example.org"})
    scene.confirm_address("Bea", "bea@example.org")
    scene.post_office.deliver(b"From: bea@example.org\r\nSubject: membrillo\r\n\r\nprotejo a Dani\r\n")
    play.order(Ana="espío a Dani", Carlos="espío a Dani")
    assert play.queued("ConfirmMail")
    forget(scene, "Bea", "--yes")
    play.close()
    assert (on_disk(scene, "membrillo", "bea@example.org"), play.cards, len(scene.questions())) == ([], [], 1)


def test_a_game_master_loses_her_address_and_her_logins_but_not_her_game(scene, night, forget):
    with night.table() as table:
        session, her = table.session, table.game.master
        session.add(MasterAddress(member_id=her.id, address="marisa@example.org", token="ct-" + "a" * 20))
        session.add(Pass(digest="membrillo", kind="session", board="practice", name="marisa", expires_at=scene.now))
    assert "1  console logins" in forget(scene, "Marisa", "--yes")
    assert on_disk(scene, "marisa@example.org", "ct-aaaa", "membrillo") == []
    assert "Titanic" in scene.ask("Marisa", "estado")


def test_his_reminders_go_and_a_shared_address_stays_the_others(village, forget):  # noqa: F811
    table = village({"Dani": "zarzal@example.org", "Eva": "casa@example.org", "Fermín": "casa@example.org"}).open_turn()
    table.news()
    assert "1  reminder destinations" in forget(table, "Dani", "--yes")
    assert "keeps it" in forget(table, "Eva", "--yes")
    assert on_disk(table, "zarzal@", "casa@") == ["casa@"]
    table.fields["Dani"] = ""
    assert "Dani" not in table.go_to_reminder().run().labels()


def test_what_a_wolf_had_passed_on_to_the_pack_goes(tmp_path, forget):
    scene = Village(tmp_path, ())
    with scene.exits:
        scene.start_game()
        scene.ask("Luc", "Loups : vive la rhubarbe")
        assert "rhubarbe" in scene.news("Rémi")
        forget(scene, "Luc", "--yes")
        assert on_disk(scene, "rhubarbe") == []


def test_an_action_that_was_only_declared_loses_its_words_and_is_still_played(game, forget):  # noqa: F811
    scene, topic = game.scene, open_scene(game, "Cellule", "Albin, Boris")
    scene.ask("Ana", "Action mentale : je domine Boris pour avoir sa rhubarbe. Ciseaux")
    assert on_disk(scene, "rhubarbe")
    forget(scene, "Ana", "--yes")
    assert on_disk(scene, "rhubarbe") == []
    scene.ask("Luc", "Action physique : je mords la main d'Albin pour qu'il lâche le pain")
    scene.ask("Luc", "papier")
    scene.ask("Luc", "pas de retest")
    assert any("(…)" in text for text in told(topic))
