"""Orders by mail, against a real Dovecot over TLS."""

import re
from email.message import EmailMessage

import pytest

from conteur.mail.tokens import find_tokens
from conteur.practice.mailbox import reply_to
from conteur.service.actions.clock import close_turn
from conteur.service.views import status
from tests.service.scene import CAST, HOUR, MINUTE, SECOND

BEA = "bea@example.org"


@pytest.fixture
def scene(stage):
    return stage(mail=True)


@pytest.fixture
def night(scene):
    """Bea, the Doctora, has given her address and confirmed it."""
    game = scene.resume_game(hello={"Bea": f"Correo: {BEA}"})
    scene.confirm_address("Bea", BEA)
    scene.skip_news()
    return game


def last_mail(scene, address=BEA):
    return " ".join(scene.mails(address)[-1].get_content().split())


def send(scene, sender, subject, text, **headers):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, scene.post_office.account.address, subject
    for name, value in headers.items():
        mail[name.replace("_", "-")] = value
    mail.set_content(text)
    scene.post_office.deliver(mail.as_bytes())
    scene.wait()


def test_no_secret_goes_to_an_address_until_it_is_confirmed(scene):
    game = scene.resume_game(hello={"Bea": f"Correo: {BEA}"})
    scene.mail(BEA, "Se ha equivocado de persona. Sí, usted.")
    scene.wait()
    assert "sin el código" in scene.news("Bea")
    game.order(Ana="mato a Bea", Carlos="espío a Ana")
    game.close()
    assert len(scene.mails(BEA)) == 1
    assert "Doctora" not in last_mail(scene)


@pytest.mark.slow
def test_the_words_that_bring_in_the_code_are_not_taken_for_an_order(scene):
    scene.resume_game(hello={"Bea": f"Correo: {BEA}"})
    code = re.findall(r"\b\d{6}\b", " ".join(message.text for message in scene.messages("Bea")))[-1]
    scene.mail(BEA, f"The code is {code}")
    scene.wait()
    told = scene.news("Bea") + " ".join(mail.get_content() for mail in scene.mails(BEA))
    assert "Dirección confirmada" in told and "No he anotado nada" not in told


def test_a_player_just_presses_reply(scene, night):
    scene.mail(BEA, "hola! esta noche protejo a dani, gracias")
    scene.wait()
    assert "Anotado para la noche 1: proteger a Dani" in last_mail(scene)
    assert scene.mails(BEA)[-1]["Auto-Submitted"] == "auto-replied"
    assert scene.news("Bea") == ""


def test_a_message_then_a_mail_then_a_drunk_one(scene, night):
    scene.ask("Bea", "protejo a Dani")
    scene.mail(BEA, "protejo a Eva")
    scene.wait()
    assert "proteger a Eva" in scene.ask("Bea", "protejo a Bea")
    night.order(Ana="mato a Eva", Carlos="espío a Ana")
    night.close()
    assert night.dead == []


def test_an_older_mail_that_is_read_later_does_not_replace_a_newer_message(scene, night):
    scene.post_office.stop()
    scene.mail(BEA, "protejo a Eva")
    scene.wait()
    scene.ask("Bea", "protejo a Dani")
    scene.post_office.start()
    scene.wait(10 * MINUTE)
    assert "vale un mensaje que enviaste después" in last_mail(scene)
    assert "proteger a Dani" in last_mail(scene)


def test_a_mail_that_arrived_before_the_deadline_counts(scene, night):
    night.order(Ana="mato a Eva", Carlos="espío a Ana")
    due = night.due
    scene.run_until(due - 10 * SECOND)
    scene.clock.advance_to(due - 2 * SECOND)
    scene.mail(BEA, "protejo a Eva")
    scene.clock.advance_to(due + MINUTE)
    scene.wait()
    assert night.turn == "day-1"
    assert night.dead == night.cards == []


def test_a_mail_thirty_seconds_late_is_refused_with_both_times(scene, night):
    night.order(Ana="mato a Eva", Carlos="espío a Ana")
    due = night.due
    scene.run_until(due - 10 * SECOND)
    scene.clock.advance_to(due + 30 * SECOND)
    scene.mail(BEA, "protejo a Eva")
    scene.wait()
    assert night.dead == ["Eva"]
    assert any("22:00:30" in mail.get_content() for mail in scene.mails(BEA))


