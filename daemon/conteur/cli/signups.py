"""From sign-ups to the deal."""

import shlex
from pathlib import Path
from typing import Literal

import click

from conteur.cli.common import config_option, open_context, open_game, say, yes_option
from conteur.cli.door import act, actor
from conteur.cli.games import game_options, house_options, mode_option, show_roll, the_daemon
from conteur.errors import UserError


@click.command()
@click.argument("topic_url")
@game_options
@mode_option
@click.option("--size", type=int, help="How many players you want. You are told when there are enough.")
@click.option("--from-post", metavar="LINK", help="The first post that counts: its link, or its number.")
@config_option
def signups(
    topic_url: str,
    rules: str,
    name: str | None,
    master: str | None,
    options: tuple[str, ...],
    mode: Literal["live", "shadow", "paste"],
    size: int | None,
    from_post: str | None,
    config: Path,
) -> None:
    """Open sign-ups for a new game, in a topic.

    The posts already there count, except those from the sign-ups of an earlier game.
    """
    from conteur.service.signups.opening import open_signups
    from conteur.service.starting.creation import NewGame

    plan = NewGame(topic_url, [], rules, name, master, options=house_options(rules, options), mode=mode, by=actor())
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
    from conteur.service.signups.roll import report_roll

    chosen = typed_players(names)
    if not chosen and (drop or names):
        raise UserError("Whom? Give their names after the game's.")
    if not chosen:
        with open_game(config, game) as table:
            roll = report_roll(table) if table.game.stage == "signups" else None
        if roll:
            show_roll(roll)
    act(config, game, "drop" if drop else "enrol", yes, names=chosen)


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
    from conteur.service.starting.typed_options import keywords

    cast = None if roles is None else keywords(roles)
    if cast == []:
        raise UserError("--roles names no role. For the suggested cast, use --reset.")
    act(config, game, "deal", roles=cast, given=_given(gifts), reset=reset, show=show)


@click.command()
@click.argument("game")
@click.argument("topic_url")
@click.option("--now", is_flag=True, help="Deal as soon as the greetings are out, without waiting for answers.")
@yes_option
@config_option
def start(game: str, topic_url: str, now: bool, yes: bool, config: Path) -> None:
    """Close the sign-ups, and start the game in a topic of its own."""
    act(config, game, "start", yes, link=topic_url, now=now)


COMMANDS: tuple[click.Command, ...] = (signups, enrol, deal, start)


def _given(gifts: tuple[str, ...]) -> dict[str, str]:
    from conteur.service.starting.typed_options import keywords

    given = {}
    for gift in gifts:
        name, equals, role = gift.rpartition("=")
        if not equals or not name.strip() or len(keywords(role)) > 1:
            raise UserError('Write each as NAME=ROLE, with no space around the sign: "Doña Urraca=doctora".')
        if name in given:
            raise UserError(f"{name} is on the list twice.")
        given[name] = role
    return given
