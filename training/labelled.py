"""Reads the labelled messages in `messages/`, whose format is in the README beside this file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]
_DETAIL = {"throw": "sign", "declare": "nature", "retest": "ability", "counter": "ability"}


def rows_in(path: Path) -> Iterator[Row]:
    """In the form that `conteur read order --json` takes, with `expect` and the number of the `block`."""
    setting: Row = {}
    for number, line in enumerate(path.read_text("utf-8").split("\n"), 1):
        if line.startswith("= "):
            cast, *lists = line[2:].split(" | ")
            roster, *abilities = ([name.strip() for name in names.split(",")] for names in lists)
            rules, role = cast.split()
            setting = {"rules": rules, "role": role, "roster": roster, "abilities": [*abilities, []][0]}
            setting["block"] = number
        elif line.strip():
            label, separator, text = line.replace("\\n", "\n").partition(" :: ")
            if not separator or not setting:
                raise ValueError(f"{path}:{number}: expected a header, or LABEL :: MESSAGE under one")
            yield {**setting, "text": text, "expect": _expected(*label.split(" | "))}


def _expected(action: str, *details: str) -> Row:
    if action in ("ask", "none"):
        return {"outcome": action}
    order: Row = {"outcome": "order", "action": action}
    if action in _DETAIL:
        return order | {_DETAIL[action]: details[0]}
    if action == "whisper":
        return order | {"targets": [details[0]], "text": details[1]}
    return order | {"targets": list(details)}
