"""Takes the README's picture: plays the demo, and shows in Chromium a day's last vote, its verdict and the chapter."""

import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from conteur.clock import FastClock
from conteur.practice.board import Post, PracticeBoard
from conteur.practice.demo import PERFORMANCES, START, practice_config
from conteur.practice.performance import PASSWORD, Performance
from conteur.practice.rehearsal import Rehearsal
from conteur.practice.script import read_script

PICTURE = Path(__file__).parents[1] / "docs" / "game.png"
RULES, SEED, PARAGRAPHS = "titanic", 1, 2
WIDTH, MARGIN = 832, 10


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
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": WIDTH, "height": 600}, locale="en-GB")
        page.goto(f"{board.url}viewtopic.php?p={vote.id}")
        if not page.locator(f"#p{chapter.id}").count():
            return False
        # The heading and each paragraph end in two line breaks.
        last_break = page.locator(f"#p{chapter.id} .content br").nth(2 * PARAGRAPHS)
        top = page.locator(f"#p{vote.id}").bounding_box()["y"] - MARGIN
        bottom = last_break.evaluate("line => line.getBoundingClientRect().bottom") + MARGIN
        clip = {"x": 0, "y": top, "width": WIDTH, "height": bottom - top}
        page.screenshot(path=PICTURE, full_page=True, clip=clip)
    return True


def main(seed: int) -> None:
    clock = FastClock(START)
    with PracticeBoard(clock) as board:
        game = play(board, clock, seed)
        posts = game.topic.posts
        for vote, verdict, chapter in zip(posts, posts[1:], posts[2:], strict=False):
            # The running count follows a vote too, but is edited afterwards.
            closes_the_day = verdict.author is chapter.author is game.bot and verdict.marked_edited_at is None
            if "[color" in vote.text and closes_the_day and photograph(board, vote, chapter):
                return
    sys.exit("In this game no chapter comes right after a vote and its verdict. Give another seed.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SEED)
