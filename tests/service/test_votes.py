"""Names in red, from the page to the count."""

import pytest

from conteur.service.actions.players import remove_player, replace_player
from tests.service.scene import CAST, DAY, HOUR, MINUTE, SECOND, plain


def test_red_is_a_vote_however_it_is_written(scene, day):
    day.post("Ana", "[color=red]Dani[/color]")
    day.post("Bea", "[b][color=#F00]dani[/color][/b]")
    day.post("Carlos", "[url=https://example.org][color=#BF0000]Fermin[/color][/url]")
    scene.wait()
    assert day.votes == {"Ana": "Dani", "Bea": "Dani", "Carlos": "Fermín"}


def test_what_only_resembles_red_is_no_vote(scene, day):
    day.post("Ana", "[color=pink]Dani[/color]")
    day.post("Bea", "[color=orange]Dani[/color]")
    day.post("Carlos", "[size=1][color=red]Dani[/color][/size]")
    day.post("Dani", "[code][color=red]Eva[/color][/code]")
    day.post("Eva", "[quote][color=red]Dani[/color][/quote] No estoy de acuerdo.")
    day.post("Fermín", "[quote][color=red]Dani[/color]")
    scene.wait()
    assert day.votes == {}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Pues yo voto a Dani", "no está en rojo"),
        ("[color=FF0000]Dani[/color]", "etiqueta de color"),
        ("[color=red]Torcuato[/color]", "no es de nadie"),
        ("[color=red]Marisa[/color]", "no es de nadie"),
        ("[color=red]Dani o Eva[/color]", "varios nombres"),
    ],
)
def test_a_failed_vote_is_explained_at_once_and_can_be_cast_again(scene, day, text, why):
    day.post("Gala", text)
    scene.wait()
    assert why in scene.news("Gala")
    assert why in day.last("Recuento")
    day.vote("Gala", "Eva")
    scene.wait()
    assert day.votes == {"Gala": "Eva"}


def test_a_vote_before_the_chapter_does_not_count_and_its_author_is_told(scene, night):
    night.vote("Gala", "Dani")
    scene.wait()
    assert "aún no estaba abierta" in scene.news("Gala")
    assert night.quiet_first_night().votes == {}


def test_the_count_is_one_post_with_a_link_to_each_vote(scene, day):
    posts = []
    for voter in ("Ana", "Bea", "Carlos"):
        posts.append(day.vote(voter, "Dani"))
        scene.wait()
    (count,) = day.posts("Recuento")
    assert "Dani, 6 puntos" in plain(count.text)
    assert all(f"p={post.id}#p{post.id}]" in count.text for post in posts)


def test_the_first_vote_is_final(scene, day):
    day.vote("Gala", "Dani")
    scene.wait()
    for text in ("[color=red]Eva[/color]", "Retiro mi voto"):
        day.post("Gala", text)
        scene.wait()
        assert "Sigue en pie tu voto a Dani" in scene.news("Gala")
    assert day.votes == {"Gala": "Dani"}


def test_an_unmarked_edit_changes_no_vote_and_the_master_gets_both_texts(scene, day):
    post = day.post("Gala", "Primero: [color=red]Dani[/color]")
    scene.wait()
    scene.board.edit_post(post, "Mejor: [color=red]Eva[/color]")
    scene.wait()
    assert day.votes == {"Gala": "Dani"}
    assert "mensaje editado" in day.last("Recuento")
    told = scene.news("Marisa")
    assert "Primero: Dani" in told
    assert "Mejor: Eva" in told


def test_mending_a_typo_beside_a_vote_troubles_nobody(scene, day):
    post = day.post("Gala", "Boto a [color=red]Dani[/color]")
    scene.wait()
    scene.board.edit_post(post, "Voto a [color=red]Dani[/color]")
    scene.wait()
    assert scene.news("Marisa") == scene.news("Gala") == ""


def test_a_deleted_vote_stands(scene, day):
    post = day.vote("Gala", "Dani")
    scene.wait()
    scene.board.delete_post(post)
    scene.wait(HOUR)
    assert day.votes == {"Gala": "Dani"}
    assert "mensaje borrado" in day.last("Recuento")
    assert "ha borrado" in scene.news("Marisa")


def test_a_vote_added_by_an_edit_pages_back_dates_from_when_it_was_seen(scene, day):
    post = day.post("Gala", "Todavía lo estoy pensando.")
    for number in range(25):
        day.post("Ana", f"Charla {number}")
    scene.wait(HOUR)
    edited_at = scene.now
    scene.board.edit_post(post, "Ya está: [color=red]Dani[/color]")
    scene.wait(HOUR)
    assert day.votes == {"Gala": "Dani"}
    assert day.state.ballot.votes[0].sent_at >= edited_at


def test_an_edit_after_the_close_changes_nothing(scene, day):
    chat, vote = day.post("Gala", "Luego voto."), day.vote("Eva", "Dani")
    day.all_vote("Dani", but=["Gala", "Eva"])
    day.close()
    count = day.last("Recuento")
    scene.board.edit_post(chat, "[color=red]Ana[/color]")
    scene.board.edit_post(vote, "[color=red]Ana[/color]")
    day.order(Ana="mato a Carlos", Bea="protejo a Carlos", Carlos="espío a Ana")
    day.close()
    assert day.cards == [("Gala", "abstention")]
    assert plain(day.posts("Día 1 · Recuento")[0].text) == count
    assert day.votes == {}


