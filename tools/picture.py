"""Takes the README's picture: plays the demo, and shows in Chromium a day's last vote and what the bot then posts."""

import shutil
import sys
import tempfile
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from conteur.clock import FastClock
from conteur.practice.board import Post, PracticeBoard
from conteur.practice.demo import PERFORMANCES, START, practice_config
from conteur.practice.performance import PASSWORD, Performance
from conteur.practice.rehearsal import Rehearsal
from conteur.practice.script import read_script

PICTURE = Path(__file__).parents[1] / "docs" / "game.png"
RULES, SEED, MARGIN = "titanic", 1, 10


def play(board: PracticeBoard, clock: FastClock, seed: int) -> Performance:
    performance = PERFORMANCES[RULES](board, None, seed, read_script(RULES, "en"))
    with tempfile.TemporaryDirectory() as folder:
        keys, timing = performance.furnish_board(), {"poll": performance.poll}
        config = practice_config(Path(folder), board.url, performance.bot.name, None, keys, timing=timing)
        with closing(Rehearsal(config, clock, PASSWORD, None)) as rehearsal:
            list(performance.play(rehearsal))
    return performance


def photograph(board: PracticeBoard, vote: Post, chapter: Post) -> bool:
    """False if the two are not on one page."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 832, "height": 600}, locale="en-GB")
        page.goto(f"{board.url}viewtopic.php?p={vote.id}")
        if not page.locator(f"#p{chapter.id}").count():
            return False
        top, bottom = (page.locator(f"#p{post.id}").bounding_box() for post in (vote, chapter))
        height = bottom["y"] + bottom["height"] - top["y"] + 2 * MARGIN
        clip = {"x": 0, "y": top["y"] - MARGIN, "width": 832, "height": height}
        page.screenshot(path=PICTURE, full_page=True, clip=clip)
    return True


def main(seed: int) -> None:
    clock = FastClock(START)
    with PracticeBoard(clock) as board:
        game = play(board, clock, seed)
        for vote, told in pairwise(game.topic.posts):
            closes_the_day = told.author is game.bot and "[color" in vote.text and told.marked_edited_at is None
            if closes_the_day and photograph(board, vote, told):
                return
    sys.exit("In this game no verdict comes right after a vote. Give another seed.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SEED)
