"""Sets up a practice board, a mailbox and a daemon, and plays a whole game on them."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from conteur.clock import FastClock
from conteur.practice import mailbox
from conteur.practice.board import PracticeBoard
from conteur.practice.city_performance import CityPerformance
from conteur.practice.performance import PASSWORD, Performance, Result, Said
from conteur.practice.rehearsal import PostOffice, Rehearsal
from conteur.practice.script import read_script
from conteur.practice.turn_performance import TitanicPerformance
from conteur.practice.village_performance import VillagePerformance
from conteur.service.config import Config

START = datetime(2026, 4, 10, 15, tzinfo=UTC)
PERFORMANCES: dict[str, type[Performance]] = {
    kind.rules: kind for kind in (TitanicPerformance, VillagePerformance, CityPerformance)
}


def play_demo(rules: str, language: str, seed: int, with_mail: bool) -> Iterator[Said | Result]:
    clock = FastClock(START)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="conteur-demo-")))
        board = stack.enter_context(PracticeBoard(clock))
        post_office = stack.enter_context(mailbox.PracticeMailbox(clock)) if with_mail else None
        performance = PERFORMANCES[rules](board, post_office, seed, read_script(rules, language))
        config = practice_config(
            folder,
            board.url,
            performance.bot.name,
            post_office,
            performance.furnish_board(),
            timing={"poll": performance.poll},
        )
        yield from performance.play(stack.enter_context(closing(Rehearsal(config, clock, PASSWORD, post_office))))


def practice_config(
    folder: Path,
    url: str,
    bot: str,
    post_office: PostOffice | None,
    board_keys: dict[str, Any] | None = None,
    **more: Any,
) -> Config:
    """The passwords and mail servers that it names are not used: a rehearsal is handed its own."""
    unused = {"password_env": "UNUSED"}
    board = {"url": url, "username": bot, **unused, **(board_keys or {})}
    written = {"database": folder / "conteur.db", "boards": {"practice": board}}
    if post_office:
        account = post_office.account
        hosts = {"imap_host": account.imap.host, "smtp_host": account.smtp.host}
        written["mail"] = {"address": account.address, **hosts, **unused}
    return Config.model_validate(written | more)
