"""The game master's folder of templates, as editors and file managers leave it."""

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_LEFT_BY_EDITORS = re.compile(
    r"^[.#~]|~$|\.(bak|orig|old|tmp|sw[a-p]|save)$|^(thumbs\.db|desktop\.ini)$", re.IGNORECASE
)
# Notepad and TextEdit add an ending of their own.
_ENDING = re.compile(r"\.j2(\.txt)?$")


@dataclass(frozen=True)
class OwnFile:
    name: str
    """From the rule set's folder, in small letters: `es/public/chapter.j2`."""
    path: Path
    stamp: tuple[int, int]
    """It changes when the file is saved."""


def files_in(folder: Path) -> list[Path]:
    """Without backups and hidden files."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = (name for name in folders if not _LEFT_BY_EDITORS.search(name))
        found += [Path(parent, name) for name in files if not _LEFT_BY_EDITORS.search(name)]
    return sorted(found)


def own_files(folder: Path, rules: str) -> tuple[OwnFile, ...]:
    found = []
    for path in files_in(folder / rules):
        written = path.relative_to(folder / rules).as_posix().encode(errors="replace").decode()
        name = unicodedata.normalize("NFC", written.lower())
        if _ENDING.search(name):
            # An editor may be saving it at this moment.
            with suppress(FileNotFoundError):
                status = path.stat()
                found.append(OwnFile(_ENDING.sub(".j2", name), path, (status.st_ctime_ns, status.st_size)))
    return tuple(found)
