"""Private messages, from the inbox to the receipt."""

import pytest

from conteur.boards.board import BoardError
from conteur.service.read import conversation
from conteur.service.views import status
from tests.service.scene import CAST, HOUR, MINUTE, SECOND, plain, server_error

WHISPERING = CAST | {"Gala": "susurrante"}


def test_a_plain_order_gets_a_receipt_with_its_action_target_and_night(scene, night):
    assert "Anotado para la noche 1: proteger a Dani" in scene.ask("Bea", "hola! esta noche protejo a dani, gracias")


def test_each_player_is_told_his_results(scene, night):
    night.order(Ana="mato a Eva", Bea="protejo a Dani", Carlos="espío a Ana")
    scene.skip_news()
    night.close()
    assert "Eva" in scene.news("Carlos")
    assert "Te han matado" in scene.news("Eva")
    assert scene.news("Bea") == ""


@pytest.mark.parametrize("text", ["No espío a Dani", "si linchan a Eva, espío a Dani", "espío a Marisa"])
def test_nothing_is_guessed(scene, night, text):
    assert "No he anotado nada" in scene.ask("Carlos", text)
    assert night.state.orders == []


def test_an_order_still_unclear_at_the_close_is_shown_to_the_master_before_any_card(scene, night):
    night.order(Ana="espío a Dani", Bea="protejo a Dani", Carlos="espío a Dani o a Eva")
    night.close()
    assert night.turn == "day-1"
    assert night.cards == []
    assert "espío a Dani o a Eva" in scene.news("Marisa")
    scene.answer("yes")
    assert night.cards == [("Carlos", "inaction")]


def test_the_last_valid_order_stands_and_each_answer_says_so(scene, night):
    scene.ask("Bea", "protejo a Dani")
    assert "proteger a Eva" in scene.ask("Bea", "mejor protejo a Eva")
    for drunk in ("protejo a Bea", "protejo a Torcuato", "¿a qué hora es la cena?"):
        assert "proteger a Eva" in scene.ask("Bea", drunk)
    assert "no tienes ninguna" in scene.ask("Bea", "anulo mi orden")


def test_an_edited_message_gets_a_receipt_for_its_new_text(scene, night):
    message = scene.write("Bea", "protejo a Dani")
    scene.clock.sleep(20)
    scene.board.edit_message(message, "protejo a Eva")
    scene.wait()
    assert "Anotado para la noche 1: proteger a Eva" in scene.news("Bea")


def test_a_lost_target_is_reported_ahead_of_routine_messages_and_costs_no_card(stage, snapshots):
    scene = stage(flood=15)
    game = scene.restore(snapshots["day"])
    game.order(Ana="mato a Eva", Bea="protejo a Eva", Carlos="espío a Dani")
    game.all_vote("Dani", but=["Gala"])
    scene.run_until(game.due - MINUTE)
    scene.skip_news()
    game.close()
    warning = scene.messages("Carlos")[-1]
    assert "Dani ya no está con vida" in plain(warning.text)
    assert "22:30" in warning.text
    assert warning.sent_at < min(scene.messages(name)[-1].sent_at for name in ("Dani", "Gala"))
    game.close()
    assert game.cards == [("Gala", "abstention")]


def test_a_vote_by_message_is_sent_back_to_the_topic(scene, day):
    assert "en color rojo" in scene.ask("Gala", "voto a Dani")
    assert day.votes == {}


def test_a_complaint_goes_to_the_master_and_thanks_go_nowhere(scene, night):
    assert "quien dirige la partida" in scene.ask("Gala", "Oye, me parece fatal que el plazo caiga en domingo")
    assert "caiga en domingo" in scene.news("Marisa")
    assert scene.ask("Gala", "gracias!") == scene.news("Marisa") == ""


def test_a_stranger_gets_no_answer_and_the_master_is_pointed_to_the_command_line(scene, night):
    assert scene.ask("Mirón", "mato a Dani") == ""
    assert "No he hecho nada" in scene.ask("Marisa", "mato a Dani")
    assert night.state.orders == []


def test_a_whisper_is_relayed_at_the_close_unsigned_and_inert(scene):
    game = scene.resume_game(WHISPERING)
    scene.ask("Gala", "susurro a Eva: mato a Dani [spoiler]{{ 7 * 7 }}[/quote][img]x[/img]")
    assert scene.news("Eva") == ""
    game.quiet_first_night()
    relayed = scene.messages("Eva")[-1].text
    assert "mato a Dani [\u200bspoiler]{{ 7 * 7 }}[\u200b/quote][\u200bimg]x" in relayed
    assert "Gala" not in relayed
    assert game.dead == []
    assert "7 * 7" not in str(game.state)


