"""Files in the game master's folder that no theme would even look at."""

import os
from collections.abc import Iterator
from pathlib import Path

from conteur.phrases import LANGUAGES
from conteur.resources import installed_rules
from conteur.story.failures import TemplateFailure
from conteur.story.own_folder import files_in, own_files
from conteur.story.theme import OUTLINES


def strays_in(folder: Path) -> Iterator[TemplateFailure]:
    known = installed_rules()
    names = {file.path: file.name for rules in known for file in own_files(folder, rules)}
    for path in files_in(folder):
        rules, *rest = path.relative_to(folder).parts
        if not rest and ".j2" not in path.name.lower():
            continue
        if rules not in known:
            cause = f"it must be under a folder named after a rule set: {', '.join(known)}"
        elif path not in names:
            cause = "a template is plain text, and its name ends in .j2"
        elif not names[path].startswith((OUTLINES, *(f"{language}/" for language in LANGUAGES))):
            cause = f"it must be under a folder named after its language: {', '.join(sorted(LANGUAGES))}"
        else:
            continue
        yield TemplateFailure(path, None, f"never used: {cause}")
    for parent, folders, _ in os.walk(folder):
        for path in (Path(parent, name) for name in folders if not name.startswith(".")):
            if path.is_symlink() and Path(parent) != folder:
                yield TemplateFailure(path, None, "never used: links to folders are not followed")
            elif not os.access(path, os.R_OK | os.X_OK):
                yield TemplateFailure(path, None, "never used: this user may not read it")
