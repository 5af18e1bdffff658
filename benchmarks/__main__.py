"""Runs every benchmark, or those that are named, each in its own process: `python -m benchmarks [NAME...]`."""

import os
import platform
import subprocess
import sys
from pathlib import Path

SCRIPTS = {
    path.stem: path
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    if '\nif __name__ == "__main__":' in path.read_text("utf-8")
}


def main() -> int:
    names = sys.argv[1:] or list(SCRIPTS)
    if unknown := [name for name in names if name not in SCRIPTS]:
        sys.exit(f"No benchmark is named {', '.join(unknown)}. There are: {', '.join(SCRIPTS)}.")
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    failed = []
    for name in names:
        print(f"\n== {name} (load {os.getloadavg()[0]:.1f})", flush=True)
        if subprocess.run([sys.executable, SCRIPTS[name]], check=False).returncode:
            failed.append(name)
    print(f"\nMissed or failed: {', '.join(failed)}." if failed else "\nNo target is missed.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
