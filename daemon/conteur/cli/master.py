"""The game master's commands."""

from pathlib import Path

import click

from conteur.cli.common import config_option, open_context, open_game, say, when, yes_option
from conteur.cli.games import turn_title
from conteur.errors import UserError


@click.command()
@config_option
def questions(config: Path) -> None:
    """Show what the daemon is asking. This can show secrets."""
    from conteur.service.status import open_questions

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
@config_option
def answer(number: int, choice: str, config: Path) -> None:
    """Answer one of the daemon's questions."""
    from conteur.service import actions

    with open_context(config) as context:
        overtaken = actions.answer(context, number, choice)
    say(f"Question {number} is answered.")
    for reason in overtaken:
        say(f"Part of it could no longer be done: {reason}")


@click.command()
@click.argument("game")
@click.argument("player")
@click.option("--kind", type=click.Choice(["inaction", "abstention"]), help="Needed if he has one of each.")
@config_option
def pardon(game: str, player: str, kind: str | None, config: Path) -> None:
    """Take back a player's yellow card."""
    from conteur.service import actions

    with open_game(config, game) as table:
        actions.pardon(table, player, kind)
    say(f"The card is taken back, and {player} will be told.")


@click.command()
@click.argument("game")
@click.argument("time", nargs=-1, required=True)
@config_option
def deadline(game: str, time: tuple[str, ...], config: Path) -> None:
    """Move the open turn's deadline.

    TIME is +6h (later by that much), 22:00 (the next time that it is) or 2027-01-31 22:00, in the game's time zone.
    """
    from conteur.service import actions

    with open_game(config, game) as table:
        timer = actions.move_deadline(table, " ".join(time))
        due = timer.due.astimezone(table.state.options.zone)
    say(f"{_title(timer.name)} now closes on {when(due)}. The table will be told.")


@click.command()
@click.argument("game")
@click.option("--cards", is_flag=True, help="Give cards to those who have not acted. By default nobody gets one.")
@click.option("--force", is_flag=True, help="Don't wait for a channel that is down, and miss what it holds.")
@config_option
def close(game: str, cards: bool, force: bool, config: Path) -> None:
    """Close the open turn now; before the deal, deal now."""
    from conteur.service import actions

    with open_game(config, game) as table:
        timer = actions.close_turn(table, cards, force)
    if timer is None:
        say("The roles are dealt, and will go out now.")
    else:
        turn = _title(timer.name)
        say(f"{turn} closes as soon as the daemon has read all that was sent, {'with' if cards else 'without'} cards.")


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("newcomer")
@yes_option
@config_option
def replace(game: str, player: str, newcomer: str, yes: bool, config: Path) -> None:
    """Give a player's seat to another member, or mend a misspelt name."""
    from conteur.service import actions

    with open_game(config, game) as table:
        holder = actions.find_player(table, player)
        name, dealt = holder.name, table.game.stage == "playing"
        newcomer = actions.check_newcomer(table, holder, newcomer)
    if dealt and not yes:
        click.confirm(f"{newcomer} will be told the role and the results of {name}. Go on?", abort=True)
    with open_game(config, game) as table:
        actions.replace_player(table, player, newcomer)
    say(f"{newcomer} takes the seat of {name} once the daemon has found that member.")


@click.command()
@click.argument("game")
@click.argument("player")
@yes_option
@config_option
def remove(game: str, player: str, yes: bool, config: Path) -> None:
    """Take a player out of the game, and reveal his role."""
    from conteur.service import actions

    with open_game(config, game) as table:
        name = actions.find_player(table, player).name
        if table.game.stage != "playing":
            raise UserError("The roles have not been dealt yet. `conteur enrol GAME --drop NAME` frees a seat.")
    if not yes:
        click.confirm(f"{name} dies, and the role is revealed in the topic. Go on?", abort=True)
    with open_game(config, game) as table:
        actions.remove_player(table, player)
    say(f"{name} is out. The turn runs on to its deadline.")


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("nicknames", nargs=-1, required=True)
@click.option("--forget", is_flag=True, help="Take these nicknames back.")
@config_option
def nickname(game: str, player: str, nicknames: tuple[str, ...], forget: bool, config: Path) -> None:
    """Teach what the table calls a player. It holds for votes and orders from now on."""
    from conteur.service import actions

    with open_game(config, game) as table:
        for each in nicknames:
            holder = actions.teach_nickname(table, player, each, forget)
    say(f"{holder.name} also answers to: {', '.join(holder.nicknames) or 'no nickname'}.")


@click.command()
@click.argument("game")
@click.argument("text", nargs=-1)
@click.option("--veto", is_flag=True, help="Give no clue this time.")
@config_option
def clue(game: str, text: tuple[str, ...], veto: bool, config: Path) -> None:
    """Write the Tavernier's next clue yourself, or veto it (Loups-Garous)."""
    from conteur.service import actions

    if bool(text) == veto:
        raise UserError("Give either the clue's text, in quotes, or --veto.")
    with open_game(config, game) as table:
        actions.set_clue(table, None if veto else " ".join(text))
    say("The next clue is vetoed." if veto else "Your clue takes the place of the next one.")


@click.command()
@click.argument("number", type=int, required=False)
@config_option
def unread(number: int | None, config: Path) -> None:
    """List what could not be read, or show one such item. An item can show secrets."""
    from conteur.service.status import set_aside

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


def _title(turn: str) -> str:
    title = turn_title(turn)
    return title[0].upper() + title[1:]