def test_an_answer_to_a_whisper_has_three_words_at_most(scene):
    game = scene.resume_game(WHISPERING)
    game.order(Gala="susurro a Eva: ¿quién eres?")
    game.quiet_first_night()
    assert "más de tres palabras" in scene.ask("Eva", "respondo: no me fío nada")
    assert scene.news("Gala") == ""
    scene.ask("Eva", "respondo: no me fío")
    assert "no me fío" in scene.news("Gala")


@pytest.mark.parametrize(("ruling", "relayed"), [("yes", True), ("no", False)])
def test_an_answer_that_names_a_role_waits_for_the_master(scene, ruling, relayed):
    game = scene.resume_game(WHISPERING)
    game.order(Gala="susurro a Bea: ¿quién eres?")
    game.quiet_first_night()
    scene.ask("Bea", "respondo: soy la doctora")
    assert scene.news("Gala") == ""
    scene.answer(ruling)
    assert ("soy la doctora" in scene.news("Gala")) == relayed


def test_a_lost_player_is_told_where_he_stands(scene, night):
    night.order(Ana="mato a Eva", Carlos="espío a Ana")
    night.close()
    scene.ask("Carlos", "espío a Gala")
    answer = scene.ask("Carlos", "me he perdido")
    for fact in ("Espía", "Eva", "espiar a Gala", "lunes 13 de abril"):
        assert fact in answer
    assert "Tarjetas: una" in scene.ask("Bea", "estado")
    dead = scene.ask("Eva", "estado")
    assert "Has muerto" in dead
    assert not any(secret in dead for secret in ("Ana", "Sectaria", "Carlos"))


def test_a_message_that_breaks_the_reader_is_set_aside_and_blocks_nothing(scene, night, monkeypatch, caplog):
    real = conversation.read_in_any_language

    def fragile(text, *rest):
        if "💥" in text:
            raise ValueError(text)
        return real(text, *rest)

    monkeypatch.setattr(conversation, "read_in_any_language", fragile)
    night.order(Carlos="espío a Dani 💥", Ana="mato a Eva", Bea="protejo a Dani")
    assert "No he podido leer" in scene.news("Carlos")
    assert "lo he apartado" in scene.news("Marisa")
    (item,) = status.set_aside(scene.context)
    assert "espío a Dani" in item.body
    assert "ValueError" in caplog.text
    assert "Dani" not in caplog.text

    night.close()
    assert night.dead == ["Eva"]
    assert night.cards == []


def test_a_message_that_the_board_can_not_show_is_reported_and_nobody_is_carded(scene, night, monkeypatch):
    board = scene.adapter
    broken, real = scene.write("Carlos", "espío a Dani"), board.read_message

    def read_message(message_id):
        if message_id == broken.id:
            raise BoardError("the page has no text")
        return real(message_id)

    monkeypatch.setattr(board, "read_message", read_message)
    night.order(Ana="mato a Eva", Bea="protejo a Dani")
    scene.wait()
    assert "Anotado" in scene.news("Bea")
    scene.wait(HOUR)
    assert "lo he apartado" in scene.news("Marisa")
    night.close()
    assert night.dead == ["Eva"]
    assert night.cards == []


def test_a_message_that_could_not_be_opened_for_a_while_is_read_after_all(scene, night, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(scene.adapter, "read_message", server_error)
        scene.write("Bea", "protejo a Eva")
        scene.wait(10 * MINUTE)
    assert "lo he apartado" in scene.news("Marisa")
    scene.wait()
    assert "Anotado para la noche 1: proteger a Eva" in scene.news("Bea")
    assert status.set_aside(scene.context) == []


def test_an_unclear_order_sent_during_the_deal_is_shown_before_any_card(stage):
    scene = stage(flood=15)
    game = scene.new_game()
    game.wait_for_greetings()
    game.order(**dict.fromkeys(CAST, "aquí estoy"))
    scene.wait_for(lambda: game.report.stage == "playing")
    scene.write("Bea", "protejo a Dani o a Eva")
    scene.wait_for(lambda: game.turn == "night-1")
    game.order(Ana="espío a Dani", Carlos="espío a Dani")
    game.close()
    assert game.cards == []
    assert "protejo a Dani o a Eva" in scene.questions()[0].text


def test_a_receipt_written_while_she_closes_the_turn_names_no_deadline(scene, night):
    scene.write("Bea", "protejo a Dani")
    scene.clock.advance_to(scene.now + 5 * SECOND)
    night.act("close")
    assert scene.news("Bea").split("\n\n")[0].strip() == "Anotado para la noche 1: proteger a Dani."
    assert "se cierra" not in night.queued("Receipt")[-1].text
