"""The disk dies some time after a backup. The board remembers what the daemon did meanwhile."""

from contextlib import contextmanager

import pytest

from conteur.practice.board.records import Place
from conteur.rules.titanic.events import VerdictGiven
from conteur.service.actions.perform import WITHOUT_ASKING
from conteur.service.restoring.staging import staged
from conteur.service.starting.creation import NewGame, create_game
from conteur.store.backups import write_backup
from conteur.store.tables import SeenPost
from conteur.story.markup import Draft
from conteur.story.narrator import Narrator
from tests.formats.make import SHEETS
from tests.rooms.village import Village
from tests.service.scene import CAST, HOUR, MINUTE, SECOND, Play, plain
from tests.service.test_quoting import LINE, OTHER_LINE, argue

pytestmark = pytest.mark.slow


@contextmanager
def forgotten(scene, tmp_path, down=10 * MINUTE):
    """What is done inside is lost to the database."""
    write_backup(scene.context.database.engine, tmp_path / "backup.db")
    yield
    scene.rehearsal.close()
    scene.clock.advance_to(scene.now + down)
    with staged(scene.config, tmp_path / "backup.db") as ready:
        ready.put_in_place(scene.clock)
    scene.skip_news()
    scene.heard = heard_by_players(scene)
    scene.restart()
    for _ in range(20):
        scene.rehearsal.advance(scene.now + MINUTE / 4)


def heard_by_players(scene):
    posts = [post for topic in scene.board.topics.values() for post in topic.posts if post.author is scene.bot]
    sent = [each for each in scene.board.messages.values() if each.sender is scene.bot]
    return posts + [each for each in sent if each.recipient.name not in ("Marisa", "Margaux", "Salomé")]


def heard_since(scene):
    return [plain(each.text) for each in heard_by_players(scene) if each not in scene.heard]


def test_it_comes_up_paused_and_repeats_no_receipt(scene, night, tmp_path):
    with forgotten(scene, tmp_path):
        night.order(Ana="espío a Dani", Bea="protejo a Dani")
    report = scene.news("Marisa")
    assert all(words in report for words in ("restaurado Titanic", "en pausa", "borré mensajes", "«reanuda»"))
    night.order(Carlos="espío a Dani")
    scene.wait(30 * HOUR)
    assert (night.report.paused, night.turn, heard_since(scene)) == (True, "night-1", [])

    scene.ask("Marisa", "reanuda")
    assert not night.report.paused
    assert (scene.news("Ana"), scene.news("Bea")) == ("", "")
    assert "Dani" in scene.news("Carlos")


def test_a_text_that_was_waiting_in_the_backup_and_went_since_does_not_go_again(scene, night, tmp_path):
    scene.write("Bea", "protejo a Dani")
    scene.wait_for(lambda: any(row.answers_id and row.status == "pending" for row in night.queued("Receipt")))
    with forgotten(scene, tmp_path):
        scene.wait()
        assert "Dani" in scene.news("Bea")
    night.act("resume")
    assert scene.news("Bea") == ""


def test_turns_that_were_judged_since_are_caught_up_with_in_silence(scene, night, tmp_path):
    with forgotten(scene, tmp_path):
        night.quiet_first_night()
        night.all_vote("Eva", but=["Eva"])
        night.vote("Eva", "Dani")
        night.close()
        before = (night.turn, night.dead, night.cards, night.due)
    assert (night.turn, night.dead, night.cards, night.due) == before
    assert before[:2] == ("night-2", ["Eva"])
    report = scene.news("Marisa")
    assert "He reconocido" in report
    assert "Ya no sé nada" not in report
    assert night.ask("resume").to_agree is None
    scene.wait()
    resumed, *reminders = heard_since(scene)
    assert resumed.startswith("Se reanuda")
    assert all(text.startswith("Aún no tengo tu") for text in reminders)


def test_turns_that_she_closed_early_are_caught_up_with_in_silence(scene, night, tmp_path):
    with forgotten(scene, tmp_path):
        night.order(Ana="espío a Dani")
        scene.write("Bea", "protejo a Dani")
        scene.clock.advance_to(scene.now + 5 * SECOND)
        night.act("close")
        scene.wait(10 * MINUTE)
        night.order(Bea="protejo a Gala")
        night.all_vote("Eva", but=["Eva"])
        night.act("close")
        scene.wait(10 * MINUTE)
        night.order(Carlos="espío a Ana")
        before = (night.turn, night.dead, night.cards, night.due, night.state.orders)
    assert (night.turn, night.dead, night.cards, night.due, night.state.orders) == before
    assert before[:2] == ("night-2", ["Eva"])
    assert night.ask("resume").to_agree is None
    scene.wait()
    resumed, *reminders = heard_since(scene)
    assert resumed.startswith("Se reanuda")
    assert all(text.startswith("Aún no tengo tu") for text in reminders)


def test_an_early_close_is_not_guessed_at_if_an_order_may_have_missed_it(scene, night, tmp_path):
    with forgotten(scene, tmp_path):
        night.ask("close", WITHOUT_ASKING)
        scene.clock.advance_to(scene.now + 5 * SECOND)
        night.order(Carlos="espío a Ana")
        assert night.turn == "day-1"
    assert (night.turn, "Ya no sé nada" in scene.news("Marisa")) == ("night-1", True)


