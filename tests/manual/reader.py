"""Somebody who types what a page shows, in a folder of her own, with the practice board for her forum."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import requests
from click.testing import CliRunner

from conteur.cli import conteur
from conteur.practice.rehearsal import Rehearsal
from conteur.service.config import load_config
from tests.cli.desk import CONFIG, PASSWORD
from tests.manual.pages import Command

PATIENCE = 90


class Reader:
    def __init__(self, page, folder, board, clock, exits):
        self.page, self.folder, self.board, self.clock, self.exits = page, folder, board, clock, exits
        self.config = folder / "conteur.toml"
        self.bot = board.add_member("Conteur", PASSWORD)
        self.topic = board.new_topic(self.member("Marisa"), "A game", "Sign up here.")
        self.stand_ins = {}
        """For the links and numbers that a page makes up. Any other link is to the game's topic."""
        self.before = {}
        """What happens just before a command, by the command's name."""
        self.rehearsal = None

    def member(self, name):
        return self.board.member_named(name) or self.board.add_member(name)

    def write_config(self):
        written = CONFIG.format(url=self.board.url, poll="1m")
        self.config.write_text(written.replace("Narrador", "Conteur").replace("Carmen", "Marisa"))
        (self.folder / "board.secret").write_text(PASSWORD)

    def wait(self, minutes=3):
        if not self.rehearsal:
            self.rehearsal = Rehearsal(load_config(self.config), self.clock, PASSWORD, None)
            self.exits.callback(self.rehearsal.close)
        self.rehearsal.run_until(self.clock.now() + timedelta(minutes=minutes))

    def do(self, *words):
        return self.follow(Command(["conteur", *words]))

    def follow(self, command):
        match command.words:
            case ["cat", name]:
                (self.folder / name).write_text("\n".join(command.printed), encoding="utf-8")
            case ["curl", "-f", url]:
                with self._started(["run"]) as address:
                    assert self._when_healthy(url.replace("http://127.0.0.1:8642", address)) == command.printed
            case _:
                assert command.conteur_words is not None, f"`{command}` can't be run here, and is not exempt."
                return self._follow_conteur(command)
        return None

    def _follow_conteur(self, command):
        self.before.pop(command.conteur_words[0], lambda: None)()
        words = [self._here(word) for word in command.conteur_words]
        if words == ["run"] or "--play" in words:
            with self._started(words) as address:
                assert requests.get(address, timeout=PATIENCE).ok
            output = ""
        else:
            output = self._invoke(words, command.printed)
        if self.rehearsal or words == ["run"]:
            self.wait()
        return output

    def _here(self, word):
        """No command may reach beyond loopback, or write outside the reader's folder."""
        word = self.stand_ins.get(word, word)
        if word == "URL" or ("://" in word and not word.startswith("http://127.0.0.1:")):
            return self.topic.url
        if word.startswith("/") and not word.startswith(str(self.folder)):
            path = self.config if word.endswith("/conteur.toml") else self.folder / word[1:]
            (path if word.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
            return str(path)
        return word

    def _invoke(self, words, printed):
        typed, saved_as, at_a_terminal = self._answers(words), None, "<" not in words
        match words:
            case [*words, "<", name]:
                typed = Path(name).read_text()
            case [*words, ">", saved_as]:
                pass
        with patch("conteur.cli.terminal.has_terminal", lambda: at_a_terminal):
            result = CliRunner().invoke(conteur, words, input=typed, catch_exceptions=False)
        # The one failure that the manual shows is that of the health check.
        assert result.exit_code == (2 if printed and printed[0].startswith("FAILING") else 0), (words, result.output)
        assert not printed or result.output.splitlines() == printed
        if saved_as:
            Path(saved_as).write_text(result.stdout, encoding="utf-8")
        return result.output

    def _answers(self, words):
        if words[0] != "init":
            return "yes\n"
        link = [] if self.topic.url in words else [self.topic.url]
        language, mailbox = {"fr": "fr", "es": "es"}.get(Path(self.page).parent.name, "en"), ""
        return "\n".join([*link, "Conteur", PASSWORD, "Marisa", language, mailbox]) + "\n"

    @contextmanager
    def _started(self, words):
        """Yields the first address that it prints. It runs on the real clock, and so on a copy of the folder."""
        copy = shutil.copytree(self.folder, self.folder.with_name("copy"))
        if (config := copy / "conteur.toml").exists() and "[console]" not in config.read_text():
            config.write_text(config.read_text() + "\n[console]\nport = 0\n")
        log, limit = copy / "log", time.monotonic() + PATIENCE
        environment = os.environ | {"CONTEUR_CONFIG": str(config), "PYTHONUNBUFFERED": "1"}
        command = [sys.executable, "-m", "conteur", *words]
        with log.open("w") as output:
            process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        try:
            while not (found := re.search(r"(http://127\.0\.0\.1:\d+)\D", log.read_text())):
                assert process.poll() is None and time.monotonic() < limit, log.read_text()
                time.sleep(0.1)
            yield found[1]
            process.send_signal(signal.SIGTERM)
            assert process.wait(PATIENCE) == 0, log.read_text()
        finally:
            process.kill()
            process.wait()
            shutil.rmtree(copy)

    def _when_healthy(self, url):
        limit = time.monotonic() + PATIENCE
        while not (answer := requests.get(url, timeout=PATIENCE)).ok:
            assert time.monotonic() < limit, answer.text
            time.sleep(0.2)
        return answer.text.splitlines()
