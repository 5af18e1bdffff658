import re
from dataclasses import replace

from conteur.boards.board import BoardError
from conteur.clock import FastClock
from conteur.mail.mailbox import AddressRefused, MailError
from tests.contacts.village import MINUTE

ADDRESS = "dani@example.org"


def confirmed(village):
    """Dani's address is confirmed, and his first reminder by mail has gone."""
    game = village({"Dani": ADDRESS}).open_turn()
    game.confirm("Dani")
    game.go_to_reminder().run()
    assert game.labels()["Dani"] == ["ContactNoted"]
    return game


def test_an_address_gets_one_invitation_and_nothing_else_until_it_is_confirmed(village):
    game = village({"Dani": ADDRESS, "Eva": ADDRESS.upper()}).open_turn()
    news = game.news()
    assert [label for label, _ in news["Dani"]] == ["ContactNoted", "TurnOpen"]
    game.fields["Dani"] = "MP"
    game.go_to_reminder().run().close_turn()
    game.fields["Dani"] = ADDRESS
    game.open_turn()
    (invitation,) = game.letters
    assert not re.search(r"\d{6}|Dani", invitation.text)
    assert "ct-" not in str(news)


def test_confirming_takes_both_the_token_and_that_members_code(village):
    game = village({"Dani": ADDRESS, "Eva": ADDRESS}).open_turn()
    code = re.search(r"\b\d{6}\b", str(game.news()["Dani"]))[0]
    (invitation,) = game.letters
    forged = type(invitation)(ADDRESS, "Partie", "", "<other@example.org>")
    assert game.reply(forged, code) == "ignored"
    game.reply(invitation, "oui")
    game.reply(invitation, code, b"Auto-Submitted: auto-replied\r\n")
    assert "sin tu código" in str(game.news()["Dani"])
    game.reply(invitation, code, sender="elsewhere@example.org")
    labels = game.go_to_reminder().run().labels()
    assert (labels["Dani"], labels["Eva"]) == (["ContactNoted"], ["DeadlineNear"])
    assert [letter.to for letter in game.letters] == [ADDRESS] * 2


def test_stop_in_reply_to_a_reminder_ends_them(village):
    game = confirmed(village)
    assert game.reply(game.letters[-1], "Arrête\n\nDani") == "stopped"
    assert game.labels() == {"Dani": ["ContactNoted"]}
    assert (game.close_turn().open_turn().news(), len(game.letters)) == ({}, 2)


def test_a_stranger_who_was_invited_stops_nothing(village):
    game = village({"Dani": ADDRESS}).open_turn()
    game.news()
    game.reply(game.letters[0], "stop")
    assert game.go_to_reminder().run().labels()["Dani"] == ["DeadlineNear"]


def test_an_order_in_reply_to_a_reminder_is_not_taken_and_he_is_told(village):
    game = confirmed(village)
    assert [game.reply(game.letters[-1], "espío a Ana") for _ in range(2)] == ["ignored"] * 2
    ((_, text),) = game.news()["Dani"]
    assert "no cuenta" in text


def test_after_a_bounce_they_come_by_private_message(village):
    game = confirmed(village)
    letter = game.letters[-1]
    bounce = type(letter)(ADDRESS, "Undelivered Mail Returned to Sender", "", letter.message_id)
    assert game.reply(bounce, "No such user", sender="MAILER-DAEMON@example.org") == "automatic"
    assert "No he conseguido" in str(game.news()["Dani"])
    assert game.close_turn().open_turn().labels() == {"Dani": ["TurnOpen"]}


def test_a_refused_address_falls_back_at_once(village):
    game = confirmed(village).close_turn()
    game.mail_error = AddressRefused("No such user.")
    assert game.open_turn().labels() == {"Dani": ["ContactNoted", "TurnOpen"]}


def test_the_invitation_outlasts_a_failing_server(village):
    game = village({"Dani": ADDRESS})
    game.mail_error = MailError("The SMTP server failed.")
    game.open_turn().run(MINUTE).run(2 * MINUTE).run(4 * MINUTE).mail_error = None
    assert len(game.run(8 * MINUTE).run(20 * MINUTE).letters) == 1


def test_with_no_mailbox_they_come_by_private_message(village):
    (_, explanation), (label, _) = village({"Dani": ADDRESS}, mail=False).open_turn().news()["Dani"]
    assert ("no tengo buzón" in explanation, label) == (True, "TurnOpen")


def test_nothing_is_copied_to_the_address_that_he_sends_orders_from(village):
    game = village({"Dani": ADDRESS})
    with game.table() as table:
        holder = table.holder(game.seats["Dani"])
        holder.address, holder.address_confirmed, holder.token = "orders@example.org", True, "ct-" + "a" * 20
    assert game.open_turn().labels() == {"Dani": ["ContactNoted", "TurnOpen"]}


def test_a_retry_does_not_wait_out_a_clock_that_was_put_back(village):
    game = village({"Dani": "dani@example.org"})
    game.board_error, game.mail_error = BoardError("HTTP 500"), MailError("down")
    game.open_turn()
    for mended in ("board_error", "mail_error"):
        assert not game.letters
        setattr(game, mended, None)
        game.clock = FastClock(game.clock.now() - 10 * MINUTE)
        game.context = replace(game.context, clock=game.clock)
        game.run()
    assert [letter.to for letter in game.letters] == ["dani@example.org"]
