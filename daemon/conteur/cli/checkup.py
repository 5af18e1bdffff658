"""What `conteur check` prints, asks and saves."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import click

from conteur.boards.board import BoardError
from conteur.boards.scrub import scrubbed
from conteur.cli import terminal
from conteur.cli.terminal import tell, worded
from conteur.clock import Clock
from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.config import load_config
from conteur.service.setup.check import check_everything, untried_writers
from conteur.service.setup.findings import Finding, failure, ok
from conteur.service.setup.trial import Trial

_MARKS = {"ok": ("✓", "green"), "warning": ("!", "yellow"), "failure": ("✗", "red")}


class Checkup:
    def __init__(self, config: Path, pages_folder: Path | None, clock: Clock) -> None:
        self._config, self._pages_folder, self._clock = config, pages_folder, clock
        self._failures, self._has_posted = 0, False

    def run(self, topic_url: str | None, test_url: str | None, yes: bool) -> bool:
        """Whether there is nothing to fix."""
        self._show(check_everything(self._config, topic_url or test_url, self._clock))
        self._show(_own_templates(self._config))
        # After a refused login, one more try would bring the CAPTCHA nearer.
        if self._failures and test_url:
            tell(Phrase("The write test waits until these are fixed."))
        elif test_url:
            self._write_test(test_url, yes)
        elif not self._failures:
            for board_url in untried_writers(self._config):
                self._offer_write_test(board_url)
        tell()
        tell(self._summary())
        return not self._failures

    def _show(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            mark, colour = _MARKS[finding.outcome]
            self._failures += finding.outcome == "failure"
            click.echo(f"{click.style(mark, colour, bold=True)} {worded(finding.subject)} — {worded(finding.text)}")
            if page := finding.odd_page:
                tell(f"  {worded(self._save(page))}")

    def _save(self, page: bytes) -> Phrase:
        if self._pages_folder is None:
            return Phrase("To save that page for a bug report, add --save-pages FOLDER.")
        text, suffix = scrubbed(page.decode(errors="replace"))
        files = (self._pages_folder / f"page-{number}{suffix}" for number in count(1))
        try:
            self._pages_folder.mkdir(parents=True, exist_ok=True)
            file = next(each for each in files if not each.exists())
            file.write_text(text, "utf-8")
        except OSError as error:
            return Phrase("{file} could not be written: {cause}.", file=self._pages_folder, cause=error.strerror)
        return Phrase("Saved as {file}, without its words or tokens. Read it before you send it.", file=file)

    def _offer_write_test(self, board_url: str) -> None:
        tell()
        tell(Phrase("A write test would show whether the bot can post, edit and send messages at {url}", url=board_url))
        if not terminal.has_terminal():
            tell('  conteur check --write-test "LINK"')
        elif url := terminal.ask(Phrase("The address of a topic to spare (Enter to skip):"), str.strip, ""):
            self._write_test(url, yes=False)

    def _write_test(self, url: str, yes: bool) -> None:
        try:
            trial = Trial(self._config, url, self._clock, terminal.user_language())
        except (UserError, BoardError) as error:
            self._show([failure(Phrase("Write test"), error)])
            return
        if yes or terminal.confirms(trial.question):
            self._has_posted = True
            self._show(trial.run())

    def _summary(self) -> Phrase:
        count = self._failures
        if self._has_posted:
            return (
                Phrase("{count} thing to fix.|{count} things to fix.", count=count)
                if count
                else Phrase("Nothing to fix.")
            )
        if count:
            return Phrase(
                "{count} thing to fix. Nothing was posted.|{count} things to fix. Nothing was posted.", count=count
            )
        return Phrase("Nothing to fix, and nothing was posted.")


def _own_templates(config: Path) -> Iterator[Finding]:
    try:
        folder = load_config(config).templates
    except UserError:
        # It has been reported.
        return
    if folder:
        from conteur.preview.check import ThemeCheck, strays_in, themes_for

        subject = Phrase("Your templates")
        problems = [
            *strays_in(folder),
            *(each for theme in themes_for(folder) for each in ThemeCheck(*theme, folder).problems),
        ]
        yield from (failure(subject, problem) for problem in {str(each): each for each in problems}.values())
        if not problems:
            yield ok(subject, Phrase("No mistake was found in them."))
