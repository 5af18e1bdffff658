"""The unit, as systemd's own tools judge it. They need no running systemd."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from conteur.cli import conteur
from conteur.cli.common import SYSTEM_CONFIG

ROOT = Path(__file__).resolve().parents[1]
UNIT = (ROOT / "systemd/conteur.service").read_text("utf-8")
VERIFY = ("verify", "--recursive-errors=no")
SECURITY = ("security", "--offline=true", "--threshold=15")  # In tenths: an exposure of 1.5 out of 10.


def setting(key):
    (value,) = re.findall(rf"^{key}=(.*)$", UNIT, re.MULTILINE)
    return value


def run(tool, *arguments):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed (Debian package systemd)")
    return subprocess.run([tool, *arguments], capture_output=True, text=True, timeout=60)


@pytest.fixture
def analyze(tmp_path):
    version = int(re.search(r"\d+", run("systemd-analyze", "--version").stdout)[0])
    if version < 250:
        pytest.skip(f"These checks need systemd 250 or later, not {version}")

    def judge(check, unit):
        # `verify` wants the program to exist.
        path = tmp_path / "conteur.service"
        path.write_text(unit.replace(setting("ExecStart").split()[0], f'"{sys.executable}"'), "utf-8")
        return run("systemd-analyze", *check, path)

    return judge


def test_the_unit_is_valid(analyze):
    verdict = analyze(VERIFY, UNIT)
    assert verdict.returncode == 0, verdict.stderr
    misspelt = analyze(VERIFY, UNIT.replace("ProtectHome=", "ProtectHouse="))
    assert misspelt.returncode != 0 and "ProtectHouse" in misspelt.stderr


def test_the_unit_is_hardened(analyze):
    verdict = analyze(SECURITY, UNIT)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr
    assert analyze(SECURITY, re.sub(r"(?m)^SystemCallFilter=.*$", "", UNIT)).returncode != 0


def test_sysusers_makes_the_user_that_the_unit_runs_as(tmp_path):
    (tmp_path / "etc").mkdir()
    made = run("systemd-sysusers", "--dry-run", f"--root={tmp_path}", ROOT / "systemd/conteur.sysusers")
    assert made.returncode == 0 and f"Creating user '{setting('User')}'" in made.stderr


def test_the_daemon_runs_on_the_config_that_the_command_line_finds():
    _program, command, *arguments = setting("ExecStart").split()
    assert command == "run"
    assert conteur.commands[command].make_context(command, arguments).params["config"] == SYSTEM_CONFIG


def test_the_credential_is_the_one_that_the_example_config_names():
    (board,) = tomllib.loads((ROOT / "config/conteur.example.toml").read_text("utf-8"))["boards"].values()
    assert setting("LoadCredential").partition(":")[0] == board["password_file"]
