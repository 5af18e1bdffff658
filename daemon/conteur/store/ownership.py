"""What root makes in the service's folder must not lock the service out."""

import os
from contextlib import suppress
from pathlib import Path


def hand_over(path: Path) -> None:
    """As root, gives a file or folder to the owner of the folder that holds it. For anyone else it does nothing."""
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        return
    # Some file systems have no owners, and a lock file may be gone already.
    with suppress(OSError):
        folder, own = path.absolute().parent.stat(), path.lstat()
        # That user could have put a link there, to be given one of root's files.
        is_link = path.is_symlink() or (path.is_file() and own.st_nlink > 1)
        if own.st_uid == 0 and folder.st_uid != 0 and not is_link:
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)
