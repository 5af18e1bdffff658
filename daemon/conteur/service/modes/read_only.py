"""Games on a board that the bot can only read."""

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.board_notices import OrdersByMail
from conteur.service.context import Context, offline_board
from conteur.service.people.codes import confirmation_code
from conteur.service.table import Table


def may_write(context: Context, board: str) -> bool:
    return context.config.boards[board].logs_in and offline_board(context, board).abilities.writes


def check_mode(context: Context, board: str, mode: str) -> None:
    if mode == "live" and not may_write(context, board):
        raise UserError(
            Phrase(
                "The bot can only read this forum. Choose paste mode, where you post its texts and players may send"
                " their orders by mail, or shadow mode."
            )
        )


def mail_offers(table: Table) -> list[OrdersByMail]:
    """One for each player, once."""
    game, mail = table.game, table.context.config.mail
    if mail is None or game.mode != "paste" or may_write(table.context, game.board):
        return []
    return [
        OrdersByMail(holder.seat, mail.address, holder.token, confirmation_code(table, holder))
        for holder in game.seats
        if holder.token and holder.address is None and table.first_time(f"mail-offer:{holder.token}")
    ]
