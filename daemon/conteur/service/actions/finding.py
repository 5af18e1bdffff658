"""The game, player, turn or time that she names. None is guessed: a near miss gets the nearest choices."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from difflib import get_close_matches

from sqlalchemy import select

from conteur.errors import UserError
from conteur.game.options import parse_duration, parse_hour
from conteur.game.timers import Timer
from conteur.game.values import Turn
from conteur.phrases import Phrase
from conteur.reading.words import folded_words
from conteur.service.context import ACTIVE, Context
from conteur.service.hours import next_occurrence
from conteur.service.table import Table
from conteur.store.tables import Game, Holder


@contextmanager
def table_named(context: Context, name: str, even_if_over: bool = False) -> Iterator[Table]:
    with context.database.transaction() as session:
        games = {game.name.casefold(): game for game in session.scalars(select(Game))}
        game = games.get(name.strip().casefold())
        if game is None:
            active = [game.name for game in games.values() if game.stage in ACTIVE] or Phrase("none")
            raise UserError(Phrase("There is no game named {name}. Under way: {games}.", name=name, games=active))
        if game.stage not in ACTIVE and not even_if_over:
            raise UserError(Phrase("{game} is over.", game=game.name))
        if game.board not in context.config.boards:
            raise UserError(f"{game.name} is played on [boards.{game.board}], which the config no longer has.")
        yield Table(context, session, game)


def find_player(table: Table, name: str) -> Holder:
    """By his name, or else by that name or a nickname with accents and signs aside, if it fits only him."""
    seats = table.game.seats
    holders = {holder.wanted.casefold(): holder for holder in seats if holder.wanted}
    holders |= {holder.name.casefold(): holder for holder in seats}
    if holder := holders.get(name.strip().casefold()):
        return holder
    words = folded_words(name)
    fits = [holder for holder in seats if words and words in map(folded_words, (holder.name, *holder.nicknames))]
    if len(fits) == 1:
        return fits[0]
    if not seats:
        raise UserError(
            Phrase("{game} has no player named {name}. Nobody is enrolled yet.", game=table.game.name, name=name)
        )
    near = fits or [holders[key] for key in get_close_matches(name.casefold(), holders)] or seats
    raise UserError(
        Phrase(
            "{game} has no player named {name}. Did you mean: {choices}?",
            game=table.game.name,
            name=name,
            choices=[holder.name for holder in near],
        )
    )


def open_timer(table: Table) -> Timer:
    if table.game.stage == "signups":
        raise UserError(Phrase("{game} is still taking sign-ups.", game=table.game.name))
    timer = table.state.next_timer()
    if timer is None:
        raise UserError(Phrase("{game} has no open turn yet.", game=table.game.name))
    return timer


def turn_title(turn: Turn) -> Phrase:
    titles = {
        "day": Phrase("day {number}", number=turn.number),
        "night": Phrase("night {number}", number=turn.number),
        "tiebreak": Phrase("the tiebreak of day {number}", number=turn.number),
        "cupid": Phrase("Cupid's choice"),
        "wolves": Phrase("the wolves' vote of night {number}", number=turn.number),
    }
    return titles.get(turn.kind) or Phrase("{kind} {number}", kind=turn.kind, number=turn.number)


def local(table: Table, moment: datetime) -> datetime:
    return moment.astimezone(table.state.options.zone)


def find_time(table: Table, written: str, counted_from: datetime) -> datetime:
    """A length after `counted_from` or after now, whichever is later; the next time that it is an hour; or a date."""
    zone, written = table.state.options.zone, written.strip()
    try:
        if written.startswith("+"):
            return max(counted_from, table.now.replace(second=0, microsecond=0)) + parse_duration(written[1:])
        if re.fullmatch(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d", written):
            return datetime.fromisoformat(written).replace(tzinfo=zone).astimezone(UTC)
        return next_occurrence(parse_hour(written), table.now, zone)
    except (ValueError, OverflowError):
        raise UserError(
            Phrase('Write the time as "+6h", "22:00" or "2027-01-31 22:00". Hours are those of {zone}.', zone=zone)
        ) from None
