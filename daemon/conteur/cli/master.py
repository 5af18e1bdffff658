"""The game master's commands."""

from pathlib import Path

import click

from conteur.cli.common import config_option, open_context, say, when, yes_option
from conteur.cli.door import act
from conteur.errors import UserError


@click.command()
@config_option
def questions(config: Path) -> None:
    """Show what the daemon is asking. This can show secrets."""
    from conteur.service.views.status import open_questions

    with open_context(config) as context:
        waiting = open_questions(context)
    for question in waiting:
        say(f"Question {question.number} ({question.game})\n{question.text.strip()}")
        say(f"  conteur answer {question.number} {' | '.join(question.choices)}")
        default_at = question.default_at
        say(f"  Default: {question.choices[0]}, on {when(default_at)}.\n" if default_at else "  It waits for you.\n")
    if not waiting:
        say("No question is waiting.")


@click.command()
@click.argument("number", type=click.IntRange(1, 2**31))
@click.argument("choice")
@yes_option
@config_option
def answer(number: int, choice: str, yes: bool, config: Path) -> None:
    """Answer one of the daemon's questions."""
    from conteur.store.tables import Game, Query

    with open_context(config) as context, context.database.transaction() as session:
        question = session.get(Query, number)
        if question is None:
            raise UserError(f"There is no question {number}. `conteur questions` lists the open ones.")
        game = session.get_one(Game, question.game_id).name
    act(config, game, "answer", yes, number=number, choice=choice)


@click.command()
@click.argument("game")
@click.argument("player")
@click.option("--kind", type=click.Choice(["inaction", "abstention"]), help="Needed if he has one of each.")
@config_option
def pardon(game: str, player: str, kind: str | None, config: Path) -> None:
    """Take back a player's yellow card."""
    act(config, game, "pardon", player=player, kind=kind)


@click.command()
@click.argument("game")
@click.argument("time", nargs=-1, required=True)
@config_option
def deadline(game: str, time: tuple[str, ...], config: Path) -> None:
    """Move the open turn's deadline.

    TIME is +6h (later by that much), 22:00 (the next time that it is) or 2027-01-31 22:00, in the game's time zone.
    """
    act(config, game, "deadline", time=" ".join(time))


@click.command()
@click.argument("game")
@click.option("--cards", is_flag=True, help="Give cards to those who have not acted. By default nobody gets one.")
@click.option("--force", is_flag=True, help="Don't wait for a channel that is down, and miss what it holds.")
@yes_option
@config_option
def close(game: str, cards: bool, force: bool, yes: bool, config: Path) -> None:
    """Close the open turn now; before the deal, deal now."""
    act(config, game, "close", yes, cards=cards, force=force)


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("newcomer")
@click.option("--clear-cards", is_flag=True, help="The newcomer starts with no card.")
@yes_option
@config_option
def replace(game: str, player: str, newcomer: str, clear_cards: bool, yes: bool, config: Path) -> None:
    """Give a player's seat to another member, or mend a misspelt name."""
    act(config, game, "replace", yes, player=player, newcomer=newcomer, clear_cards=clear_cards)


@click.command()
@click.argument("game")
@click.argument("player")
@yes_option
@config_option
def remove(game: str, player: str, yes: bool, config: Path) -> None:
    """Take a player out of the game, and reveal his role."""
    act(config, game, "kill", yes, player=player)


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("nicknames", nargs=-1, required=True)
@click.option("--forget", is_flag=True, help="Take these nicknames back.")
@config_option
def nickname(game: str, player: str, nicknames: tuple[str, ...], forget: bool, config: Path) -> None:
    """Teach what the table calls a player. It holds for votes and orders from now on."""
    for each in nicknames:
        act(config, game, "nickname", player=player, nickname=each, forget=forget)


@click.command()
@click.argument("game")
@click.argument("text", nargs=-1)
@click.option("--veto", is_flag=True, help="Give no clue this time.")
@config_option
def clue(game: str, text: tuple[str, ...], veto: bool, config: Path) -> None:
    """Write the Tavernier's next clue yourself, or veto it (Loups-Garous)."""
    if bool(text) == veto:
        raise UserError("Give either the clue's text, in quotes, or --veto.")
    act(config, game, "clue", text=None if veto else " ".join(text))


@click.command()
@click.argument("number", type=int, required=False)
@config_option
def unread(number: int | None, config: Path) -> None:
    """List what could not be read, or show one such item. An item can show secrets."""
    from conteur.service.views.status import set_aside

    with open_context(config) as context:
        items = {item.id: item for item in set_aside(context)}
    if number is None:
        for item in items.values():
            say(f"{item.id}: {item.kind}, {when(item.sent_at)}: {item.outcome}")
        say("`conteur unread NUMBER` shows one." if items else "Nothing has been set aside.")
    elif number in items:
        raw = items[number].raw
        say(raw.decode("utf-8", "replace") if raw else items[number].body)
    else:
        raise UserError(f"No item {number} was set aside. `conteur unread` lists them.")
