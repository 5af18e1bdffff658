"""Reads the files that people type, as their editors save them."""

import codecs
import csv
import io
import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from conteur.errors import UserError

LARGEST_TYPED_FILE = 4 << 20

_SYNTAX_FIXES = {
    r"^\s*(//|/\*)": "Take the comment out: JSON has none, and those of TOML start with #.",
    r"[“”‘’«»]": 'Use straight quotes, "like this".',
    r"[\xa0\u2000-\u200b\u202f\u3000\ufeff]": "That line has an invisible or no-break space. Type it again.",
    r"^[^\"'=#]*?([^\x00-\x7f]|\w \w)": 'A key or a heading with accents or spaces goes in quotes, as "Doña Inés".',
    r"\\": "Write each backslash twice, or use / in a path.",
}
_SHAPES = {
    "missing": "this is required; add it",
    "model_type": "this must be a table of keys and values",
    "dict_type": "this must be a table of keys and values",
    "list_type": "this must be a list, in square brackets",
    "tuple_type": "this must be a list, in square brackets",
    "string_type": "this must be text, in quotes",
    "path_type": "this must be a file's name, in quotes",
    "string_too_short": "this is empty; fill it in",
}


def read_bytes(path: Path, most: int = LARGEST_TYPED_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None
    if len(data) > most:
        raise UserError(f"{path} is larger than {most // 1024:,} KiB, which is the most that is read.")
    return data


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        text = data.decode("utf-8-sig", errors="replace")
        # One stray byte does not make a Windows file of one whose other accents are UTF-8.
        if text.replace("\ufffd", "").isascii() and "\ufffd".encode() not in data:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """A code fence, copied along from a chat, becomes an empty line, so that line numbers hold."""
    text = unicodedata.normalize("NFC", decode(read_bytes(path)))
    if odd := re.search(r"[\x00-\x08\ufffd]|\A\{\\rtf", text):
        line = text.count("\n", 0, odd.start()) + 1
        raise UserError(f"{path} is not plain text (line {line}). Save it again as text or CSV, in UTF-8.")
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text)


def read_table(path: Path) -> dict[str, Any]:
    """A TOML file, or a JSON object."""
    text = read_text(path)
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    try:
        table = json.loads(text, object_pairs_hook=_without_repeats) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        form = "JSON" if is_json else "TOML"
        raise UserError(f"{path} is not valid {form}: {error}. {_syntax_fix(text, str(error))}") from None
    if not isinstance(table, dict):
        raise UserError(f"{path} must hold one JSON object, in braces.")
    return table


def csv_rows(
    text: str, separator: str, first_line: int, refuse: Callable[[str], Exception]
) -> Iterator[tuple[int, list[str]]]:
    """Each row from `first_line` on, with the number of its line."""
    rest = text.split("\n", first_line - 1)[-1]
    # A space after a closing quote is harmless, but the strict reading that finds an open quote would stop at it.
    rest = re.sub(rf'(?m)" +(?={re.escape(separator)}|$)', '"', rest)
    reader = csv.reader(io.StringIO(rest), delimiter=separator, skipinitialspace=True, strict=True)
    line = first_line
    try:
        for cells in reader:
            yield line, cells
            line = first_line + reader.line_num
    except csv.Error:
        raise refuse(f"line {line}: a quotation mark is left open, or covers only part of a cell.") from None


def explain(error: ValidationError, known_keys: Sequence[str] = (), under: str = "") -> str:
    """A line for each mistake, with its key. It never repeats a value, which could be a password."""
    return "\n".join(f"  {_key(mistake, under)}: {_fix(mistake, known_keys)}" for mistake in error.errors())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f'"{key}" is given twice')
    return dict(pairs)


def _syntax_fix(text: str, complaint: str) -> str:
    """It looks at the line, but never shows it."""
    if not text.strip():
        return "The file is empty."
    if "twice" in complaint or "overwrite" in complaint:
        return "Keep only one of the two, and check that no heading above it is missing or still has its #."
    number = re.search(r"line (\d+)", complaint)
    line = text.split("\n")[int(number[1]) - 1 if number else -1]
    fixes = (fix for sign, fix in _SYNTAX_FIXES.items() if re.search(sign, line))
    return next(fixes, 'Check the commas and brackets there, and that text is in straight quotes, "like this".')


def _key(mistake: ErrorDetails, under: str) -> str:
    parts = list(mistake["loc"])
    if mistake["type"] == "extra_forbidden" and not re.fullmatch(r"([^\W\d]|[ -])+", str(parts[-1])):
        # A pasted password that has an = in it is read as a key and a value.
        parts[-1] = "(a key with digits or signs in it)"
    path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in parts)
    return (under + path).lstrip(".") or "(top level)"


def _fix(mistake: ErrorDetails, known_keys: Sequence[str]) -> str:
    if mistake["type"] != "extra_forbidden":
        in_its_words = mistake["msg"].removeprefix("Value error, ").replace("Input should", "this should")
        return _SHAPES.get(mistake["type"], in_its_words)
    key = str(mistake["loc"][-1])
    if key.lower() in ("password", "passwd", "pass", "secret", "contraseña", "clave"):
        return "keep secrets out of this file; use password_file or password_env"
    if key in known_keys:
        return "this key belongs under another heading; move it, or take the # off its heading"
    near = get_close_matches(key.lower(), known_keys, n=1)
    return f"no such key; did you mean {near[0]}?" if near else "no such key; remove it"
