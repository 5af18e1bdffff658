"""A whole game, with nothing to set up."""

import random
import re

import click

from conteur.cli.common import say_json

KINDS = {
    "Opening": "chapter",
    "FirstNight": "chapter",
    "ChallengeResult": "chapter",
    "VerdictGiven": "verdict",
    "RoleDealt": "role",
}


@click.command()
@click.option(
    "--rules", type=click.Choice(["titanic", "loups-garous", "challenges"]), default="titanic", show_default=True
)
@click.option("--seed", type=int, help="The same seed gives the same game. Default: a new game each time.")
@click.option("--json", "as_json", is_flag=True, help="Print a line for each message that the daemon sent.")
@click.option("--play", is_flag=True, help="Play a seat and run the table in your browser, moving the clock yourself.")
def demo(rules: str, seed: int | None, as_json: bool, play: bool) -> None:
    """Watch a whole game on a practice board, with scripted players and a fast clock, or --play in it."""
    seed = random.randrange(10_000) if seed is None else seed
    if not play:
        _watch(rules, seed, as_json)
    elif as_json:
        raise click.UsageError("--json is for watching a game. Give it or --play, not both.")
    else:
        from conteur.cli import play as playing

        playing.play(rules, seed)


def _watch(rules: str, seed: int, as_json: bool) -> None:
    from conteur.cli.show import Show
    from conteur.practice import mailbox
    from conteur.practice.demo import play_demo
    from conteur.practice.performance import Result

    uses_mail = rules == "titanic"
    with_mail = uses_mail and mailbox.is_available()
    if uses_mail and not with_mail:
        click.echo("This demo leaves mail out. Install Conteur with its `practice` extra to include it.", err=True)
    show = None if as_json else Show(rules, seed, with_mail)
    for happening in play_demo(rules, seed, with_mail):
        if show:
            show.add(happening)
        elif isinstance(happening, Result):
            say_json({"winner": happening.winner, "players": happening.players})
        elif happening.label:
            kind = KINDS.get(happening.label) or re.sub(r"(?<!^)(?=[A-Z])", "_", happening.label).lower()
            say_json({"to": happening.to, "kind": kind, "channel": happening.channel, "text": happening.text})