def test_a_verdict_that_cannot_be_reached_again_waits_for_her_say(scene, day, tmp_path):
    with forgotten(scene, tmp_path):
        day.all_vote("Eva", but=["Eva"])
        day.act("vote", player="Eva", target="Dani")
        day.act("close")
        verdict = day.posts()[-1]
        assert day.dead == ["Eva"]
    assert "Ya no sé nada" in scene.news("Marisa")
    assert (day.turn, len(day.votes)) == ("day-1", 6)
    warning = day.ask("resume")
    assert f"p={verdict.id}" in str(warning.lines[0])
    scene.wait()
    assert (day.report.paused, heard_since(scene)) == (True, [])
    day.ask("resume", warning.to_agree)
    assert not day.report.paused


def test_her_old_commands_are_not_carried_out_again(scene, day, tmp_path):
    with forgotten(scene, tmp_path):
        scene.ask("Marisa", "pausa")
        scene.ask("Marisa", "reanuda")
    assert "no he ejecutado: 2" in scene.news("Marisa")
    assert (day.report.paused, heard_since(scene)) == (True, [])


def test_an_order_that_was_deleted_from_the_inbox_costs_no_card(scene, night, tmp_path):
    with forgotten(scene, tmp_path):
        order = scene.write("Bea", "protejo a Dani")
        night.order(Ana="espío a Dani", Carlos="espío a Dani")
        order.place = Place.DELETED
    night.act("resume")
    night.close()
    assert (night.turn, night.cards) == ("day-1", [])


def test_a_game_that_ended_since_ends_again_without_a_word(scene, day, tmp_path):
    with forgotten(scene, tmp_path):
        day.all_vote("Ana", but=["Ana"])
        day.vote("Ana", "Bea")
        day.close()
    assert (day.report.stage, heard_since(scene)) == ("ended", [])
    assert "hasta el final" in scene.news("Marisa")


def test_roles_that_were_dealt_since_are_not_sent_again(scene, tmp_path):
    game = scene.new_game()
    game.wait_for_greetings()
    with forgotten(scene, tmp_path):
        for name in CAST:
            scene.write(name, "aquí estoy", subject="Re: Titanic")
        scene.wait(10 * MINUTE)
    assert game.turn == "night-1"
    game.act("resume")
    assert len(heard_since(scene)) == 1


def test_a_village_and_its_den_catch_up(tmp_path):
    scene = Village(tmp_path, ["loups"])
    with scene.exits:
        game = scene.start_game()
        with forgotten(scene, tmp_path):
            scene.say("Luc", "loups", "On mange Ana")
            scene.play_until(game, "day-1")
        assert (game.turn, game.dead) == ("day-1", ["Ana"])
        assert "J'y ai reconnu" in scene.news("Margaux").replace("’", "'")
        game.act("resume")
        assert len(heard_since(scene)) == 1


def test_a_chronicle_asks_its_storyteller_again_for_what_she_had_decided(scene, tmp_path):
    players = [scene.member(name).name for name in ("Inès", "Marc")]
    topic = scene.board.new_topic(scene.member("Salomé"), "Disette", "La chronique.")
    create_game(scene.context, NewGame(topic.url, players, "challenges", "Disette", "Salomé", seed="s"))
    scene.wait()
    scene.ask("Salomé", SHEETS)
    with forgotten(scene, tmp_path):
        scene.ask("Inès", "Action mentale : je fouille le bureau. Papier")
        scene.ask("Salomé", "difficulté 3")
    assert "Je ne sais plus rien" in scene.news("Salomé")
    assert len(scene.questions()) == 1
    Play(scene, "Disette", topic, players).act("resume")
    assert (len(heard_since(scene)), scene.news("Inès")) == (1, "")


@pytest.mark.parametrize("changed", ["before the verdict", "after the verdict"])
def test_a_verdict_that_quotes_a_post_is_recognised_though_the_post_has_changed(
    scene, day, tmp_path, monkeypatch, changed
):
    post, tell = argue(day, "Ana"), Narrator.tell

    def tell_and_quote(narrator, event, stage):
        told = tell(narrator, event, stage)
        return Draft(f"{told.text}\n{stage.argument_in(post.id)}") if isinstance(event, VerdictGiven) else told

    # Whether a theme quotes anybody is a matter of lots.
    monkeypatch.setattr(Narrator, "tell", tell_and_quote)
    steps = [lambda: scene.board.edit_post(post, f"{OTHER_LINE}\n[color=red]Dani[/color]"), day.close]
    with forgotten(scene, tmp_path):
        day.all_vote("Dani", but=["Ana"])
        for step in steps if changed == "before the verdict" else reversed(steps):
            step()
    assert day.posts(OTHER_LINE if changed == "before the verdict" else LINE)
    assert (day.turn, day.dead) == ("night-2", ["Dani"])
    assert day.ask("resume").to_agree is None
    with day.table() as table:
        assert OTHER_LINE in table.session.get_one(SeenPost, (table.game.id, post.id)).html
