"""The answer to a whisper: once, in three words at most, and giving away no role."""

from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.values import Turn
from conteur.rules.titanic.events import AnswerNoted, AnswerRelayed, AnswerToReview, OrderRefused
from conteur.rules.titanic.orders import refusal
from conteur.rules.titanic.state import HeldAnswer, Ship, Whisper

MOST_WORDS = 3


def take_answer(ship: Ship, order: Order) -> list[Event]:
    whisper = ship.whisper
    if whisper is None or whisper.to != order.by or order.text is None:
        return [refusal(ship, order, "nothing_to_answer")]
    if ship.night_closed_at and order.sent_at <= ship.night_closed_at:
        # Written before this whisper was out, so it answers an earlier one.
        missed, standing = Turn("night", whisper.night), ship.standing_order(order.by)
        return [OrderRefused(order.by, order, "seen_late", standing, missed, ship.night_closed_at)]
    if order.text.count > MOST_WORDS:
        return [refusal(ship, order, "answer_too_long")]
    ship.whisper = None
    if not order.text.names_a_role:
        return _relay(whisper, order)
    question = f"answer-{order.text.id}"
    ship.held_answers[question] = HeldAnswer(whisper, order)
    return [AnswerNoted(order.by, "held"), AnswerToReview(question, order.by, order.text)]


def rule_on_answer(ship: Ship, question: str, allowed: bool) -> list[Event]:
    held = ship.held_answers.pop(question)
    if allowed:
        return _relay(held.whisper, held.answer)
    may_retry = held.whisper.night == ship.coming_night.number - 1
    if may_retry:
        ship.whisper = held.whisper
    return [AnswerNoted(held.answer.by, "vetoed" if may_retry else "lapsed")]


def _relay(whisper: Whisper, answer: Order) -> list[Event]:
    assert answer.text is not None
    return [AnswerRelayed(whisper.by, whisper.to, answer.text), AnswerNoted(answer.by, "relayed")]