def test_a_mailbox_that_is_down_across_the_deadline_moves_it(scene, night):
    night.order(Ana="mato a Eva", Carlos="espío a Ana")
    due = night.due
    scene.run_until(due - 20 * MINUTE)
    scene.post_office.stop()
    scene.wait()
    scene.run_until(due + 20 * MINUTE)
    assert night.turn == "night-1"
    scene.post_office.start()
    scene.wait(10 * MINUTE)
    assert night.posts("Cambio de plazo")
    assert night.dead == night.cards == []


def test_a_game_in_which_nobody_uses_mail_does_not_wait_for_the_mailbox(scene, snapshots):
    game = scene.restore(snapshots["night"])
    game.order(Ana="mato a Eva", Bea="protejo a Dani", Carlos="espío a Ana")
    scene.run_until(game.due - 20 * MINUTE)
    scene.post_office.stop()
    game.close()
    assert game.dead == ["Eva"]


def test_reminders_go_by_message_and_by_mail_under_a_subject_that_tells_nothing(scene, night):
    scene.run_until(night.due - HOUR)
    assert "Aún no tengo tu orden" in scene.news("Bea")
    assert "Aún no tengo tu orden" in last_mail(scene)
    assert scene.mails(BEA)[-1]["Subject"].startswith(scene.messages("Ana")[-1].subject)


def test_a_from_address_alone_proves_nothing_until_its_owner_says_yes(scene, night):
    send(scene, BEA, "mi orden", "protejo a Eva", Reply_To="impostor@example.org")
    assert night.state.orders == []
    assert "Si lo has escrito tú" in last_mail(scene)
    assert scene.mails("impostor@example.org") == []
    scene.mail(BEA, "sí")
    scene.wait()
    assert "Anotado para la noche 1: proteger a Eva" in last_mail(scene)


def test_a_yes_confirms_the_mail_that_it_answers_and_no_other(scene, night):
    send(scene, BEA, "mi orden", "protejo a Eva")
    request = scene.mails(BEA)[-1]
    send(scene, BEA, "falso", "protejo a Ana")
    scene.post_office.deliver(reply_to(request, BEA, "sí"))
    scene.wait()
    assert "proteger a Eva" in last_mail(scene)
    assert len(night.state.orders) == 1


def test_an_unconfirmed_order_is_shown_to_the_master_before_any_card(scene, night):
    night.order(Ana="mato a Eva", Carlos="espío a Ana")
    send(scene, BEA, "mi orden", "protejo a Eva")
    night.close()
    assert night.cards == []
    assert "protejo a Eva" in scene.questions()[0].text


def test_a_leaked_token_is_useless_from_another_address(scene, night):
    sent = len(scene.post_office.sent)
    send(scene, "impostor@example.org", scene.mails(BEA)[-1]["Subject"], "protejo a Ana")
    send(scene, "stranger@example.org", "hola", "estado")
    assert night.state.orders == []
    assert len(scene.post_office.sent) == sent


def test_giving_the_address_again_replaces_the_token(scene, night):
    leaked = scene.mails(BEA)[-1]["Subject"]
    scene.ask("Bea", f"mi correo es {BEA}")
    assert find_tokens(scene.mails(BEA)[-1]["Subject"]) != find_tokens(leaked)
    send(scene, BEA, leaked, "protejo a Ana")
    assert night.state.orders == []


def test_a_member_who_can_not_send_messages_joins_by_mail(scene):
    game = scene.new_game()
    game.wait_for_greetings()
    (token,) = find_tokens(scene.messages("Bea")[0].text)
    send(scene, BEA, token.upper(), "Personaje: Lady Pamplona")
    assert f"Dirección confirmada: {BEA}" in scene.news("Bea")
    game.order(**{name: "presente" for name in CAST if name != "Bea"})
    assert "Doctora" in last_mail(scene)


def test_a_holiday_reply_gets_no_answer(scene, night):
    sent = len(scene.post_office.sent)
    send(scene, BEA, scene.mails(BEA)[-1]["Subject"], "protejo a Ana hasta el lunes", Auto_Submitted="auto-replied")
    assert night.state.orders == []
    assert len(scene.post_office.sent) == sent


