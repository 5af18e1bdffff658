"""Private messages to game masters while the database can't be written. A board's own worker sends them."""

from datetime import timedelta

from conteur.boards.board import Board, BoardError, LoginRefused, Unreachable
from conteur.service.context import Context

RETRY = timedelta(minutes=2)


def send_urgent(context: Context, name: str, board: Board) -> None:
    waiting = context.vitals.urgent[name]
    if not waiting:
        return
    message, now = waiting[0], context.clock.now()
    if message.retry_at and now < message.retry_at:
        return
    tried_at, message.first_tried_at = message.first_tried_at, message.first_tried_at or now
    message.retry_at = now + RETRY
    try:
        if not (tried_at and board.find_message(message.member_id, message.text, tried_at, ())):
            board.send_message(message.member_id, message.subject, message.text)
    except (LoginRefused, Unreachable):
        pass
    except BoardError as error:
        # The others wait as long, and then go first, in case this one is the cause.
        waiting.rotate(-1)
        waiting[0].retry_at = now + max(error.retry_after or RETRY, RETRY)
        return
    waiting.popleft()
