"""Each of these once went wrong, when faults were played against the service."""

import pytest

from conteur.boards.board import BoardError
from tests.service.scene import HOUR, MINUTE, server_error


def put_our_clock_back(scene, length):
    """The board's goes on as it was."""
    scene.clock.sleep(-length.total_seconds())
    scene.skew_the_boards_clock(length)


def test_a_receipt_whose_answer_was_lost_just_before_our_clock_was_put_back_goes_once(scene, night):
    scene.board.lose_next_answer()
    scene.write("Bea", "protejo a Dani")
    before = len(scene.messages("Bea"))
    scene.wait_for(lambda: len(scene.messages("Bea")) > before)
    put_our_clock_back(scene, 10 * MINUTE)
    scene.wait(30 * MINUTE)
    assert scene.news("Bea").count("Anotado") == 1


@pytest.mark.parametrize("failing", ["send_message", "list_inbox"])
def test_a_retry_does_not_wait_for_the_hour_by_which_our_clock_was_put_back(scene, night, monkeypatch, failing):
    with monkeypatch.context() as patch:
        patch.setattr(scene.adapter, failing, server_error)
        night.order(Bea="protejo a Dani")
    put_our_clock_back(scene, HOUR)
    scene.wait(5 * MINUTE)
    assert "Anotado" in scene.news("Bea")


def test_an_order_is_taken_though_our_clock_was_put_back_to_before_the_deal(scene, night):
    put_our_clock_back(scene, HOUR)
    assert "Anotado" in scene.ask("Bea", "protejo a Dani")


def test_an_order_is_taken_though_our_clock_was_before_the_deal_only_while_it_was_fetched(scene, night):
    put_our_clock_back(scene, HOUR)
    scene.write("Bea", "protejo a Dani")
    for worker in scene.rehearsal.daemon.workers:
        worker.step()
    scene.clock.sleep(HOUR.total_seconds())
    scene.skew_the_boards_clock(0 * HOUR)
    scene.wait(5 * MINUTE)
    assert "Dani" in scene.news("Bea")


def test_a_message_does_not_overtake_an_earlier_one_that_failed_to_open(scene, night, monkeypatch):
    failing, read = [scene.write("Bea", "protejo a Dani").id], scene.adapter.read_message

    def read_message(message_id):
        if message_id in failing:
            failing.clear()
            raise BoardError("The board did not answer in time.")
        return read(message_id)

    monkeypatch.setattr(scene.adapter, "read_message", read_message)
    scene.write("Bea", "protejo a Eva")
    scene.wait(5 * MINUTE)
    first, second = (message.text for message in scene.messages("Bea")[-2:])
    assert ("Dani" in first, "Eva" in first, "Eva" in second) == (True, False, True)


def test_her_command_is_heeded_though_the_inbox_could_not_be_read_until_after_she_wrote(scene, monkeypatch):
    game = scene.new_game()
    with monkeypatch.context() as patch:
        patch.setattr(scene.adapter, "list_inbox", server_error)
        game.wait_for_greetings()
        scene.news("Marisa")
        scene.write("Marisa", "estado")
        scene.wait()
    scene.wait(10 * MINUTE)
    assert "Titanic" in scene.news("Marisa")
