"""From a topic's pages to counted votes, against a bare parse: `python benchmarks/pages.py [ENGINE PAGE...]`.

Each round is a new process that has read no page yet. It loads the word lists, as a daemon does once, and then times
both in CPU time, with the collection of their garbage. The target is for that first, cold count. A second count of
the same pages shows what is left once the caches are warm.
"""

import gc
import sys
import time
from collections.abc import Callable, Sequence
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from bs4 import BeautifulSoup
from day_of_talk import day_of_talk

from conteur.boards.engines import engine_named, read_saved_topic
from conteur.reading.names.lexicon import load_lexicon
from conteur.reading.vocabulary import LANGUAGES, load_vocabulary
from conteur.service.tally import Customs, count_votes

PAGES, ROUNDS = 30, 5
TARGET = 1.5


def parse(pages: Sequence[bytes]) -> None:
    for page in pages:
        BeautifulSoup(page.decode(), "lxml")


def count(engine: str, pages: Sequence[bytes]) -> dict[str, str]:
    topics = [read_saved_topic(engine, page) for page in pages]
    posts = [post for topic in topics for post in topic.posts]
    authors = list(dict.fromkeys(post.author.name for post in posts))
    customs = Customs(merges_posts=engine_named(engine).defaults.merges_posts)
    tally = count_votes(posts, authors, customs, topics[0].language)
    return {cast.voter: cast.target for pile in tally.piles for cast in pile}


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    gc.collect()
    return time.process_time() - started


def _round(engine: str, pages: Sequence[bytes]) -> tuple[float, float, float]:
    """Seconds for a bare parse, a cold count and a warm one."""
    engine_named(engine)
    load_lexicon()
    for language in LANGUAGES:
        load_vocabulary(language, None, None)
    parse([b"<p>The parser starts up too.</p>"])
    gc.collect()
    gc.freeze()
    before = _seconds(lambda: parse(pages))
    cold = _seconds(lambda: count(engine, pages))
    bare = (before + _seconds(lambda: parse(pages))) / 2
    return bare, cold, _seconds(lambda: count(engine, pages))


def compare(engine: str, pages: Sequence[bytes]) -> tuple[float, float, float]:
    """The median ratios, cold and warm, and the seconds that a page takes."""
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rounds = [pool.apply(_round, (engine, pages)) for _ in range(ROUNDS)]
    return (
        median(cold / bare for bare, cold, _ in rounds),
        median(warm / bare for bare, _, warm in rounds),
        median(cold for _, cold, _ in rounds) / len(pages),
    )


def main() -> None:
    if sys.argv[2:]:
        engine, pages = sys.argv[1], [Path(name).read_bytes() for name in sys.argv[2:]]
    else:
        engine, (pages, votes) = "phpbb", day_of_talk(PAGES)
        assert count(engine, pages) == votes, "the votes were miscounted"
    ratio, warm, seconds = compare(engine, pages)
    print(f"page to counted votes: {seconds * 1000:.0f} ms, {ratio:.2f} times a bare parse (target: at most {TARGET})")
    print(f"the same pages again: {warm:.2f} times")
    sys.exit(ratio > TARGET)


if __name__ == "__main__":
    main()
