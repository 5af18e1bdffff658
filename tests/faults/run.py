"""Plays many games with faults: python -m tests.faults.run 0 1000 --processes 2"""

import argparse
import gc
import logging
import signal
import sys
import time
from collections import Counter
from contextlib import contextmanager
from multiprocessing import Pool

from tests.faults.faults import KINDS
from tests.faults.simulation import simulate
from tests.service.quick import quick_databases


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("end", type=int, help="the seed to stop before")
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--story", action="store_true", help="list the faults of a game that fails")
    arguments = parser.parse_args()
    logging.disable()
    # The collector would spend a good part of the run looking through the libraries.
    gc.freeze()
    gc.set_threshold(50_000)
    fired, games, failed, started = Counter(), Counter(), [], time.monotonic()
    with contextmanager(quick_databases.__wrapped__)(), Pool(arguments.processes) as pool:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            for report in pool.imap_unordered(simulate, range(arguments.first, arguments.end)):
                fired += report.fired
                games[report.rules] += 1
                if report.problems:
                    failed.append(report.seed)
                    lines = [*report.problems, *(report.story if arguments.story else ())]
                    print(f"seed {report.seed}, {report.rules}:", *lines, sep="\n  ", flush=True)
                if games.total() % 10 == 0:
                    progress = f"{games.total()} games, {fired.total()} faults, {len(failed)} failed"
                    print(f"{progress}, {time.monotonic() - started:.0f} s", flush=True)
        except KeyboardInterrupt:
            print("cut short")
    print(*(f"{fired[kind]:6} {kind}" for kind in KINDS), sep="\n")
    print(f"{games.total()} games {dict(games)}, {fired.total()} faults, failed seeds: {sorted(failed)}")
    if unused := [kind for kind in KINDS if not fired[kind]]:
        print("never fired:", ", ".join(unused))
    return bool(failed or unused)


if __name__ == "__main__":
    sys.exit(main())
