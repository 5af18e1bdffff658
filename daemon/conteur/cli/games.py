"""Creating games, seeing where they stand, and giving one up."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import click

from conteur.cli.common import config_option, json_option, open_context, say, say_json, when, yes_option
from conteur.cli.door import act, actor
from conteur.cli.health import report_health
from conteur.errors import UserError

if TYPE_CHECKING:
    from conteur.service.context import Context
    from conteur.service.signups.roll import RollReport
    from conteur.service.views.status import GameReport

STAGES = {
    "signups": "taking sign-ups",
    "preparing": "finding the topic and the members",
    "greeting": "greeting the players",
    "playing": "sending the roles",
    "cancelled": "cancelled",
}
TURNS = {"cupid": "Cupid's choice", "wolves": "the wolves' vote of night {number}"}
mode_option = click.option(
    "--mode",
    type=click.Choice(["live", "shadow", "paste"]),
    default="live",
    show_default=True,
    help="In shadow mode nothing is sent. In paste mode, you copy each text to the board.",
)
Command = TypeVar("Command", bound=Callable[..., None])


def game_options(command: Command) -> Command:
    """What both ways of creating a game take."""
    for option in (
        click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="A house option, for this game."),
        click.option("--master", help="The game master's name on the board. Default: game_master in the config."),
        click.option("--name", help="What the game is called in messages and commands. Default: RULES-1, RULES-2..."),
        click.option(
            "--rules",
            default="titanic",
            show_default=True,
            callback=lambda _context, _option, written: "-".join(written.lower().split()),
            help="The rule set: titanic, loups-garous, challenges, or one that you installed.",
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("topic_url")
@click.argument("players", nargs=-1)
@click.option("--players-file", type=click.Path(path_type=Path), help="A text or CSV file with one name a line.")
@game_options
@click.option("--roles", help="The cast, separated by commas. The plain role fills the other seats.")
@mode_option
@config_option
def new(
    topic_url: str,
    players: tuple[str, ...],
    players_file: Path | None,
    name: str | None,
    master: str | None,
    rules: str,
    roles: str | None,
    mode: Literal["live", "shadow", "paste"],
    options: tuple[str, ...],
    config: Path,
) -> None:
    """Create a game from a topic and a list of members, with no sign-ups.

    \b
    conteur new "https://example.org/foro/viewtopic.php?t=12" Ana Luis "Doña Urraca" ...
    """
    from conteur.cli.players import read_players, typed_players
    from conteur.service.actions.lobby import warnings
    from conteur.service.starting.creation import NewGame, create_game
    from conteur.service.starting.typed_options import keywords
    from conteur.service.table import open_table

    listed, heading = read_players(players_file) if players_file else ([], None)
    if not (names := [*typed_players(players), *listed]):
        raise UserError("Who plays? Give their names after the topic's link, or give --players-file.")
    plan = NewGame(
        topic_url,
        names,
        rules,
        name,
        master,
        keywords(roles or "") or None,
        house_options(rules, options),
        mode=mode,
        by=actor(),
    )
    with open_context(config) as context:
        game = create_game(context, plan)
        names = [holder.wanted or "" for holder in game.seats]
        if heading:
            say(f'"{heading}" was taken for the heading of the list, and left out.')
        say(f"Created {game.name}, with {len(names)} player{'' if len(names) == 1 else 's'}: {', '.join(names)}.")
        with open_table(context, game.id) as table:
            for warning in warnings(table, table.rules.warnings(table.state)):
                say(str(warning))
            dealing = "greet them" if game.mode == "live" else "deal the roles"
            then = dealing if table.rules.deals_roles else "open the game"
        say(f"{the_daemon(context)} will find them on the board and {then}; `conteur status` shows how that goes.")


@click.command()
@click.option("--all", "everything", is_flag=True, help="Also show the games that are over.")
@click.option("--check", is_flag=True, help="For a monitor: one line, and exit code 0 if the service works, else 2.")
@json_option
@config_option
def status(everything: bool, check: bool, as_json: bool, config: Path) -> None:
    """Show where each game stands. It shows no secret."""
    if check:
        raise SystemExit(report_health(config, as_json))
    from conteur.service.health.check import check as find_troubles
    from conteur.service.process.daemon import is_running
    from conteur.service.signups.roll import roll_reports
    from conteur.service.views.status import game_reports, refused_logins

    with open_context(config) as context:
        reports, refusals, running = game_reports(context, everything), refused_logins(context), is_running(context)
        rolls, troubles = roll_reports(context), find_troubles(context)
    if as_json:
        for report in reports:
            say_json(asdict(report) | ({"signups": asdict(rolls[report.name])} if report.name in rolls else {}))
        return
    say("The daemon is running." if running else "The daemon is not running. Start `conteur run`, or its service.")
    for trouble in troubles:
        if trouble.kind in ("storage", "stalled", "late", "disk"):
            say(f"! {trouble}.")
    for login, refusal in refusals.items():
        say(f"! {login}: {refusal.rstrip('.')}. Nothing logs in until you run `conteur retry-login`.")
        say("  If you change the password, restart the daemon first.")
    if not reports:
        say("There is no game yet. Start one with `conteur signups`, `conteur new` or `conteur takeover`.")
    for report in reports:
        _show(report, rolls.get(report.name))


@click.command()
@click.argument("game")
@yes_option
@config_option
def cancel(game: str, yes: bool, config: Path) -> None:
    """Stop running a game for good. Nothing more is sent."""
    act(config, game, "cancel", yes)


def the_daemon(context: "Context") -> str:
    """The subject of a sentence about what happens next."""
    from conteur.service.process.daemon import is_running

    return "The daemon" if is_running(context) else "Start the daemon (`conteur run`, or its service). It"


def turn_title(name: str) -> str:
    kind, _, number = name.rpartition("-")
    return TURNS.get(kind, "{kind} {number}").format(kind=kind, number=number)


def show_roll(roll: "RollReport") -> None:
    of_size = f" of {roll.size}" if roll.size else ""
    say(f"  enrolled, {len(roll.enrolled)}{of_size}: {', '.join(roll.enrolled) or 'nobody'}")
    say(f"  candidates, {len(roll.candidates)}: {', '.join(roll.candidates) or 'nobody'}")
    for name, game in roll.busy.items():
        say(f"  busy: {name}, in {game}")
    for name, words in roll.unsure.items():
        say(f'  in doubt: {name}, who wrote "{words}"')
    if roll.old:
        say(f"  signed up long ago, and not counted: {', '.join(roll.old)}")
    if roll.talkers:
        say(f"  posted without signing up: {', '.join(roll.talkers)}")
    if not roll.is_read:
        say("  The daemon has not read the topic yet.")


def house_options(rules: str, written: Iterable[str]) -> dict[str, Any]:
    return dict(_option(rules, each) for each in written)


def _option(rules: str, written: str) -> tuple[str, Any]:
    from conteur.service.starting.typed_options import option_value

    key, equals, value = (part.strip() for part in written.partition("="))
    if not key or not equals:
        raise UserError(f"Write --option as KEY=VALUE, such as timezone=Europe/Paris, not {written}.")
    return key, option_value(rules, key, value)


def _show(report: "GameReport", roll: "RollReport | None") -> None:
    from conteur.rules import find_rules

    over = f"over (winner: {report.winner})" if report.winner else "over"
    stage = turn_title(report.turn) if report.turn else STAGES.get(report.stage, over)
    deals_roles = find_rules(report.rules).deals_roles
    if report.stage == "playing" and not deals_roles:
        stage = "waiting for a move" if report.turn else "under way"
    say(f"\n{report.name}: {stage}" + (f", until {when(report.due)}" if report.due else ""))
    say(f"  {report.topic_url}")
    if report.paused:
        say("  paused: `conteur resume` ends that")
    if report.mode != "live":
        say(f"  in {report.mode} mode: see `conteur outbox`")
    if roll:
        show_roll(roll)
    elif not deals_roles:
        say(f"  players: {', '.join(report.alive)}")
    else:
        say(f"  alive, {len(report.alive)} of {report.players}: {', '.join(report.alive) or 'nobody'}")
    if report.questions:
        say(f"  ? {report.questions} waiting for the game master: see `conteur questions`")
    if report.drafts:
        say("  ? a chapter waits for the game master: see `conteur chapter`")
    if report.to_paste or report.has_messages_to_paste:
        say("  ? there are texts to paste: see `conteur outbox`")
    for problem in report.problems:
        say(f"  ! {problem}")
