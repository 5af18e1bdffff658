"""The game, player, turn or time that she names. None is guessed: a near miss gets the nearest choices."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from difflib import get_close_matches

from sqlalchemy import select

from conteur.errors import UserError
from conteur.game.timers import Timer
from conteur.game.values import Turn
from conteur.phrases import Phrase
from conteur.reading.words import folded_words
from conteur.service.actions.times import read_time
from conteur.service.context import ACTIVE, Context
from conteur.service.table import Table
from conteur.store.tables import Game, Holder


@contextmanager
def table_named(context: Context, name: str, even_if_over: bool = False) -> Iterator[Table]:
    with context.database.transaction() as session:
        games = {game.name.casefold(): game for game in session.scalars(select(Game))}
        game = games.get(name.strip().replace("’", "'").casefold())
        if game is None:
            active = [game.name for game in games.values() if game.stage in ACTIVE] or Phrase("none")
            raise UserError(Phrase("There is no game named {name}. Under way: {games}.", name=name, games=active))
        if game.stage not in ACTIVE and not even_if_over:
            raise UserError(Phrase("{game} is over.", game=game.name))
        if game.board not in context.config.boards:
            raise UserError(
                Phrase(
                    "{game} is played on [boards.{board}], which the config no longer has.",
                    game=game.name,
                    board=game.board,
                )
            )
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


def require_playing(table: Table) -> None:
    if table.game.stage != "playing":
        raise UserError(Phrase("{game} has not begun yet.", game=table.game.name))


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
    """A "+" length runs from `counted_from`, or from now if that is later. A day with no hour takes its hour."""
    return read_time(written, local(table, table.now), local(table, counted_from)).astimezone(UTC)
