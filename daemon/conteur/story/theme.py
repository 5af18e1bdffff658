"""Finds each template: in the game master's folder, then the rule set's, then among the common ones."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakSet

from jinja2 import BaseLoader, Environment, Template, TemplateNotFound

from conteur.errors import UserError
from conteur.files import read_text
from conteur.resources import outside_rules, shipped_folder
from conteur.story.failures import TemplateFailure, explained
from conteur.story.helpers import FILTERS
from conteur.story.own_folder import OwnFile
from conteur.story.sandbox import Sandbox
from conteur.story.telling import story
from conteur.story.typography import TYPOGRAPHY

LARGEST_TEMPLATE = 200 << 10
SCENES, OUTLINES = "scenes/", "outline/"

_themes: WeakSet["Theme"] = WeakSet()


class Theme(BaseLoader):
    """Her files as they were when it was made. A `plain` one has empty outlines, and drops the story."""

    def __init__(
        self, rules: str, language: str, folder: Path | None = None, own: Sequence[OwnFile] = (), plain: bool = False
    ) -> None:
        self.rules, self.language, self.folder, self.own, self.is_plain = rules, language, folder, own, plain
        self.is_outside = outside_rules(rules) is not None
        self._folders = shipped_folders(rules, language)
        self.home = self._folders[0]
        # Each language shares the outlines, which have no word of any.
        self._hers: dict[str, list[Path]] = {}
        for start, cut in ((OUTLINES, 0), (f"{language}/", len(language) + 1)):
            names = {file.name for file in own if file.name.startswith(start)}
            self._hers |= {name[cut:]: [file.path for file in own if file.name == name] for name in names}
        filters = FILTERS | ({"story": lambda _text, reviewed=True: story("", reviewed)} if plain else {})
        self.jinja = Sandbox(self, filters, TYPOGRAPHY.get(language, ()))
        _themes.add(self)

    def template(self, name: str) -> Template:
        return self.jinja.get_template(name)

    def compile(self, name: str) -> Path:
        """Gives its file, if there is one and it is well formed."""
        if not (path := self.path(name)):
            raise TemplateFailure(self.home / name, None, f"the rules {self.rules!r} lack this template; write it")
        try:
            self.template(name)
        except Exception as error:
            raise explained(error, path) from None
        return path

    def shipped_path(self, name: str) -> Path | None:
        if {"", ".", ".."} & set(name.split("/")) or re.search(r"[\\:\x00]", name) or not name.endswith(".j2"):
            return None
        folders = [self.home, self.home.parent] if name.startswith(OUTLINES) else self._folders
        return next((folder / name for folder in folders if (folder / name).is_file()), None)

    def path(self, name: str) -> Path | None:
        return self._hers[name][0] if name in self._hers else self.shipped_path(name)

    def is_hers(self, name: str) -> bool:
        return name in self._hers

    def list_templates(self) -> list[str]:
        names = {path.relative_to(folder).as_posix() for folder in self._folders for path in folder.rglob("*.j2")}
        names |= {path.relative_to(self.home.parent).as_posix() for path in (self.home.parent / OUTLINES).rglob("*.j2")}
        return sorted({name for name in names if not name.startswith("plain/")} | set(self._hers))

    def files_of_scene(self, scene: str) -> list[str]:
        """Its own file, and then those that she added. A scene of her own making may have only the second kind."""
        main = f"{SCENES}{scene}.j2"
        added = sorted(name for name in self._hers if name.startswith(f"{SCENES}{scene}/"))
        return [main, *added] if self.path(main) or not added else added

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        if not (path := self.path(template)):
            raise TemplateNotFound(template)
        if self.is_plain and template.startswith(OUTLINES):
            return "", str(path), None
        if self.folder and template in self._hers:
            _check_her_file(self._hers[template], self.folder)
        try:
            text = read_text(path)
        except UserError as error:
            line = re.search(r"\(line (\d+)\)", str(error))
            cause = "this is not plain text; save it again as text, in UTF-8" if line else "it can't be read"
            raise TemplateFailure(path, int(line[1]) if line else None, cause) from None
        # A line that looks blank must part two variants.
        return re.sub(r"(?m)^(?:[^\S\n]|[\u200b\ufeff])+$|\x1a\Z", "", text), str(path), None

    def forget_scenes(self) -> bool:
        compiled: Any = self.jinja.cache
        told_rarely = [key for key in compiled.keys() if key[1].startswith((SCENES, OUTLINES))]  # noqa: SIM118
        for key in told_rarely:
            del compiled[key]
        return bool(told_rarely)


def forget_scenes() -> bool:
    """A scene is told once in days, and compiled in milliseconds. Says whether any was held."""
    return sum(theme.forget_scenes() for theme in list(_themes)) > 0


def shipped_folders(rules: str, language: str) -> list[Path]:
    templates, outside = shipped_folder("templates"), outside_rules(rules)
    common = templates / "common" / language
    home = (outside.folder if outside else templates / rules) / language
    needed = common if outside else home
    if not needed.is_dir():
        spoken = ", ".join(sorted(folder.name for folder in needed.parent.glob("??/"))) or "none"
        raise UserError(f"The rules {rules!r} have no texts in {language!r}. Languages that they have: {spoken}.")
    return [home, *([common / "plain"] if outside else []), common]


def _check_her_file(paths: list[Path], folder: Path) -> None:
    path, *twins = paths
    if twins:
        raise TemplateFailure(path, None, f"{twins[0].name} is the same template; keep only one of the two")
    if not (path.resolve().is_relative_to(folder.resolve()) and path.is_file()):
        raise TemplateFailure(path, None, "it leads out of the folder of templates; put the file itself there")
    if path.stat().st_size > LARGEST_TEMPLATE:
        raise TemplateFailure(path, None, f"it is larger than {LARGEST_TEMPLATE >> 10} KiB")
