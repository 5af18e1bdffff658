"""Scores the reader of a game master's messages on model-written, model-labelled lines.

Right is the labelled verb and arguments, or no action for a line that asks for none. Wrong is any other action, even
one that would be shown first. The rest is asked back, with or without the labelled command among those offered; a
look-up that she did not want changes nothing, and counts there. `-v` lists the misses of the seen set alone.
"""

import json
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from conteur.errors import UserError
from conteur.reading.master.grammar import load_grammar
from conteur.reading.master.intents import ASKED_FOR, INTENTS
from conteur.reading.master.lines import Line, Reader
from conteur.reading.names import Roster
from conteur.service.actions.times import read_time

SPANISH, FRENCH = ("Ana", "Bruno", "Carla", "Diego", "Elena"), ("Luc", "Marie", "Paul", "Sophie", "Julien")
NOW = datetime(2026, 3, 2, 12, tzinfo=UTC)
DUE = NOW + timedelta(hours=8)
VERDICTS = ("right", "offered", "asked", "wrong")


def verb_of(intent: str) -> str:
    return "help" if intent == "all_help" else INTENTS[intent][0]


def has_arguments(line: Line, expected: list[str], roster: Roster) -> bool:
    blanks = line.blanks
    if line.intent == "deadline":
        due = read_time(next(iter(blanks.values())), NOW, DUE)
        return expected[0] in (f"+{(due - DUE) // timedelta(minutes=1)}", f"{due:%H:%M}")
    people = [blanks[slot] for slot in ("player", "target", "newcomer", "name", "names") if slot in blanks]
    people += [word for word in blanks.get("text", "").split() if roster.match(word).key in expected]
    return [(roster.match(name).key or name).title() for name in people] == expected


def judge(row: dict[str, Any]) -> str:
    roster = Roster({name: [name] for name in (FRENCH if row["language"] == "fr" else SPANISH)})
    reader = Reader(load_grammar(), lambda name: roster.match(name).key is not None, language=row["language"])
    line = next(iter(reader.lines(row["text"])), Line(""))
    if line.intent and line.is_clear:
        try:
            if verb_of(line.intent) == row["verb"] and has_arguments(line, row["arguments"], roster):
                return "right"
        except UserError:
            return "offered"  # She is shown how to write a time.
        if line.intent not in ASKED_FOR:
            return "wrong"
        return "asked" if row["verb"] else "right"
    if row["verb"] is None:
        return "right"
    offered = (
        [line.intent] if line.intent else list(dict.fromkeys(each for each, _ in reader.grammar.nearest(line.text)))
    )
    return "offered" if row["verb"] in map(verb_of, offered[:3]) else "asked"


def main() -> None:
    for path in sorted((Path(__file__).parent / "cases" / "commands").glob("*.jsonl")):
        rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        judged = [(row, judge(row)) for row in rows]
        for part in ("fr", "es", "en", "all"):
            counts = Counter(verdict for row, verdict in judged if part in (row["language"], "all"))
            print(
                f"{path.stem}, {part}:", ", ".join(f"{counts[each]} {each}" for each in VERDICTS), "of", counts.total()
            )
        if "-v" in sys.argv and path.stem == "seen":
            print(*(f"  {verdict}: {row['text']}" for row, verdict in judged if verdict != "right"), sep="\n")


if __name__ == "__main__":
    main()
