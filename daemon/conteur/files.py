"""Reads the files that people type, as their editors save them."""

import codecs
import json
import tomllib
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from conteur.errors import UserError


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return unicodedata.normalize("NFC", decode(read_bytes(path)))


def read_table(path: Path) -> dict[str, Any]:
    """A TOML file, or a JSON object."""
    text = read_text(path)
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    try:
        table = json.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        form = "JSON" if is_json else "TOML"
        raise UserError(f'{path} is not valid {form}: {error}. Text needs straight quotes, "like this".') from None
    if not isinstance(table, dict):
        raise UserError(f"{path} must hold one JSON object, in braces.")
    return table


def explain(error: ValidationError, known_keys: Sequence[str] = (), under: str = "") -> str:
    """A line for each mistake, with its key. It never repeats a value, which could be a password."""
    return "\n".join(f"  {_key(mistake, under)}: {_fix(mistake, known_keys)}" for mistake in error.errors())


def _key(mistake: ErrorDetails, under: str) -> str:
    path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in mistake["loc"])
    return (under + path).lstrip(".") or "(top level)"


def _fix(mistake: ErrorDetails, known_keys: Sequence[str]) -> str:
    if mistake["type"] == "missing":
        return "this is required; add it"
    if mistake["type"] in ("model_type", "dict_type"):
        return "this must be a table of keys and values"
    if mistake["type"] != "extra_forbidden":
        return mistake["msg"].removeprefix("Value error, ").replace("Input should", "this should")
    key = str(mistake["loc"][-1])
    if key == "password":
        return "keep secrets out of this file; use password_file or password_env"
    if key in known_keys:
        return "this key belongs under another heading; move it"
    near = get_close_matches(key, known_keys, n=1)
    return f"no such key; did you mean {near[0]}?" if near else "no such key; remove it"
