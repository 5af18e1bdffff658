"""Gives the game master a shipped template to start from."""

import re
from pathlib import Path

from conteur.errors import UserError
from conteur.preview.showing import named
from conteur.story.own_folder import own_files
from conteur.story.theme import OUTLINES, SCENES, Theme

_HEAD = re.compile(r"((?:\s*\{#.*?#\}|\s*\{%-? (?:set [^%]*=|from |import ).*?%\})*).*", re.DOTALL)


def copyable(rules: str, language: str) -> list[str]:
    return [name.removesuffix(".j2") for name in Theme(rules, language).list_templates()]


def copy_template(written: str, rules: str, language: str, folder: Path, adding: bool) -> Path:
    """When `adding` to a scene, her file gets only the comment that says when it is told and what it is given."""
    theme = Theme(rules, language, folder, own_files(folder, rules))
    names = [name for name in copyable(rules, language) if name.startswith(SCENES) or not adding]
    name = named(written, names)
    text = Theme(rules, language).compile(f"{name}.j2").read_text("utf-8")
    if adding:
        name, text = f"{name}/mine", _HEAD.sub(r"\1\n\n", text, count=1)
    if theme.is_hers(f"{name}.j2"):
        raise UserError(f"You have that one already: {theme.path(f'{name}.j2')}.")
    target = folder / rules / ("" if name.startswith(OUTLINES) else language) / f"{name}.j2"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise UserError(f"{target}: {error.strerror}.") from None
    return target
