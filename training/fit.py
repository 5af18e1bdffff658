"""Fits `config/odds.tsv` on the labelled messages: `python training/fit.py`. It needs the extra `training`.

With `--folds N` it writes nothing, and scores each Nth of the messages by weights fitted on the others.
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from labelled import Row, rows_in

from conteur.reading.challenges import Move
from conteur.reading.challenges.reader import parse_move
from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.odds import ASK, TALK, Case
from conteur.reading.odds.clues import clues_of
from conteur.reading.odds.judgement import WEIGHTS, decide
from conteur.reading.orders import Ordered, parse

FEWEST_MESSAGES = 3
"""A clue that is rarer than this would only remember its messages."""
ROUNDS, STEP = 20, 0.05
HIDDEN_SHARE = 0.5
"""Of a message's clues, at each lesson, so that no weight leans on another."""
LEAST_WEIGHT = 3
"""In hundredths. Dropping those below halves the file and changes next to nothing."""


@dataclass(frozen=True)
class Example:
    row: Row
    case: Case
    clues: list[set[str]]
    fold_key: int


def example_of(row: Row) -> Example | None:
    roster, sender = Roster({name: [name] for name in row["roster"]}), row["roster"][0]
    if row["rules"] == "challenges":
        case = parse_move(row["text"], roster, row["abilities"], sender)[-1]
    else:
        case = parse(row["text"], menu_for(row["rules"], row["role"]), roster, row["rules"], sender)[-1]
    # Messages with one roster are often near-pairs, so they stay in one fold.
    return case and Example(row, case, clues_of(case), zlib.crc32(",".join(row["roster"]).encode()))


def is_meant(meaning: Hashable, expected: Row) -> bool:
    if not isinstance(meaning, Ordered | Move):
        return expected["outcome"] == {ASK: "ask", TALK: "none"}[str(meaning)]
    targets = expected.get("targets", meaning.targets)
    details = all(
        getattr(meaning, key, None) == expected[key] for key in ("sign", "nature", "ability") if key in expected
    )
    in_order = sorted(targets) if meaning.action == "link" else targets
    return meaning.action == expected.get("action") and meaning.targets == tuple(in_order) and details


def right_candidates(example: Example) -> list[bool]:
    """Where the order meant is not among them, the best that can be done is to ask."""
    right = [is_meant(candidate.meaning, example.row["expect"]) for candidate in example.case.candidates]
    return right if any(right) else [candidate.meaning == ASK for candidate in example.case.candidates]


def fit(examples: Sequence[Example]) -> dict[str, int]:
    """Raises the odds of the right meanings, whichever candidates come to them, one message at a time (AdaGrad)."""
    counts = Counter(clue for example in examples for clue in set().union(*example.clues))
    names = sorted(clue for clue, count in counts.items() if count >= FEWEST_MESSAGES)
    column = {clue: index for index, clue in enumerate(names)}
    lessons = [(*_matrix(example, column), np.array(right_candidates(example))) for example in examples]
    weights, wear, random = np.zeros(len(names)), np.full(len(names), 1e-3), np.random.default_rng(0)
    for _ in range(ROUNDS):
        for place in random.permutation(len(lessons)):
            columns, has, right = lessons[place]
            kept = (random.random(len(columns)) >= HIDDEN_SHARE) / (1 - HIDDEN_SHARE)
            scores = has @ (weights[columns] * kept)
            shares = np.exp(scores - scores.max()) + 1e-30
            slope = (shares / shares.sum() - shares * right / (shares @ right)) @ has * kept
            wear[columns] += slope**2
            weights[columns] -= STEP * slope / np.sqrt(wear[columns])
    rounded = {clue: round(100 * weight) for clue, weight in zip(names, weights, strict=True)}
    return {clue: weight for clue, weight in rounded.items() if abs(weight) >= LEAST_WEIGHT}


def _matrix(example: Example, column: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """The columns of a message's clues, and which candidate has which."""
    known = sorted(clue for clue in set().union(*example.clues) if clue in column)
    has = [[clue in clues for clue in known] for clues in example.clues]
    return np.array([column[clue] for clue in known], dtype=int), np.array(has, dtype=bool)


def verdict(example: Example, meaning: Hashable) -> str:
    if is_meant(meaning, example.row["expect"]):
        return "right"
    return "cautious" if meaning == ASK or (meaning, example.row["expect"]["outcome"]) == (TALK, "ask") else "wrong"


def cross_validate(examples: Sequence[Example], folds: int) -> None:
    verdicts: Counter[str] = Counter()
    for fold in range(folds):
        weights = fit([example for example in examples if example.fold_key % folds != fold])
        for example in (example for example in examples if example.fold_key % folds == fold):
            scores = [sum(weights.get(clue, 0) for clue in clues) / 100 for clues in example.clues]
            verdicts[verdict(example, decide(example.case, scores).meaning)] += 1
    print("the grammar alone:", Counter(verdict(example, example.case.parsed) for example in examples))
    print("with the odds:", verdicts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int)
    folds = parser.parse_args().folds
    rows = [row for path in sorted((Path(__file__).parent / "messages").glob("*.txt")) for row in rows_in(path)]
    with Pool() as pool:
        examples = [example for example in pool.map(example_of, rows) if example]
    if folds:
        cross_validate(examples, folds)
    else:
        weights = fit(examples)
        WEIGHTS.write_text("".join(f"{weight}\t{clue}\n" for clue, weight in weights.items()), "utf-8")
        print(f"{len(weights)} weights from {len(examples)} of {len(rows)} messages")


if __name__ == "__main__":
    main()
