"""Before the deal: a test exchange with every player."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from sqlalchemy import select

from conteur.game.commands import Begin
from conteur.service import notices
from conteur.service.board_notices import SlowDeal
from conteur.service.context import log, offline_board
from conteur.service.deliver.flood import time_to_send
from conteur.service.deliver.outbox import UNSENT
from conteur.service.modes.read_only import mail_offers
from conteur.service.rooms.access import rooms_are_ready
from conteur.service.signups.dealing import setup_of
from conteur.service.signups.starting import is_leaving, leave_signup_topic
from conteur.service.table import Table
from conteur.service.takeover.starting import advance_takeover
from conteur.store.tables import Holder, Outgoing
from conteur.store.takeovers import Takeover

SLOW_DEAL = timedelta(minutes=20)


def advance_lobby(table: Table) -> None:
    game = table.game
    if taken := table.session.get(Takeover, game.id):
        advance_takeover(table, taken)
        return
    if game.stage == "preparing" and is_leaving(table):
        leave_signup_topic(table)
        return
    if game.topic_id is None or any(holder.wanted for holder in game.seats):
        return
    if not table.rules.deals_roles or game.mode != "live":
        table.apply_together([Begin()], "daemon", None, also=mail_offers(table))
        return
    if game.stage == "preparing":
        game.stage, game.greeting_ends_at = "greeting", table.now + table.timing.greeting_wait
        _warn_if_slow(table)
        greet(table, game.seats)
        log.info("%s: greeting %d players", game.name, len(game.seats))
        return
    if not rooms_are_ready(table):
        return
    greetings, waits = _greetings(table), setup_of(table).waits_for_answers
    unreachable = [holder for holder in game.seats if greetings.get(holder.seat) != "sent"]
    silent = [holder for holder in game.seats if waits and not holder.heard and holder not in unreachable]
    if not unreachable and not silent:
        table.apply(Begin())
    elif table.open_questions():
        return
    elif game.greeting_ends_at is None:
        # She chose to wait. Whoever had turned messages off may have turned them on again.
        game.greeting_ends_at = table.now + table.timing.greeting_wait
        greet(table, [holder for holder in unreachable if greetings.get(holder.seat) not in UNSENT])
    elif table.now >= game.greeting_ends_at or (not waits and _failed_in_a_hurry(table, greetings)):
        game.greeting_ends_at = None
        table.tell(notices.DealAnyway(_seats(silent), _seats(unreachable)))


def _warn_if_slow(table: Table) -> None:
    """Each player gets a greeting, a receipt for his answer and his role."""
    length = time_to_send(offline_board(table.context, table.game.board).abilities, 3 * len(table.game.seats) + 1)
    if length >= SLOW_DEAL:
        table.tell(SlowDeal(length // timedelta(minutes=1)))


def _failed_in_a_hurry(table: Table, greetings: Mapping[str | None, str]) -> bool:
    """She wanted no wait, so she is asked as soon as every greeting has been tried. If she then waits, so does it."""
    return not any(status in UNSENT for status in greetings.values()) and table.first_time("asked in a hurry")


def greet(table: Table, holders: Sequence[Holder]) -> None:
    mail, until = table.context.config.mail, table.game.greeting_ends_at or table.now + table.timing.greeting_wait
    for holder in holders:
        table.tell(notices.Greeting(holder.seat, until, mail.address if mail else None, holder.token if mail else None))


def _greetings(table: Table) -> dict[str | None, str]:
    """What became of the last greeting to each seat."""
    rows = select(Outgoing.seat, Outgoing.status).where(
        Outgoing.game_id == table.game.id, Outgoing.label == notices.Greeting.__name__, Outgoing.kind == "message"
    )
    return {row.seat: row.status for row in table.session.execute(rows.order_by(Outgoing.id))}


def _seats(holders: Sequence[Holder]) -> tuple[str, ...]:
    return tuple(holder.seat for holder in holders)
