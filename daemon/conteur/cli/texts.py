"""The texts that pass through the game master's hands: chapters under review, and what the bot did not send."""

from pathlib import Path

import click

from conteur.cli.common import config_option, open_game, say, when, yes_option
from conteur.cli.door import act, typed_text
from conteur.errors import UserError


@click.command()
@click.argument("game")
@click.argument("switch", type=click.Choice(["on", "off"]))
@yes_option
@config_option
def review(game: str, switch: str, yes: bool, config: Path) -> None:
    """Have each chapter wait for you, or not."""
    act(config, game, "review", yes, on=switch == "on")


@click.command()
@click.argument("game")
@click.argument("number", type=int, required=False)
@click.option("--approve", is_flag=True, help="Post it as it is.")
@click.option("--rewrite", type=click.Path(path_type=Path), metavar="FILE", help="Post the story in this text file.")
@click.option("--own", is_flag=False, flag_value="", metavar="[LINK]", help="You post it: at LINK, or your next post.")
@yes_option
@config_option
def chapter(
    game: str, number: int | None, approve: bool, rewrite: Path | None, own: str | None, yes: bool, config: Path
) -> None:
    """Show the chapters that wait for you, or say what becomes of one."""
    from conteur.files import read_text

    if approve + (rewrite is not None) + (own is not None) > 1:
        raise UserError("Give only one of --approve, --rewrite and --own.")
    if approve:
        act(config, game, "approve", yes, number=number)
    elif rewrite:
        act(config, game, "rewrite", yes, text=read_text(rewrite), number=number)
    elif own is not None:
        act(config, game, "own-chapter", yes, link=own, number=number)
    else:
        _show_drafts(config, game)


@click.command()
@click.argument("game")
@click.argument("mode", type=click.Choice(["live", "shadow", "paste"]))
@yes_option
@config_option
def mode(game: str, mode: str, yes: bool, config: Path) -> None:
    """Choose who writes to the board: the bot (live), nobody (shadow) or you (paste)."""
    act(config, game, "mode", yes, mode=mode)


@click.command()
@click.argument("game")
@config_option
def outbox(game: str, config: Path) -> None:
    """Show what is to be pasted, what failed, and what shadow mode kept back. This can show secrets."""
    from conteur.service.views import unsent

    with open_game(config, game, even_if_over=True) as table:
        lists = {
            "To paste, then `conteur pasted`": unsent.to_paste(table),
            "Failed; `conteur resend` tries again": unsent.failed(table),
            "Would have been sent": unsent.would_have_sent(table)[::-1],
        }
    for heading, texts in lists.items():
        if texts:
            say(f"== {heading} ==")
        for each in texts:
            place = f" to {each.to} ({each.subject})" if each.to else ""
            say(f"-- {each.number}: {each.kind}{place}, {when(each.at)}")
            say("\n".join(filter(None, [each.link, each.error, each.text])) + "\n")
    if not any(lists.values()):
        say("Nothing is waiting.")


@click.command()
@click.argument("game")
@click.argument("number", type=int)
@click.argument("link", default="")
@yes_option
@config_option
def pasted(game: str, number: int, link: str, yes: bool, config: Path) -> None:
    """Say that you have copied a text of `conteur outbox` to the board."""
    act(config, game, "pasted", yes, number=number, link=link)


@click.command()
@click.argument("game")
@click.argument("player")
@click.argument("text", nargs=-1, required=True)
@click.option("--sent", default="", metavar="TIME", help="When he sent it. Default: now.")
@yes_option
@config_option
def received(game: str, player: str, text: tuple[str, ...], sent: str, yes: bool, config: Path) -> None:
    """Paste in a message that a player sent to you. With - for TEXT, it is read from standard input."""
    act(config, game, "received", yes, player=player, text=typed_text(text), sent=sent)


@click.command()
@click.argument("game")
@click.argument("number", type=int)
@click.option("--drop", is_flag=True, help="Give it up instead.")
@yes_option
@config_option
def resend(game: str, number: int, drop: bool, yes: bool, config: Path) -> None:
    """Try again a text of `conteur outbox` that failed."""
    act(config, game, "resend", yes, number=number, drop=drop)


COMMANDS: tuple[click.Command, ...] = (review, chapter, mode, outbox, pasted, received, resend)


def _show_drafts(config: Path, game: str) -> None:
    from conteur.service.views.drafts import waiting_chapters
    from conteur.story import markup

    with open_game(config, game, even_if_over=True) as table:
        drafts = waiting_chapters(table)
    for draft in drafts:
        say(f"-- {draft.number}: {draft.title}\n{draft.story}\n\n-- The facts, which follow any story:")
        say(markup.write(draft.facts, "plain"))
        say(f"-- It goes out as it is on {when(draft.default_at)}." if draft.default_at else "-- It waits for you.")
    if not drafts:
        say("No chapter is waiting.")
