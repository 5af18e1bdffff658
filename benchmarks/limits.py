"""Time and memory of the readers on the worst inputs that we could build: `python benchmarks/limits.py`.

Each case runs in a process of its own, at a size, at four times that size, and far past the limits.
"""

import resource
import sys
import time
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import mail_inputs
import page_inputs

from conteur.boards.board import BoardError
from conteur.boards.engines import read_saved_page
from conteur.errors import UserError
from conteur.reading.challenges import read_move
from conteur.reading.limits import check_length
from conteur.reading.mail import UnreadableMail, read_mail
from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import read_in_any_language
from conteur.reading.votes import read_vote_in_any_language

ROSTER = Roster({name: [name] for name in ("Ana", "Anabel", "Luis", "Marco", "Marta", "Doña Urraca", "Léa", "Pierre")})
FAR_PAST = 20_000_000


def repeated(piece: str) -> Callable[[int], bytes]:
    return lambda size: (piece * (size // len(piece) + 1))[:size].encode()


TEXTS = {
    "orders": repeated("no, mejor mato a Luis, "),
    "names": repeated("Ana Anabel Marco "),
    "no spaces": repeated("a"),
    "marks": repeated("«¿: "),
    "whispers": repeated("susurro a Ana: "),
    "signs": repeated("pierre, non, papier "),
    "strangers": repeated(" ".join(f"a Mar{number:x}o" for number in range(2_000))),
}


def read_page(page: bytes) -> None:
    for post in read_saved_page("phpbb", page):
        read_vote_in_any_language(post.html, ROSTER, "titanic")


def read_message(data: bytes) -> None:
    text = data.decode()
    check_length(text)
    read_in_any_language(text, menu_for("titanic", "susurrante"), ROSTER, "titanic", "Ana")
    read_move(text, ROSTER, ["Esquive"], "Ana")
    ROSTER.match_vote(text)


READERS = {
    "page": (read_page, page_inputs.WORST, 50_000),
    "mail": (read_mail, mail_inputs.WORST, 80_000),
    "message": (read_message, TEXTS, 2_500),
}


def build(kind: str, case: str, size: int, path: Path) -> None:
    """In another process than `measure`, since building an input can take more memory than reading it."""
    path.write_bytes(READERS[kind][1][case](size))


def measure(kind: str, path: Path) -> tuple[float, int, bool]:
    """Seconds, the process's peak MiB, and whether the input was refused."""
    read, data, refused = READERS[kind][0], path.read_bytes(), False
    started = time.process_time()
    try:
        read(data)
    except (BoardError, UnreadableMail, UserError):
        refused = True
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, refused


def main() -> None:
    # Loads the vocabularies once, before any clock runs.
    read_message(b"hola")
    read_vote_in_any_language("hola", ROSTER, "titanic")
    print(f"{'':42}{'size':>22}{'4 x size':>22}{'20 MB':>22}")
    with get_context("fork").Pool(1, maxtasksperchild=1) as pool, TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for kind in sys.argv[1:] or READERS:
            _, cases, size = READERS[kind]
            for case in cases:
                results = []
                for each in (size, 4 * size, FAR_PAST):
                    pool.apply(build, (kind, case, each, path))
                    results.append(pool.apply(measure, (kind, path)))
                cells = [f"{'refused ' * refused}{seconds:.2f} s {mib} MiB" for seconds, mib, refused in results]
                print(f"{f'{kind} ({size:,}): {case}':42}" + "".join(f"{cell:>23}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
