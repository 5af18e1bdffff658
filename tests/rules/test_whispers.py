import pytest

from conteur.game.commands import Ruling
from conteur.game.values import RuleError
from conteur.rules.titanic.events import AnswerNoted, AnswerRelayed, AnswerToReview, Found
from tests.rules.table import MINUTE, RULES, answer, block, kill, protect, spy, titanic, whisper


@pytest.fixture
def game():
    """The day after Uxía has whispered to Bea."""
    game = titanic(ana="sectaria", uxia="susurrante", bea="doctora")
    game.night(ana=spy("p1"), uxia=whisper("bea"), bea=protect("p1"))
    return game


def choose(game, question, name):
    (command,) = next(choice for choice in question.choices if choice.name == name).commands
    return game.do(command)


def test_a_whisper_arrives_unsigned_even_if_both_die():
    game = titanic(ana="sectaria", uxia="susurrante", jon="justiciera")
    words = whisper("p1")
    night = game.night(ana=kill("uxia"), jon=kill("p1"), uxia=words)
    assert night.learned("p1") == {"whisper": words.text}
    assert "uxia" not in repr(night.to("p1").one(Found))


def test_a_blocked_whisper_never_arrives_and_can_not_be_answered():
    game = titanic(ana="sectaria", uxia="susurrante")
    assert game.night(ana=block("uxia"), uxia=whisper("p1")).learned("p1") == {}
    assert game.order("p1", answer()).refused == {"p1": "nothing_to_answer"}


def test_three_words_go_back_at_once_and_only_once(game):
    words = answer(3)
    assert "answer" in RULES.menu(game.ship, "bea").own
    assert game.order("bea", words) == [AnswerRelayed("uxia", "bea", words.text), AnswerNoted("bea", "relayed")]
    assert game.order("bea", answer(1)).refused == {"bea": "nothing_to_answer"}


def test_nobody_else_may_answer(game):
    assert game.order("p1", answer()).refused == {"p1": "nothing_to_answer"}


def test_an_answer_neither_replaces_an_order_nor_counts_as_one(game):
    game.order("bea", answer())
    assert "bea" in game.owing("night-2")
    game.order("bea", protect("p2"))
    assert RULES.standing_order(game.ship, "bea").targets == ("p2",)


def test_four_words_are_refused_and_she_may_try_again(game):
    told = game.order("bea", answer(4))
    assert (told.refused, told.to("uxia")) == ({"bea": "answer_too_long"}, [])
    assert game.order("bea", answer(2)).one(AnswerRelayed).text.count == 2


def test_the_answer_is_due_when_the_next_night_closes(game):
    game.lynch("p1")
    assert "answer" in RULES.menu(game.ship, "bea").own
    game.night()
    assert game.order("bea", answer()).refused == {"bea": "nothing_to_answer"}


def test_a_slow_answer_to_one_whisper_does_not_use_up_the_next(game):
    game.lynch("p1")
    in_time = game.due("night-2") - MINUTE
    game.night(uxia=whisper("bea"))
    assert game.order("bea", answer(), sent_at=in_time).refused == {"bea": "seen_late"}
    assert game.order("bea", answer()).one(AnswerNoted).outcome == "relayed"


def test_an_answer_that_names_a_role_waits_for_the_game_master(game):
    words = answer(names_a_role=True)
    told = game.order("bea", words)
    assert (told.one(AnswerNoted).outcome, told.to("uxia")) == ("held", [])
    assert game.order("bea", answer()).refused == {"bea": "nothing_to_answer"}
    assert choose(game, told.one(AnswerToReview), "yes").one(AnswerRelayed).text == words.text


def test_if_she_sleeps_it_is_vetoed_and_may_be_written_again(game):
    question = game.order("bea", answer(names_a_role=True)).one(AnswerToReview)
    assert choose(game, question, question.choices[0].name) == [AnswerNoted("bea", "vetoed")]
    assert game.order("bea", answer()).one(AnswerRelayed).to == "uxia"


def test_a_veto_after_the_next_night_leaves_no_second_try(game):
    question = game.order("bea", answer(names_a_role=True)).one(AnswerToReview)
    game.lynch("p1")
    game.night()
    assert choose(game, question, "no") == [AnswerNoted("bea", "lapsed")]
    assert game.order("bea", answer()).refused == {"bea": "nothing_to_answer"}


def test_a_question_is_answered_once(game):
    question = game.order("bea", answer(names_a_role=True)).one(AnswerToReview)
    choose(game, question, "yes")
    with pytest.raises(RuleError, match="no longer matters"):
        game.do(Ruling(question.question, "yes"))
