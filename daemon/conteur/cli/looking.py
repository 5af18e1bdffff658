"""What has happened in a game, and what is about to."""

from pathlib import Path

import click

from conteur.cli.common import config_option, open_game, say, when


@click.command()
@click.argument("game")
@click.option("--secrets", is_flag=True, help="Also show orders and roles.")
@click.option("--last", type=click.IntRange(1, 100_000), default=30, show_default=True, help="How many steps.")
@config_option
def history(game: str, secrets: bool, last: int, config: Path) -> None:
    """Show what has happened, and who did it. A step with a number can be undone."""
    from conteur.service.views.history import history

    with open_game(config, game, even_if_over=True) as table:
        steps = history(table, secrets, last)
    for step in reversed(steps):
        by = ", ".join(filter(None, [step.who, step.door, "undone" if step.undone else None]))
        say(f"{'' if step.number is None else step.number:>5}  {when(step.at)}  {step.what}{f' ({by})' if by else ''}")


@click.command()
@click.argument("game")
@config_option
def forecast(game: str, config: Path) -> None:
    """Show what would happen if the turn closed now. It changes nothing, and shows secrets."""
    from conteur.service.views.forecast import forecast
    from conteur.story import markup

    with open_game(config, game) as table:
        ahead = forecast(table)
    say("\n".join(map(str, ahead.facts)))
    for to, draft in [*(("the topic", post) for post in ahead.posts), *ahead.messages]:
        say(f"\n-- To {to}\n{markup.write(draft, 'plain')}")


COMMANDS: tuple[click.Command, ...] = (history, forecast)
