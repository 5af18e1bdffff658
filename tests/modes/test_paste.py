"""The bot may read and not write, so the game master copies each text."""

import pytest

from conteur.errors import UserError
from conteur.service.signups.opening import open_signups
from conteur.service.starting.creation import NewGame
from conteur.service.views import unsent
from tests.modes.by_hand import as_guest, begin, chronicle, paste_all, receive, shown, to_paste, view, written
from tests.service.scene import CAST, HOUR, MINUTE, Play, plain

ORDERS = {"Ana": "mato a Eva", "Bea": "protejo a Dani", "Carlos": "espío a Ana"}


def taken_back(game):
    game.act("mode", mode="paste")
    assert "a Marisa, y no al bot" in plain(to_paste(game)[0].text)
    paste_all(game)
    return game


@pytest.mark.slow
def test_a_whole_game_on_a_board_that_can_only_be_read(scene):
    guest, game = as_guest(scene), begin(scene.new_game(), "paste")
    assert sorted((each.kind, each.to) for each in to_paste(game)) == [("message", name) for name in CAST]
    assert (game.report.mode, game.report.to_paste, game.report.has_messages_to_paste) == ("paste", 0, True)
    paste_all(game)
    assert "proteger a Dani" in receive(game, **ORDERS)
    assert to_paste(game) == []
    game.close()
    scene.answer("yes")
    assert (game.dead, game.timer.running, game.report.to_paste) == (["Eva"], False, 1)
    paste_all(game)
    assert game.timer.running
    game.all_vote("Ana", but=["Ana"])
    game.vote("Ana", "Bea")
    scene.wait()
    assert to_paste(game) == []
    game.close()
    assert game.report.winner
    assert {each.link for each in to_paste(game) if each.kind == "post"} == {game.topic.url}
    paste_all(game)
    assert view(game, lambda table: table.state.cards) == written(scene) == []
    assert guest.asked == {"me", "find_member"}


def test_the_night_waits_for_her_and_an_order_pasted_late_still_counts(scene, night):
    taken_back(night)
    receive(night, Ana="mato a Eva", Carlos="espío a Ana")
    scene.run_until(night.due + 14 * HOUR)
    assert (night.turn, to_paste(night)) == ("night-1", [])
    assert "¿Has pegado ya todas las órdenes" in shown(night)
    receive(night, Bea="protejo a Dani")
    assert "sent by the deadline" in receive(night, Bea="[quote]protejo a Gala[/quote]protejo a Eva")
    assert "will be read once" in night.act("received", player="Ana", text="mato a Gala", sent="22:30")
    scene.answer("yes")
    assert (night.turn, night.dead, night.cards) == ("day-1", [], [])


@pytest.mark.parametrize(("reminds", "cards"), [(True, 1), (False, 0)])
def test_a_card_takes_a_reminder_that_she_pasted(scene, night, reminds, cards):
    taken_back(night)
    receive(night, Ana="mato a Eva", Carlos="espío a Ana")
    scene.run_until(night.due - HOUR)
    (reminder,) = to_paste(night)
    assert reminder.to == "Bea"
    if reminds:
        night.act("pasted", number=reminder.number)
    night.close()
    scene.answer("yes")
    assert (night.turn, len(night.cards)) == ("day-1", cards)


def test_a_moved_deadline_withdraws_the_question(scene, night):
    taken_back(night).close()
    assert len(scene.questions()) == 1
    night.act("deadline", time="+3h")
    assert scene.questions() == []


def test_a_question_back_waits_to_be_pasted_and_his_answer_completes_the_order(scene, night):
    taken_back(night)
    assert "Copy this back to Bea" in receive(night, Bea="protejo a")
    assert [each.to for each in to_paste(night)] == ["Bea"]
    scene.wait()
    assert "proteger a Eva" in receive(night, Bea="Eva")


def chapter_to_paste(game):
    receive(taken_back(game), **ORDERS)
    game.act("close")
    return next(each for each in to_paste(game) if each.kind == "post")


