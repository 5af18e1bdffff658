"""Settles a night by hand, or tries a what-if."""

from pathlib import Path
from typing import Any

import click

from conteur.cli.common import json_option, say, say_json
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
            click.echo(f"Error: {error}", err=True)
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
        return find_rules(script["rules"].strip().lower()).replay(script)
    except ValidationError as error:
        raise UserError(f"{path} has a mistake:\n{explain(error)}") from None
    except (RuleError, UserError) as error:
        raise UserError(f"{path}: {error}") from None


def _show(path: Path, result: dict[str, Any]) -> None:
    say(str(path))
    for turn in result["turns"]:
        say(f"  {turn['turn'].replace('-', ' ')}")
        facts = [f"{key}: {_in_words(value)}" for key, value in turn.items() if value and key != "turn"]
        for fact in facts or ["nothing happens"]:
            say(f"    {fact}")
    for key, value in result.items():
        if key != "turns":
            say(f"  {key}: {'none yet' if value is None else _in_words(value)}")


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} ({_in_words(inner)})" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "nobody"
    return str(value)
