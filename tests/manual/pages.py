"""The manual's pages, and the commands that they show."""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    path.relative_to(ROOT).as_posix()
    for pattern in ("README.md", "CONTRIBUTING.md", "training/*.md", "docs/**/*.md")
    for path in ROOT.glob(pattern)
)
_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


@dataclass
class Command:
    words: list[str]
    printed: list[str] = field(default_factory=list)
    """What a `console` block says that it prints."""

    def __str__(self):
        return " ".join(self.words)

    @property
    def conteur_words(self):
        """What Conteur is given, also through sudo or `make demo`; None for another program."""
        match self.words:
            case ["conteur", *words] | ["sudo", "-u", "conteur", "conteur", *words]:
                return words
            case ["make", "demo", *settings]:
                return ["demo", *(word for each in settings for word in each.removeprefix("ARGS=").split())]
        return None


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def prose_of(page):
    return _BLOCK.sub("", text_of(page))


def blocks_of(page, *kinds):
    return [body for kind, body in _BLOCK.findall(text_of(page)) if kind in kinds]


def commands_of(page):
    commands = []
    for kind, body in _BLOCK.findall(text_of(page)):
        for line in body.replace("\\\n", " ").splitlines():
            if kind == "sh" or (kind == "console" and line.startswith("$ ")):
                parts = (shlex.split(part, comments=True) for part in line.removeprefix("$ ").split(" && "))
                commands += [Command(words) for words in parts if words]
            elif kind == "console":
                commands[-1].printed.append(line)
    return commands