@pytest.mark.slow
def test_a_robot_that_answers_everything_is_cut_off(scene, night):
    answered = 0
    for _ in range(25):
        if len(scene.mails(BEA)) > answered:
            answered = len(scene.mails(BEA))
            scene.mail(BEA, "Su incidencia ha sido registrada, ¿desea algo más?")
        scene.wait()
    assert len(scene.mails(BEA)) == answered <= 12


def test_our_own_receipt_pasted_back_is_not_an_order(scene, night):
    scene.mail(BEA, "protejo a Dani")
    scene.wait()
    receipt = scene.mails(BEA)[-1]
    scene.ask("Bea", "protejo a Eva")
    send(scene, BEA, receipt["Subject"], "gracias\n\n" + receipt.get_content())
    assert len(night.state.orders) == 2


def test_a_bounce_is_reported_to_the_master(scene, night):
    ours = scene.mails(BEA)[-1]
    send(scene, "MAILER-DAEMON@example.org", "Undelivered Mail", "No such user", In_Reply_To=ours["Message-ID"])
    assert "No he podido enviar un correo a Bea" in scene.news("Marisa")


def test_an_address_that_the_server_refuses_is_reported_to_the_master(scene):
    scene.post_office.refusals[BEA] = "550 5.1.1 No such user"
    scene.start_game(hello={"Bea": f"Correo: {BEA}"})
    assert any("No he podido enviar un correo" in message.text for message in scene.messages("Marisa"))


def test_an_unreadable_mail_is_set_aside_and_the_next_is_read(scene, night):
    subject = scene.mails(BEA)[-1]["Subject"].split()[-1]
    scene.post_office.deliver(
        f"From: {BEA}\r\nSubject: {subject}\r\nContent-Type: text/plain; charset=klingon\r\n\r\n\xf1".encode("latin-1")
    )
    scene.mail(BEA, "protejo a Dani")
    scene.wait()
    assert "proteger a Dani" in last_mail(scene)
    assert len(status.set_aside(scene.context)) == 1
    assert "un mensaje de Bea y lo he apartado" in scene.news("Marisa")
    assert "No he podido leer" in scene.news("Bea")


def test_unreadable_junk_is_set_aside_without_troubling_anybody(scene, night):
    scene.post_office.deliver(b"From: junk@example.org\r\nContent-Type: image/gif\r\n\r\nGIF89a")
    night.order(Ana="mato a Eva", Bea="protejo a Dani")
    night.close()
    assert len(status.set_aside(scene.context)) == 1
    assert scene.news("Marisa") == ""
    assert night.cards == [("Carlos", "inaction")]


def test_a_renumbered_mailbox_repeats_no_order(scene, night):
    scene.mail(BEA, "protejo a Dani")
    scene.wait()
    sent = len(scene.post_office.sent)
    scene.post_office.change_uid_validity()
    scene.wait()
    assert len(scene.post_office.sent) == sent
    scene.mail(BEA, "protejo a Eva")
    scene.wait()
    assert len(night.state.orders) == 2


def test_a_character_name_can_not_add_a_header(scene):
    scene.start_game(hello={"Bea": f"Personaje: X\nBcc: spy@example.org\nCorreo: {BEA}"})
    assert all(mail["Bcc"] is None and mail["To"] == BEA for mail in scene.post_office.sent)
    assert scene.mails("spy@example.org") == []


def test_she_can_close_a_turn_without_a_mailbox_that_is_down(scene, night):
    scene.post_office.stop()
    scene.wait()
    night.master(close_turn, False)
    assert night.turn == "night-1"
    night.master(close_turn, False, True)
    assert night.turn == "day-1"
    assert night.cards == []


def test_the_same_whisper_can_be_sent_again_to_somebody_else(scene):
    game = scene.start_game(CAST | {"Bea": "susurrante"}, hello={"Bea": f"Correo: {BEA}"})
    scene.confirm_address("Bea", BEA)
    for target in ("Dani", "Eva"):
        scene.mail(BEA, f"susurro a {target}:\nNo te fíes de nadie en este barco, amigo")
        scene.wait()
    assert "Anotado para la noche 1: susurrar a Eva" in last_mail(scene)
    assert len(game.state.orders) == 2
