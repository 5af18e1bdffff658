"""From sign-ups to the deal."""

import shlex
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from conteur.cli.common import config_option, open_context, open_game, say, yes_option
from conteur.cli.games import game_options, house_options, keywords, show_roll, the_daemon, warn
from conteur.errors import UserError

if TYPE_CHECKING:
    from conteur.service.table import Table


@click.command()
@click.argument("topic_url")
@game_options
@click.option("--size", type=int, help="How many players you want. You are told when there are enough.")
@click.option("--from-post", metavar="LINK", help="The first post that counts: its link, or its number.")
@config_option
def signups(
    topic_url: str,
    rules: str,
    name: str | None,
    master: str | None,
    options: tuple[str, ...],
    size: int | None,
    from_post: str | None,
    config: Path,
) -> None:
    """Open sign-ups for a new game, in a topic.

    The posts already there count, except those from the sign-ups of an earlier game.
    """
    from conteur.service.creation import NewGame
    from conteur.service.signups.opening import open_signups

    plan = NewGame(topic_url, [], rules, name, master, options=house_options(rules, options))
    with open_context(config) as context:
        game = open_signups(context, plan, size, from_post)
        say(f"Sign-ups for {game.name} ({game.rules}) are open.")
        say(f"{the_daemon(context)} will keep a list in the topic. Next: `conteur enrol {shlex.quote(game.name)}`.")


@click.command()
@click.argument("game")
@click.argument("names", nargs=-1)
@click.option("--drop", is_flag=True, help="Take these members off the table, or off the waiting list.")
@yes_option
@config_option
def enrol(game: str, names: tuple[str, ...], drop: bool, yes: bool, config: Path) -> None:
    """Give seats to those who signed up, or to the members named.

    With no NAMES, it shows the proposed roster and asks first.
    """
    from conteur.cli.players import typed_players
    from conteur.service.signups import enrolment

    chosen = typed_players(names)
    if not chosen and (drop or names):
        raise UserError("Whom? Give their names after the game's.")
    chosen = chosen or _confirm_roster(config, game, yes)
    with open_game(config, game) as table:
        if drop:
            had_roles = enrolment.drop(table, chosen)
            say(f"Dropped: {', '.join(chosen)}.")
            for name in had_roles:
                say(f"The role that you gave {name} goes back to the lot.")
        else:
            holders = enrolment.enrol(table, chosen)
            say(f"Enrolled: {', '.join(holder.name for holder in holders)}.")
            if unknown := [holder.name for holder in holders if holder.wanted]:
                say(
                    f"The daemon will look on the board for {', '.join(unknown)}; `conteur status` shows how that goes."
                )
        _show_table(table)


@click.command()
@click.argument("game")
@click.argument("gifts", nargs=-1, metavar="[NAME=ROLE]...")
@click.option("--roles", help="The cast, separated by commas. The plain role fills the other seats.")
@click.option("--reset", is_flag=True, help="Go back to the suggested cast, all dealt by lot.")
@click.option("--show", is_flag=True, help="Show who has which role.")
@config_option
def deal(game: str, gifts: tuple[str, ...], roles: str | None, reset: bool, show: bool, config: Path) -> None:
    """Show or change the deal, until the roles go out.

    NAME=ROLE gives a role of the cast to a player, and NAME= takes it back. The rest are dealt by lot.
    """
    from conteur.service.signups import dealing

    cast = None if roles is None else keywords(roles)
    if cast == []:
        raise UserError("--roles names no role. For the suggested cast, use --reset.")
    with open_game(config, game) as table:
        if gifts or cast or reset:
            dealt = dealing.change_deal(table, cast, _given(table, gifts), reset)
        elif reason := dealing.misfit(table):
            raise UserError(f"Your deal does not fit the table. {reason} Change it, or use --reset.")
        else:
            dealt = dealing.current_deal(table)
    counted = (f"{role} ×{count}" if count > 1 else role for role, count in Counter(dealt.cast).items())
    say(f"{'Suggested' if dealt.is_suggested else 'Your'} cast for {len(dealt.cast)} players: {', '.join(counted)}.")
    if show:
        for holder in table.game.seats:
            say(f"  {holder.name}: {dealt.roles[holder.seat]}{' (by hand)' if holder.seat in dealt.by_hand else ''}")
    else:
        say(f"Dealt by hand: {len(dealt.by_hand) or 'none'}. --show says who has which role.")
    warn(table.game, dealt.warnings)


@click.command()
@click.argument("game")
@click.argument("topic_url")
@click.option("--now", is_flag=True, help="Deal as soon as the greetings are out, without waiting for answers.")
@config_option
def start(game: str, topic_url: str, now: bool, config: Path) -> None:
    """Close the sign-ups, and start the game in a topic of its own."""
    from conteur.service.signups.starting import start_game

    with open_game(config, game) as table:
        start_game(table, topic_url, now)
    names = [holder.name for holder in table.game.seats]
    say(f"{table.game.name} starts, with {len(names)} players: {', '.join(names)}.")
    warn(table.game, table.rules.warnings(table.state))
    then = "send the roles" if now else "send the roles once they have answered"
    say(f"{the_daemon(table.context)} will greet them, and {then}.")


COMMANDS: tuple[click.Command, ...] = (signups, enrol, deal, start)


def _confirm_roster(config: Path, game: str, yes: bool) -> list[str]:
    """She is asked outside any transaction, and gets exactly those whom she was shown."""
    from conteur.service.signups.enrolment import proposed_names
    from conteur.service.signups.roll import report_roll

    with open_game(config, game) as table:
        names = proposed_names(table)
        report = report_roll(table)
    show_roll(report)
    if not names:
        reason = "The table is full" if report.candidates else "No candidate is waiting"
        raise UserError(f"{reason}. To enrol somebody all the same, give the name after the game's.")
    say(f"Proposed: {', '.join(names)}.")
    if not yes:
        click.confirm("Enrol them?", abort=True)
    return names


def _show_table(table: "Table") -> None:
    from conteur.service.signups.dealing import misfit

    say(f"Players in {table.game.name}: {len(table.game.seats)}.")
    if reason := misfit(table):
        say(f"Warning: your deal does not fit the table now. {reason} It is kept; `conteur deal` changes it.")
    warn(table.game, table.rules.warnings(table.state) if table.game.stage != "signups" else [])


def _given(table: "Table", gifts: tuple[str, ...]) -> dict[str, str | None]:
    from conteur.service.actions.finding import find_player

    given: dict[str, str | None] = {}
    for gift in gifts:
        name, equals, written = gift.rpartition("=")
        role = keywords(written)
        if not equals or not name.strip() or len(role) > 1:
            raise UserError('Write each as NAME=ROLE, with no space around the sign: "Doña Urraca=doctora".')
        holder = find_player(table, name)
        if holder.seat in given:
            raise UserError(f"{holder.name} is named twice.")
        given[holder.seat] = role[0] if role else None
    return given
