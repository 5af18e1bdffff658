"""`conteur --help` against importing SQLAlchemy's ORM: `python benchmarks/start_up.py`. In CPU time, by turns."""

import resource
import subprocess
import sys
from statistics import median

ROUNDS = 7


def seconds(*arguments: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    rounds = [(seconds("-m", "conteur", "--help"), seconds("-c", "import sqlalchemy.orm")) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(
        f"conteur --help: {ours * 1000:.0f} ms (target: under the {theirs * 1000:.0f} ms of importing sqlalchemy.orm)"
    )
    sys.exit(ours >= theirs)


if __name__ == "__main__":
    main()
