"""The commands that the manual shows are real, and work in the order in which it shows them."""

import re
from contextlib import ExitStack
from datetime import UTC, datetime

import click
import pytest

from conteur.cli import conteur
from conteur.clock import FastClock
from tests.manual.exempt import EXEMPT, is_exempt
from tests.manual.pages import PAGES, ROOT, blocks_of, commands_of, prose_of, text_of
from tests.manual.reader import Reader
from tests.manual.stages import set_stage
from tests.service.near_board import NearBoard
from tests.service.quick import quick_databases  # noqa: F401
from tests.test_open_core import site  # noqa: F401

SHOWN = {page: commands_of(page) for page in PAGES}
TO_RUN = {page: [command for command in commands if not is_exempt(command)] for page, commands in SHOWN.items()}


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if TO_RUN[page]])
def test_a_page_can_be_followed(page, tmp_path, monkeypatch, request):
    if page == "docs/rule-sets.md":
        request.getfixturevalue("site")
    clock, folder = FastClock(datetime(2027, 1, 30, 12, tzinfo=UTC)), tmp_path / "home"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("CONTEUR_CONFIG", str(folder / "conteur.toml"))
    monkeypatch.setattr("conteur.clock.SystemClock", lambda: clock)
    with NearBoard(clock, flood_delay=0) as board, ExitStack() as exits:
        reader = Reader(page, folder, board, clock, exits)
        set_stage(reader)
        for command in TO_RUN[page]:
            reader.follow(command)


def test_no_conteur_command_is_exempt_and_each_exemption_is_needed():
    exempt = [command for commands in SHOWN.values() for command in commands if is_exempt(command)]
    assert [command for command in exempt if command.conteur_words is not None] == []
    assert [why for why, pattern in EXEMPT.items() if not any(re.match(pattern, str(each)) for each in exempt)] == []


def test_no_command_hides_in_a_block_that_is_not_run():
    unmarked = {page: "".join(blocks_of(page, "", "bash", "shell", "text")) for page in PAGES}
    assert [page for page, text in unmarked.items() if re.search(r"^(\$ )?conteur ", text, re.MULTILINE)] == []


def unknown_in(words):
    command = conteur
    while isinstance(command, click.Group) and words and re.fullmatch(r"[a-z][a-z-]*", words[0]):
        if words[0] not in command.commands:
            return [words[0]]
        command, words = command.commands[words[0]], words[1:]
    options = command.get_params(click.Context(command))
    flags = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    return [word for word in words if word.startswith("--") and word.partition("=")[0] not in flags]


def test_a_made_up_command_or_flag_is_noticed():
    assert unknown_in(["xp", "import", "FILE", "--dry-run", "--wet-run"]) == ["--wet-run"]
    assert unknown_in(["xp", "smuggle"]) == ["smuggle"]


def test_each_command_and_flag_that_the_manual_names_exists():
    named = [(page, span.split()) for page in PAGES for span in re.findall(r"`conteur\s([^`]+)`", prose_of(page))]
    named += [(page, each.conteur_words) for page in PAGES for each in SHOWN[page] if each.conteur_words]
    assert len(named) > 100
    assert [(page, words) for page, words in named if unknown_in(words)] == []


def test_the_manual_names_every_command():
    manual = " ".join(" ".join(map(text_of, PAGES)).split())
    assert [name for name in conteur.commands if f"conteur {name}" not in manual] == []


def test_each_make_target_that_the_manual_names_exists():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    named = {target for page in PAGES for target in re.findall(r"`make ([\w-]+)", text_of(page))}
    named |= {each.words[1] for page in PAGES for each in SHOWN[page] if each.words[0] == "make"}
    assert {"demo", "test"} <= named <= set(targets)
