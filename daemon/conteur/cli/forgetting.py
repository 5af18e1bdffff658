"""Erasing a member's private data."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from conteur.cli.common import config_option, open_context, say, yes_option
from conteur.errors import UserError

if TYPE_CHECKING:
    from conteur.service.forgetting.erasing import Erasure

OUT_OF_REACH = (
    "This does not reach backups, the board (with the bot's inbox, and their profile's field for reminders), "
    "the mailbox, or what others have received."
)


@click.command()
@click.argument("member")
@yes_option
@config_option
def forget(member: str, yes: bool, config: Path) -> None:
    """Erase a member's addresses and private messages.

    Their name, posts, moves and XP stay, so their games are whole. It shows what it will erase, and asks first.
    """
    from sqlalchemy.exc import DBAPIError

    from conteur.cli.terminal import has_terminal
    from conteur.service.forgetting.erasing import erase
    from conteur.service.forgetting.traces import find_member
    from conteur.store.compacting import compact

    with open_context(config) as context:
        with context.database.transaction() as session:
            found = find_member(session, member)
            number, plan = found.id, erase(context, session, found)
            session.rollback()
        _show(plan)
        if plan.erased and not yes:
            if not has_terminal():
                raise UserError("Nothing was erased. To go ahead, add --yes.")
            click.confirm("This can't be undone. Erase them?", abort=True)
        if plan.erased or yes:
            with context.database.transaction() as session:
                erase(context, session, find_member(session, f"#{number}"))
        try:
            # Also with nothing to erase, since an earlier run may have stopped here.
            compact(context.database)
        except (UserError, DBAPIError) as error:
            cause = error if isinstance(error, UserError) else context.database.explain(error)
            raise UserError(f"The rows are erased, but not yet their traces on disk: run this again. {cause}") from None
    say(f"{'Erased. ' if plan.erased else ''}{OUT_OF_REACH}")


def _show(plan: "Erasure") -> None:
    who = f"{plan.name} (on {plan.board})"
    say(f"To be erased, of {who}:" if plan.erased else f"There is nothing to erase of {who}.")
    for what, count in plan.erased.items():
        say(f"  {count:>5}  {what}")
    if plan.games:
        say(
            f"They keep their seat and their orders in {', '.join(plan.games)}, and play on by private message. "
            "What is written from now on is stored: run this again after the game."
        )
    if plan.under_way:
        say(f"Kept, since a running game has still to read or send them: {plan.under_way} of their messages.")
    if plan.shared_addresses:
        say("Another member has given an address of theirs too, and keeps it.")


COMMANDS: tuple[click.Command, ...] = (forget,)
