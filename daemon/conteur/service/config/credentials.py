"""Where a password's file is. Under systemd it is root's alone, and the service reads a copy made at its start."""

import os
from pathlib import Path

PREFIX = "conteur_"
"""The unit loads the config's whole folder as the credential `conteur`, and systemd names each file's copy so."""


def secret_file(config_path: Path, name: Path) -> Path:
    original = config_path.parent / name
    if not (folder := os.environ.get("CREDENTIALS_DIRECTORY")):
        return original
    inside = original.relative_to(config_path.parent) if original.is_relative_to(config_path.parent) else name
    copies = (Path(folder, PREFIX + "_".join(inside.parts).lstrip("/")), Path(folder, name))
    return next(filter(os.path.exists, copies), original)


def copy_is_stale(config_path: Path, name: Path) -> bool:
    try:
        return (config_path.parent / name).stat().st_mtime > secret_file(config_path, name).stat().st_mtime
    except OSError:
        return False