@pytest.mark.parametrize(("ruling", "points"), [("yes", 14), ("no", 12)])
def test_an_edit_on_either_side_of_the_deadline_is_for_the_master_to_decide(scene, day, ruling, points):
    post = day.post("Gala", "Luego voto.")
    day.all_vote("Dani", but=["Gala"])
    scene.run_until(day.due - 20 * SECOND)
    scene.board.edit_post(post, "[color=red]Dani[/color]")
    day.close()
    assert not day.posts("Veredicto")
    assert "¿Cuenta este voto?" in scene.news("Marisa")
    scene.answer(ruling)
    assert f"Dani, {points} puntos" in day.last("Veredicto")
    assert day.cards == []


def test_a_vote_approved_late_counts_at_its_own_time(scene, day):
    scene.member("Gala").needs_approval = True
    held = day.vote("Gala", "Dani")
    scene.member("Gala").needs_approval = False
    for number in range(15):
        day.post("Ana", f"Charla {number}")
    scene.wait()
    day.vote("Gala", "Eva")
    scene.wait()
    assert day.votes == {"Gala": "Eva"}
    scene.board.approve(held)
    scene.wait(HOUR)
    assert day.votes == {"Gala": "Dani"}


def test_a_vote_approved_after_the_verdict_brings_the_offer_of_a_pardon(scene, day):
    scene.member("Gala").needs_approval = True
    held = day.vote("Gala", "Dani")
    day.all_vote("Dani", but=["Gala"])
    day.order(Ana="mato a Carlos", Bea="protejo a Carlos", Carlos="espío a Ana")
    day.close()
    day.close()
    assert day.cards == [("Gala", "abstention")]
    scene.board.approve(held)
    scene.wait(HOUR)
    assert "había cumplido a tiempo" in scene.news("Marisa")
    scene.answer("yes")
    assert day.cards == []
    assert day.votes == {}


def test_a_renamed_player_keeps_the_seat_and_answers_to_both_names(scene, day):
    scene.member("Dani").name = "Comodoro"
    day.vote("Dani", "Eva")
    scene.wait()
    day.vote("Ana", "Comodoro")
    day.vote("Bea", "Dani")
    scene.wait()
    assert day.votes == {"Dani": "Eva", "Ana": "Dani", "Bea": "Dani"}
    assert "Comodoro, 4 puntos" in day.last("Recuento")


def test_red_from_a_spectator_or_the_master_is_ignored(scene, day):
    day.vote("Mirón", "Dani")
    day.vote("Marisa", "Dani")
    scene.wait()
    assert day.votes == {}
    assert "No cuentan" not in day.last("Recuento")
    assert scene.news("Mirón") == ""


def test_a_vote_for_a_player_who_is_then_removed_earns_no_card(scene, day):
    day.vote("Gala", "Eva")
    day.all_vote("Dani", but=["Gala"])
    day.master(remove_player, "Eva")
    assert "Puedes votar de nuevo" in scene.news("Gala")
    day.close()
    assert day.dead == ["Dani", "Eva"]
    assert day.cards == []


def test_the_dead_vote_with_one_point_and_are_not_chased(scene, night):
    night.order(Ana="mato a Eva", Bea="protejo a Dani", Carlos="espío a Dani")
    night.close()
    scene.wait(DAY)
    scene.skip_news()
    night.all_vote("Dani")
    scene.run_until(night.due - 5 * MINUTE)
    assert scene.news("Eva") == ""
    night.vote("Eva", "Ana")
    night.close()
    assert "Ana, 1 punto" in night.last("Veredicto")


def test_a_vote_posted_just_before_its_author_was_replaced_stands(scene, day):
    scene.member("Hugo")
    day.vote("Gala", "Dani")
    scene.clock.sleep(5)
    day.master(replace_player, "Gala", "Hugo")
    assert day.votes == {"Gala": "Dani"}


def test_deleting_a_vote_for_somebody_since_replaced_is_reported(scene, day):
    scene.member("Hugo")
    post = day.vote("Eva", "Carlos")
    scene.wait()
    day.master(replace_player, "Carlos", "Hugo")
    scene.board.delete_post(post)
    scene.wait(HOUR)
    assert "ha borrado" in scene.news("Marisa")


def test_a_first_vote_stays_first_though_it_was_edited_before_it_was_read(scene, day):
    first = day.vote("Gala", "Dani")
    scene.clock.sleep(600)
    day.vote("Gala", "Eva")
    scene.board.edit_post(first, "Lo tengo muy claro: [color=red]Dani[/color]")
    scene.wait()
    assert day.votes == {"Gala": "Dani"}


def test_a_name_that_could_be_the_masters_or_a_players_is_asked_about(scene):
    game = scene.start_game(CAST | {"Marco": "pasajero"}).quiet_first_night()
    game.vote("Gala", "Mar")
    assert "Marco o Marisa" in scene.ask("Bea", "protejo a mar")
    assert "Marco o Marisa" in scene.news("Gala")
    assert game.votes == {}