def test_only_her_post_opens_the_vote_even_if_she_retouches_it(scene, night):
    chapter = chapter_to_paste(night)
    night.post("Dani", chapter.text)
    night.post("Marisa", "Enseguida va el capítulo.")
    scene.wait()
    assert not night.timer.running
    words = chapter.text.split(" ")
    night.post("Marisa", " ".join(["¡Buenos días!", *words[:20], "ejem", *words[21:]]))
    night.vote("Bea", "Ana")
    scene.wait()
    assert night.votes == {"Bea": "Ana"}
    assert "already" in night.act("pasted", number=chapter.number)


def test_she_tells_it_in_her_own_words_and_gives_the_link(scene, night):
    chapter = chapter_to_paste(night)
    post = night.post("Marisa", "Eva ha muerto. A votar.")
    scene.wait(5 * MINUTE)
    night.vote("Bea", "Ana")
    night.post("Marisa", "Ánimo.")
    scene.wait()
    with pytest.raises(UserError, match="names no post"):
        night.act("pasted", number=chapter.number, link=scene.adapter.topic_url(night.topic.id))
    night.act("pasted", number=chapter.number, link=scene.adapter.post_url(post.id))
    assert night.votes == {"Bea": "Ana"}


@pytest.mark.slow
def test_a_chapter_added_to_an_older_post_of_hers_opens_the_vote(scene, night):
    post = night.post("Marisa", "Buenas noches.")
    scene.wait(5 * MINUTE)
    chapter = chapter_to_paste(night)
    post.text += " Eva ha muerto. A votar."
    night.vote("Bea", "Ana")
    scene.wait(5 * MINUTE)
    night.act("pasted", number=chapter.number, link=scene.adapter.post_url(post.id))
    assert night.votes == {"Bea": "Ana"}


def test_what_can_not_be_read_changes_nothing(night):
    taken_back(night)
    for verb, arguments, error in [
        ("pasted", {"number": 9999}, "These are: none"),
        ("received", {"player": "Bae", "text": "protejo a Eva"}, "Did you mean: Bea"),
        ("received", {"player": "Bea", "text": " "}, "Paste the words"),
        ("received", {"player": "Bea", "text": "protejo a Eva", "sent": "ayer"}, "21:40"),
        ("received", {"player": "Bea", "text": "protejo a Eva", "sent": "2099-01-01 10:00"}, "Check the date"),
    ]:
        with pytest.raises(UserError, match=error):
            night.ask(verb, **arguments)
    assert night.state.standing_order("2") is None


@pytest.mark.slow
def test_the_bot_takes_over_again_and_sends_what_she_has_not_pasted(scene, night):
    chapter = chapter_to_paste(night)
    assert "not marked as pasted" in str(night.ask("mode", mode="live").lines[-1])
    night.act("mode", mode="live")
    assert [post.text for post in night.posts()].count(chapter.text) == 1
    assert night.timer.running


def test_a_failed_message_is_tried_again_or_given_up(scene, night):
    for name in ("Bea", "Carlos"):
        scene.member(name).accepts_messages = False
    night.order(Bea="protejo a Eva", Carlos="espío a Ana")
    to_bea, to_carlos = view(night, unsent.failed)
    assert (to_bea.to, to_carlos.to) == ("Bea", "Carlos")
    scene.member("Bea").accepts_messages = scene.member("Carlos").accepts_messages = True
    night.act("resend", number=to_bea.number)
    assert night.ask("resend", number=to_carlos.number, drop=True).to_agree
    night.act("resend", number=to_carlos.number, drop=True)
    assert "proteger a Eva" in scene.news("Bea")
    assert (scene.news("Carlos"), view(night, unsent.failed)) == ("", [])
    with pytest.raises(UserError, match="not waiting"):
        night.act("resend", number=to_bea.number)


def test_a_chapter_that_is_given_up_opens_the_vote_all_the_same(night):
    night.act("resend", number=chapter_to_paste(night).number, drop=True)
    assert night.timer.running


