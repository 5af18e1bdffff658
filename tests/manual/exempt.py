"""The commands of the manual that no test runs. None is a `conteur` command: those are all run."""

import re

EXEMPT = {
    "it changes the machine": r"systemctl|systemd-sysusers|install|ln|umask|sudoedit|sudo (-u postgres|install)",
    "it installs from the network": r"\S*python3 -m venv|\. \.venv/bin/activate|\S*pip install|make flaskbb",
    "it is a test run itself": r"make (test|test-slow|lint)|python -m tests\.faults\.\w+",
    "it needs a live board": r"export CONTEUR_LIVE_\w+=\S+|pytest",
    "it takes minutes, and writes in the checkout": r"python training/fit\.py",
}


def is_exempt(command):
    return any(re.match(f"({pattern})( |$)", str(command)) for pattern in EXEMPT.values())
