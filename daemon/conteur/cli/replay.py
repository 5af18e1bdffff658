"""Settles a night or a fight by hand, or tries a what-if."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from conteur.cli.common import harmless, json_option, say, say_json
from conteur.errors import UserError
from conteur.game.values import RuleError


@click.command()
@click.argument("scripts", nargs=-1, required=True, type=click.Path(path_type=Path))
@json_option
def replay(scripts: tuple[Path, ...], as_json: bool) -> None:
    """Play scripts (JSON or TOML) through the rules, with no board and no database."""
    failed = False
    for path in scripts:
        try:
            result = _play(path)
        except UserError as error:
            # The other scripts still run, and each keeps its line of output.
            failed = True
            click.echo(harmless(f"Error: {error}"), err=True)
            result = {"error": str(error)}
        if as_json:
            say_json(result)
        elif "error" not in result:
            _show(path, result)
    if failed:
        raise SystemExit(1)


def _play(path: Path) -> dict[str, Any]:
    from pydantic import ValidationError

    from conteur.files import explain, read_table
    from conteur.rules import find_rules

    script = read_table(path)
    if not isinstance(script.get("rules"), str):
        raise UserError(f'{path} does not say which rules it follows. Add the key "rules", such as "titanic".')
    try:
        result = find_rules(script["rules"].strip().lower()).replay(script)
    except ValidationError as error:
        raise UserError(f"{path} has a mistake:\n{explain(error)}") from None
    except (RuleError, UserError) as error:
        raise UserError(f"{path}: {error}") from None
    _warn_of_slips(path, script)
    return result


def _warn_of_slips(path: Path, script: dict[str, Any]) -> None:
    """The rules refuse an unknown target as the player's mistake. One that is so nearly a name is the script's."""
    players = script.get("players", ())
    by_letters = {_letters(name): name for name in players}
    for text in dict.fromkeys(_texts(script.get("turns"))):
        if text.strip() not in players and (name := by_letters.get(_letters(text))):
            click.echo(harmless(f"Warning: {path}: {text!r} is nobody's name. Did you mean {name!r}?"), err=True)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _show(path: Path, result: dict[str, Any]) -> None:
    say(str(path))
    for turn in result["turns"]:
        say(f"  {turn['turn'].replace('-', ' ')}")
        facts = [f"{key}: {_in_words(value)}" for key, value in turn.items() if value and key != "turn"]
        # Where the rules give their working, it says all that the other keys do.
        for fact in turn.get("working") or facts or ["nothing happens"]:
            say(f"    {fact}")
    for key, value in result.items():
        if isinstance(value, dict) and value and all(isinstance(row, dict) for row in value.values()):
            say(f"  {key}")
            for name, row in value.items():
                say(f"    {name}: {_row(row)}")
        elif key != "turns":
            say(f"  {key}: {'none yet' if value is None else _in_words(value)}")


def _row(row: dict[str, Any]) -> str:
    cells = (_row(value) if isinstance(value, dict) else f"{key} {value}" for key, value in row.items())
    return ", ".join(filter(None, cells))


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} ({_in_words(inner)})" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "nobody"
    return str(value)