@pytest.mark.slow
def test_orders_by_mail_need_no_pasting(stage):
    scene = stage(mail=True)
    game = scene.start_game(hello={"Bea": "mi correo es bea@example.org"})
    scene.confirm_address("Bea", "bea@example.org")
    taken_back(game)
    scene.mail("bea@example.org", "protejo a Eva")
    scene.wait()
    assert "proteger a Eva" in scene.mails("bea@example.org")[-1].get_content()
    assert to_paste(game) == []


@pytest.mark.slow
def test_a_village_plays_to_its_end_without_its_forums_or_a_ranking_post(village):
    scene = village("loups")
    guest, game = as_guest(scene), begin(scene.new_game(), "paste")
    paste_all(game, "Margaux")
    receive(game, Luc="je vote pour Ana", Rémi="je vote pour Ana")
    while game.turn != "day-1":
        game.close()
        scene.answer("yes")
        paste_all(game, "Margaux")
    assert game.dead == ["Ana"]
    game.act("kill", player="Luc")
    game.act("kill", player="Rémi")
    game.act("close")
    paste_all(game, "Margaux")
    scene.wait(HOUR)
    assert game.report.winner
    assert guest.asked == {"me", "find_member"}


@pytest.mark.slow
def test_a_chronicle_s_scene_is_found_in_its_own_topic(scene):
    guest, game, salome = as_guest(scene), chronicle(scene, "paste"), scene.member("Salomé")
    cell = scene.board.new_topic(salome, "Cellule", "Il fait nuit.")
    paste_all(game, "Salomé")
    game.act("direct", text=f"scène Cellule : Albin, Boris {cell.url}")
    (opening,) = (each for each in to_paste(game) if each.kind == "post")
    assert opening.link == cell.url
    scene.board.post(salome, cell, opening.text)
    scene.wait()
    assert game.report.to_paste == 0
    paste_all(game, "Salomé")
    receive(game, Luc="Action physique : je mords Albin")
    receive(game, Ana="Action mentale : je domine Boris. Ciseaux")
    assert "Luc" in [each.to for each in to_paste(game)]
    receive(game, Luc="papier")
    assert guest.asked == {"me", "find_member"}


@pytest.mark.slow
def test_a_chapter_under_review_is_not_offered_until_she_approves_it(night):
    receive(taken_back(night), **ORDERS)
    night.act("review")
    night.act("close")
    assert (to_paste(night), night.report.drafts) == ([], 1)
    night.act("approve")
    assert {each.to for each in to_paste(night)} >= {None, "Eva", "Carlos"}


@pytest.mark.slow
def test_the_list_of_sign_ups_is_one_post_and_one_edit_at_a_time(scene):
    as_guest(scene)
    topic = scene.board.new_topic(scene.member("Marisa"), "Titanic", "Apuntaos.")
    open_signups(scene.context, NewGame(topic.url, [], name="Titanic", master="Marisa", mode="paste"))
    game = Play(scene, "Titanic", topic, [])
    scene.wait()
    paste_all(game)
    listing = topic.posts[-1]
    for name in ("Ana", "Bea"):
        game.post(name, "Me apunto")
        scene.wait()
    (edit,) = to_paste(game)
    assert (edit.kind, edit.link) == ("edit", scene.adapter.post_url(listing.id))
    scene.board.edit_post(listing, edit.text)
    scene.wait(HOUR)
    assert to_paste(game) == []


@pytest.mark.slow
def test_a_village_that_is_taken_back_posts_in_its_den_through_her(village):
    scene = village("loups")
    game = scene.start_game()
    assert "private forums is yours" in str(game.ask("mode", mode="paste").lines[-1])
    game.act("mode", mode="paste")
    assert "et non au bot" in to_paste(game)[0].text
    before = written(scene)
    scene.say("Luc", "loups", "On mange Ana")
    den = scene.topic_of("loups")
    assert {(each.to, each.link) for each in to_paste(game) if each.kind == "room"} == {("loups", den.url)}
    game.act("kill", player="Rémi")
    assert (scene.inside("loups"), written(scene)) == ({"Luc", "Rémi"}, before)
