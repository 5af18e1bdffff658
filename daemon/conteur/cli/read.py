"""Shows how a text is understood, with the very code that the daemon runs."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from conteur.cli.common import (
    board_option,
    described_option,
    json_option,
    marker_option,
    say,
    say_json,
    vocabulary_option,
)
from conteur.errors import UserError

if TYPE_CHECKING:
    from conteur.game.marker import Marker

LONGEST_LINE = 1 << 20
Row = dict[str, Any]

players_option = click.option("--players", metavar="NAMES", help="Separated by commas.")


@click.group()
def read() -> None:
    """Show how a text is understood, and why. It needs no config, and changes nothing."""


@read.command()
@click.argument("texts", nargs=-1, metavar="[WRITTEN]...")
@players_option
@vocabulary_option
@json_option
def name(texts: tuple[str, ...], players: str | None, vocabulary: Path | None, as_json: bool) -> None:
    """Whom a vote's text names.

    \b
    conteur read name anita "la urraca" --players "Ana, Anabel, Doña Urraca"

    With no text, it reads lines of {"roster": [...], "written": "..."} from standard input.
    """
    from conteur.cli.explain import explain_name, show_name

    rows = [{"roster": _players(players), "written": text} for text in texts] or _lines()
    _each(rows, partial(explain_name, extra=vocabulary), say_json if as_json else show_name)


@read.command()
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@click.option("--role", help="The sender's role, such as doctora.")
@click.option("--rules", default="titanic", show_default=True, help="Or loups-garous, challenges, or your own.")
@players_option
@click.option("--abilities", metavar="NAMES", default="", help="For challenges: those on the sender's sheet.")
@vocabulary_option
@json_option
def order(
    texts: tuple[str, ...],
    role: str | None,
    rules: str,
    players: str | None,
    abilities: str,
    vocabulary: Path | None,
    as_json: bool,
) -> None:
    """What a private message orders. Its sender is the first of the players.

    \b
    conteur read order "hoy cuido a luis" --role doctora --players "Ana, Luis, Luisa"

    With no text, it reads lines of {"rules", "role", "roster", "text"} from standard input.
    """
    from conteur.cli.explain import explain_order, show_order
    from conteur.cli.players import typed_players

    sender = {"rules": rules, "role": role or "", "abilities": typed_players([abilities])}
    rows = [sender | {"roster": _players(players), "text": text} for text in texts] or _lines()
    _each(rows, partial(explain_order, extra=vocabulary), say_json if as_json else show_order)


@read.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@board_option
@described_option
@players_option
@marker_option
@vocabulary_option
@json_option
def page(
    files: tuple[Path, ...],
    board: str | None,
    config: Path | None,
    players: str | None,
    marker: "Marker | None",
    vocabulary: Path | None,
    as_json: bool,
) -> None:
    """The posts of saved topic pages: what each author wrote in red, and what vote that is."""
    from conteur.cli.explain import explain_page, show_page
    from conteur.cli.pages import Source

    names = _players(players) if players else []

    def explain(file: Path) -> Row:
        source = Source.of(file, board, config)
        topic, merges = source.saved_topic(file), source.abilities.merges_posts
        return explain_page(file, topic, names, marker or source.marker, vocabulary, merges)

    _each(files, explain, say_json if as_json else show_page)


@read.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@vocabulary_option
@json_option
def mail(files: tuple[Path, ...], vocabulary: Path | None, as_json: bool) -> None:
    """What the sender of a saved mail (.eml) typed, without quotations or signature."""
    from conteur.cli.explain import explain_mail, show_mail

    _each(files, partial(explain_mail, extra=vocabulary), say_json if as_json else show_mail)


def _each(inputs: Iterable[Any], explain: Callable[[Any], Row], show: Callable[[Row], None]) -> None:
    """One bad input stops no other, and in JSON each keeps its line."""
    failed = False
    for each in inputs:
        try:
            show(explain(_parsed(each) if isinstance(each, bytes) else each))
        except UserError as error:
            failed = True
            say(f"Error: {error}", err=True)
            if show is say_json:
                say_json({"error": str(error)})
    if failed:
        raise SystemExit(1)


def _players(written: str | None) -> list[str]:
    from conteur.cli.players import typed_players

    if not (names := typed_players([written or ""])):
        raise UserError('Say who plays, as in --players "Ana, Luis, Doña Urraca".')
    return names


def _lines() -> Iterator[bytes]:
    if sys.stdin.isatty():
        raise click.UsageError("Give a text to read.")
    while line := sys.stdin.buffer.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(LONGEST_LINE)
        if line.strip():
            yield line


def _parsed(line: bytes) -> object:
    from conteur.files import decode

    if len(line) > LONGEST_LINE:
        raise UserError(f"A line of input is longer than {LONGEST_LINE:,} bytes.")
    try:
        return json.loads(decode(line))
    except (ValueError, RecursionError):
        raise UserError("A line of input is not JSON. Each must hold one whole object.") from None
