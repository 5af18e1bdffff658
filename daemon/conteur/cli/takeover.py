"""Taking over a game that was begun by hand."""

from pathlib import Path
from typing import Literal

import click

from conteur.cli.common import config_option, open_context, say, yes_option
from conteur.cli.door import actor, ask_first
from conteur.cli.games import game_options, house_options, mode_option
from conteur.cli.terminal import errors_in_her_language, user_language
from conteur.errors import UserError
from conteur.phrases import LANGUAGES


@click.command()
@click.argument("topic_url", required=False)
@click.argument("table", required=False, type=click.Path(path_type=Path))
@click.option("--turn", default="", help='The turn that is open: "day 3", "nuit 2", "día 3".')
@click.option("--from-post", default="", metavar="LINK", help="The post that opened it. Votes count from there.")
@click.option("--deadline", default="", help='When it closes: "22:00", "+6h" or "2027-01-31 22:00".')
@click.option("--example", type=click.Choice(LANGUAGES), help="Only print a table to fill in, in this language.")
@game_options
@mode_option
@yes_option
@config_option
def takeover(
    topic_url: str | None,
    table: Path | None,
    turn: str,
    from_post: str,
    deadline: str,
    example: str | None,
    name: str | None,
    master: str | None,
    rules: str,
    options: tuple[str, ...],
    mode: Literal["live", "shadow", "paste"],
    yes: bool,
    config: Path,
) -> None:
    """Carry on a game that was begun by hand. TABLE is a CSV or text file with a line for each player.

    \b
    conteur takeover --example es > partida.csv
    conteur takeover TOPIC_URL partida.csv --turn "día 3" --from-post POST_URL --deadline 22:00
    """
    from conteur.files import read_text
    from conteur.phrases import translate
    from conteur.service.starting.creation import NewGame
    from conteur.service.takeover import creating

    if example:
        say(creating.example(rules, example))
        click.echo("\n" + "\n".join(translate(line, example) for line in creating.explanation(rules)), err=True)
        return
    if topic_url is None or table is None:
        raise UserError("Give the topic's link and the table of players. `--example en` prints one to fill in.")
    situation = creating.Situation(read_text(table), turn, from_post, deadline)
    plan = NewGame(topic_url, (), rules, name, master, options=house_options(rules, options), mode=mode, by=actor())
    with errors_in_her_language(), open_context(config) as context:
        ask_first(lambda agreed: creating.take_over(context, plan, situation, agreed), yes, user_language())


COMMANDS: tuple[click.Command, ...] = (takeover,)
