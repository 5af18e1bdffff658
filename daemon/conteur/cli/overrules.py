"""The game master's hand on a running game. Each command is the action of the same name."""

from pathlib import Path

import click

from conteur.cli.common import config_option, yes_option
from conteur.cli.door import act, typed_text
from conteur.errors import UserError


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("target", required=False)
@click.option("--void", is_flag=True, help="Strike out his vote. He may vote again.")
@yes_option
@config_option
def vote(game: str, player: str, target: str | None, void: bool, yes: bool, config: Path) -> None:
    """Set a player's vote, or void it."""
    if (target is None) != void:
        raise UserError("Give either the player whom he votes for, or --void.")
    if void:
        act(config, game, "void", yes, player=player)
    else:
        act(config, game, "vote", yes, player=player, target=target)


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("text", nargs=-1, required=True)
@yes_option
@config_option
def order(game: str, player: str, text: tuple[str, ...], yes: bool, config: Path) -> None:
    """Enter a player's order, in his own words."""
    act(config, game, "order", yes, player=player, text=typed_text(text))


@click.command()
@click.argument("game")
@click.argument("player")
@click.option("--kind", type=click.Choice(["inaction", "abstention"]), help="Default: that of the open turn.")
@yes_option
@config_option
def card(game: str, player: str, kind: str | None, yes: bool, config: Path) -> None:
    """Give a player a yellow card."""
    act(config, game, "card", yes, player=player, kind=kind)


@click.command()
@click.argument("game")
@click.argument("player", required=False)
@click.option("--since", default="", metavar="DATE", help="The first day. Default: today.")
@click.option("--until", default="", metavar="DATE", help="The last day. Default: the end of the open turn.")
@click.option("--cancel", is_flag=True, help="Take the excuse back.")
@yes_option
@config_option
def excuse(game: str, player: str | None, since: str, until: str, cancel: bool, yes: bool, config: Path) -> None:
    """Excuse a player's absence. With no PLAYER, the whole table skips those dates."""
    act(config, game, "excuse", yes, player=player, since=since, until=until, cancel=cancel)


@click.command()
@click.argument("game")
@yes_option
@config_option
def pause(game: str, yes: bool, config: Path) -> None:
    """Stop deadlines, reminders and cards. Votes and orders are still taken."""
    act(config, game, "pause", yes)


@click.command()
@click.argument("game")
@click.argument("time", nargs=-1)
@yes_option
@config_option
def resume(game: str, time: tuple[str, ...], yes: bool, config: Path) -> None:
    """End a pause. The turn runs until TIME, or gets back the time that it had left."""
    act(config, game, "resume", yes, time=" ".join(time))


@click.command()
@click.argument("game")
@click.argument("step", type=int, required=False)
@click.option("--secrets", is_flag=True, help="In the preview, name who was told something in private.")
@yes_option
@config_option
def undo(game: str, step: int | None, secrets: bool, yes: bool, config: Path) -> None:
    """Take back the last verdict or action, or that STEP of `conteur history`."""
    act(config, game, "undo", yes, step=step, secrets=secrets)


@click.command()
@click.argument("game")
@click.argument("link")
@yes_option
@config_option
def topic(game: str, link: str, yes: bool, config: Path) -> None:
    """Point a game at another topic."""
    act(config, game, "topic", yes, link=link)


@click.command()
@click.argument("game")
@click.argument("name")
@click.option("--lead", is_flag=True, help="Hand the game over: the story names her.")
@click.option("--remove", is_flag=True, help="Take the game away from her.")
@yes_option
@config_option
def master(game: str, name: str, lead: bool, remove: bool, yes: bool, config: Path) -> None:
    """Share a game with another game master."""
    if lead and remove:
        raise UserError("Give either --lead or --remove.")
    if remove:
        act(config, game, "remove-master", yes, name=name)
    else:
        act(config, game, "add-master", yes, name=name, lead=lead)


@click.command()
@click.argument("game")
@yes_option
@config_option
def export(game: str, yes: bool, config: Path) -> None:
    """Print all that it takes to finish a game by hand. It shows every secret."""
    act(config, game, "export", yes)


@click.command()
@click.argument("game")
@click.option("--winner", help="The side that wins. Default: none.")
@yes_option
@config_option
def end(game: str, winner: str | None, yes: bool, config: Path) -> None:
    """End a game now, with its epilogue."""
    act(config, game, "end", yes, winner=winner)


COMMANDS: tuple[click.Command, ...] = (vote, order, card, excuse, pause, resume, undo, topic, master, export, end)
