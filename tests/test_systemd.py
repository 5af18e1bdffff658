"""The unit, as systemd's own tools judge it. They need no running systemd."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conteur.cli import conteur
from conteur.cli.common import SYSTEM_CONFIG
from conteur.cli.interview import SYSTEM_DATABASE
from conteur.service.config.credentials import PREFIX

ROOT = Path(__file__).resolve().parents[1]
UNIT = (ROOT / "systemd/conteur.service").read_text("utf-8")
BACKUP = (ROOT / "systemd/conteur-backup.service").read_text("utf-8")
TIMER = (ROOT / "systemd/conteur-backup.timer").read_text("utf-8")
SERVICES = pytest.mark.parametrize("unit", [UNIT, BACKUP], ids=["daemon", "backup"])
VERIFY = ("verify", "--recursive-errors=no")
SECURITY = ("security", "--offline=true", "--threshold=15")  # In tenths: an exposure of 1.5 out of 10.


def setting(key, unit=UNIT):
    (value,) = re.findall(rf"^{key}=(.*)$", unit, re.MULTILINE)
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

    def judge(check, unit, name="conteur.service"):
        # `verify` wants the program to exist.
        path = tmp_path / name
        path.write_text(unit.replace(setting("ExecStart").split()[0], f'"{sys.executable}"'), "utf-8")
        return run("systemd-analyze", *check, path)

    return judge


@SERVICES
def test_the_unit_is_valid(analyze, unit):
    verdict = analyze(VERIFY, unit)
    assert verdict.returncode == 0, verdict.stderr
    misspelt = analyze(VERIFY, unit.replace("ProtectHome=", "ProtectHouse="))
    assert misspelt.returncode != 0 and "ProtectHouse" in misspelt.stderr


@SERVICES
def test_the_unit_is_hardened(analyze, unit):
    verdict = analyze(SECURITY, unit)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr
    assert analyze(SECURITY, re.sub(r"(?m)^SystemCallFilter=.*$", "", unit)).returncode != 0


def test_sysusers_makes_the_user_that_the_unit_runs_as(tmp_path):
    (tmp_path / "etc").mkdir()
    made = run("systemd-sysusers", "--dry-run", f"--root={tmp_path}", ROOT / "systemd/conteur.sysusers")
    assert made.returncode == 0 and f"Creating user '{setting('User')}'" in made.stderr


def test_the_timer_is_valid(analyze):
    analyze(VERIFY, BACKUP, "conteur-backup.service")
    verdict = analyze(VERIFY, TIMER, "conteur-backup.timer")
    assert verdict.returncode == 0, verdict.stderr


@SERVICES
def test_it_runs_on_the_config_that_the_command_line_finds(unit):
    _program, command, *arguments = setting("ExecStart", unit).split()
    assert conteur.commands[command].make_context(command, arguments).params["config"] == SYSTEM_CONFIG


@SERVICES
def test_it_is_given_the_passwords_and_the_database_that_init_names(unit):
    assert setting("LoadCredential", unit) == f"{PREFIX.rstrip('_')}:{SYSTEM_CONFIG.parent}"
    assert SYSTEM_DATABASE.parent == Path("/var/lib", setting("StateDirectory", unit))
    assert setting("User", unit) == setting("User")
