"""Who can read which forum, and when."""

import pytest

from conteur.boards.board import BoardError
from conteur.service.actions.clues import set_clue
from conteur.service.actions.ending import cancel_game
from conteur.service.actions.players import remove_player
from tests.rooms.village import CAST
from tests.service.scene import HOUR, MINUTE, plain


def test_access_follows_the_game(village):
    scene = village("loups", "sorciere", "cupidon", "amoureux")
    scene.forums["loups"].group.members |= {scene.member("Ana"), scene.member("Margaux")}
    game = scene.start_game(CAST | {"Sabine": "sorciere", "Eros": "cupidon"})
    assert scene.inside("loups") == {"Luc", "Rémi", "Margaux"}
    assert [scene.inside(room) for room in ("sorciere", "cupidon", "amoureux")] == [{"Sabine"}, {"Eros"}, set()]
    assert scene.topic_of("loups").url in scene.messages("Luc")[-1].text

    assert scene.say("Eros", "cupidon", "Je lie Ana et Chloé") == ""
    assert "Chloé" in scene.news("Eros")
    assert (scene.inside("cupidon"), scene.inside("amoureux")) == (set(), {"Ana", "Chloé"})

    scene.say("Luc", "loups", "On mange Bob")
    assert "Bob" in scene.say("Sabine", "sorciere", "Je sauve Bob")
    scene.play_until(game, "day-1")
    assert (game.dead, scene.inside("sorciere")) == ([], {"Sabine"})

    game.all_vote("Luc")
    scene.play_until(game, "wolves-2")
    assert scene.inside("loups") == {"Rémi", "Margaux"}

    scene.say("Sabine", "sorciere", "J'empoisonne Denis")
    scene.play_until(game, "day-2")
    assert (game.dead, scene.inside("sorciere")) == (["Luc", "Denis"], set())

    game.master(cancel_game)
    assert [scene.inside(room) for room in ("loups", "amoureux")] == [{"Margaux"}, set()]
    assert len(scene.board.topics_in(scene.forums["Archives"])) == 4


def test_an_idle_poll_costs_one_request_for_each_watched_topic_and_the_inbox(village):
    scene = village("loups", "voyante", "tavernier", reminder_field="Rappels")
    scene.start_game(CAST | {"Irma": "voyante", "Gus": "tavernier"})
    for number in range(25):
        scene.board.post(scene.member("Luc"), scene.topic_of("loups"), f"Grr, {number} fois.")
    scene.wait(3 * MINUTE)
    before = scene.board.request_count
    scene.run_until(scene.now + MINUTE)
    assert scene.board.request_count - before == 4


def test_the_master_gets_the_list_where_the_bot_leads_no_group(village):
    scene = village("loups")
    group = scene.forums["loups"].group
    group.leaders, group.members = set(), {scene.bot}
    game = scene.start_game()
    assert "Luc et Rémi" in plain(scene.messages("Margaux")[-1].text)
    game.master(remove_player, "Luc")
    assert "Retirer\xa0: Luc." in scene.news("Margaux")
    game.master(cancel_game)
    assert "Retirer\xa0: Rémi." in scene.news("Margaux")


def test_nobody_enters_while_an_old_den_is_there(village):
    scene = village("loups", archive_forum=None)
    old = scene.board.new_topic(scene.bot, "L'an passé", "Nos secrets.", scene.forums["loups"])
    scene.start_game()
    assert old.url in scene.messages("Margaux")[0].text
    assert scene.inside("loups") == set()
    scene.ask("Luc", "Loups : tu es là ?")
    assert "tu es là" in scene.news("Rémi")

    old.forum = scene.forums["Archives"]
    scene.wait(HOUR)
    assert scene.inside("loups") == {"Luc", "Rémi"}
    assert scene.topic_of("loups").url in scene.messages("Rémi")[-1].text


def test_an_old_den_of_the_same_name_is_archived_and_a_members_topic_is_left_to_the_master(village):
    scene = village("loups", "voyante")
    den = scene.board.new_topic(scene.bot, "Brume", "L'antre.", scene.forums["loups"])
    scene.board.post(scene.bot, den, "Au menu : Ana.")
    chat = scene.board.new_topic(scene.member("Ana"), "Recettes", "La soupe.")
    chat.forum = scene.forums["voyante"]
    scene.new_game(CAST | {"Irma": "voyante"})
    scene.wait(4 * MINUTE)
    assert (den.forum, chat.forum) == (scene.forums["Archives"], scene.forums["voyante"])
    assert chat.url in scene.messages("Margaux")[0].text


def test_two_games_never_share_a_forum(village):
    scene = village("loups")
    first = scene.start_game()
    scene.start_game({f"{name} II": role for name, role in CAST.items()}, name="Givre")
    assert (scene.inside("loups"), scene.topic_of("loups").title) == ({"Luc", "Rémi"}, "Brume")
    assert "une autre partie" in scene.messages("Margaux")[-1].text

    first.master(cancel_game)
    assert (scene.inside("loups"), scene.topic_of("loups").title) == ({"Luc II", "Rémi II"}, "Givre")


@pytest.mark.parametrize(
    ("flaw", "warning", "topics"),
    [
        (lambda scene: setattr(scene.forums["loups"], "counts_posts", True), "compteur", 1),
        (lambda scene: scene.forums["loups"].group.leaders.add(scene.member("Ana")), "responsable", 0),
        (lambda scene: setattr(scene.bot, "may_start_topics", False), "pas le droit", 0),
    ],
)
def test_the_master_hears_of_an_unsafe_forum_before_the_deal(village, flaw, warning, topics):
    scene = village("loups")
    flaw(scene)
    game = scene.new_game()
    scene.wait(4 * MINUTE)
    assert game.report.stage == "greeting"
    assert warning in scene.news("Margaux")
    assert len(scene.board.topics_in(scene.forums["loups"])) == topics


def test_a_lost_answer_starts_no_second_topic(village, monkeypatch):
    scene = village("loups")
    start_topic = scene.adapter.start_topic

    def lose_the_answer(*arguments):
        start_topic(*arguments)
        raise BoardError("The board did not answer in time.")

    monkeypatch.setattr(scene.adapter, "start_topic", lose_the_answer)
    scene.start_game()
    assert len(scene.topic_of("loups").posts) == 1
    assert scene.inside("loups") == {"Luc", "Rémi"}


def test_a_clue_is_open_to_review_until_it_is_sent_or_rewritten(village):
    scene = village("tavernier")
    game = scene.start_game(CAST | {"Gus": "tavernier"}, clues="review")
    scene.run_until(game.due - HOUR)
    assert len(scene.questions()) == 1
    scene.play_until(game, "night-1")
    assert (scene.questions(), len(scene.topic_of("tavernier").posts)) == ([], 2)

    scene.play_until(game, "wolves-2")
    assert len(scene.questions()) == 1
    game.master(set_clue, "Luc a de grandes dents.")
    assert scene.questions() == []


@pytest.mark.slow
def test_a_retry_does_not_wait_out_a_clock_that_was_put_back(village):
    scene = village("loups")
    game = scene.start_game()
    with game.table() as table:
        remove_player(table, "Luc")
        table.forum_of("loups").retry_at = scene.now + 2 * HOUR
    scene.wait()
    assert scene.inside("loups") == {"Rémi"}
