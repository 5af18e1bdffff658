"""Scores the readers on the model-labelled cases beside this file: `python benchmarks/accuracy.py [-v] [FILE...]`.

Right is the label exactly. Cautious is a question, or no vote, where there was an answer; or an unclear order taken for
talk. All else is wrong. A set that the readers are tuned on is no longer unseen: move it, and write another.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from conteur.cli.explain import explain_name, explain_order


def judge_name(row: dict[str, Any]) -> str:
    name = explain_name(row, None)["name"]
    return "right" if name == row["meant"] else "cautious" if name is None else "wrong"


def judge_order(row: dict[str, Any]) -> str:
    found, expected = explain_order(row, None), row["expect"]
    for order in (found, expected):
        if "targets" in order:
            order["targets"] = sorted(order["targets"]) if order["action"] == "link" else list(order["targets"])
    if all(found.get(key) == value for key, value in expected.items()):
        return "right"
    is_cautious = found["outcome"] == "ask" or (found["outcome"], expected["outcome"]) == ("none", "ask")
    return "cautious" if is_cautious else "wrong"


def main() -> None:
    paths = [Path(argument) for argument in sys.argv[1:] if argument != "-v"]
    for path in paths or sorted((Path(__file__).parent / "cases").glob("*.jsonl")):
        verdicts: Counter[str] = Counter()
        for row in map(json.loads, path.read_text("utf-8").strip().split("\n")):
            verdict = judge_name(row) if "written" in row else judge_order(row)
            verdicts[verdict] += 1
            if "-v" in sys.argv and verdict != "right":
                print(f"  {verdict}: {row.get('written') or row['text']!r}")
        counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in ("right", "cautious", "wrong"))
        print(f"{path.stem}: {counts} of {verdicts.total()}")


if __name__ == "__main__":
    main()
