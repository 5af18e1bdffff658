"""What is built, and the switch that CI relies on. `make check-install` does the real installs, with the network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).resolve().parents[1]
PLACES = {"daemon/conteur": "conteur", "templates": "conteur/shipped/templates", "config": "conteur/shipped/config"}


def python(*arguments, cwd, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, timeout=120)


def build(kind, folder, monkeypatch):
    backend = pytest.importorskip("hatchling.build", reason="hatchling is not installed (the extra named dev)")
    monkeypatch.chdir(ROOT)
    return ZipFile(folder / getattr(backend, f"build_{kind}")(str(folder)))


def installed_names(wheel):
    return {name for name in wheel.namelist() if ".dist-info/" not in name}


def test_the_wheel_holds_every_file_that_the_program_reads(tmp_path, monkeypatch):
    wanted = {
        f"{place}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, place in PLACES.items()
        for path in (ROOT / folder).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with build("wheel", tmp_path, monkeypatch) as wheel:
        names = installed_names(wheel)
    assert wanted - names == set()
    assert {name.split("/")[0] for name in names} == {"conteur"}
    assert names >= {
        "conteur/shipped/templates/titanic/es/public/chapter.j2",
        "conteur/shipped/config/vocabulary/es/titanic.toml",
        "conteur/store/migrations/env.py",
        "conteur/store/migrations/versions/0001_first_tables.py",
        "conteur/practice/lines/titanic/en.toml",
    }


def test_the_wheel_holds_the_licence(tmp_path, monkeypatch):
    with build("wheel", tmp_path, monkeypatch) as wheel:
        texts = {name.partition(".dist-info/")[2]: name for name in wheel.namelist()}
        assert b"License-Expression: MIT" in wheel.read(texts["METADATA"])
        assert wheel.read(texts["licenses/LICENSE"]) == (ROOT / "LICENSE").read_bytes()


def test_an_unpacked_wheel_reads_its_own_files(tmp_path, monkeypatch):
    with build("wheel", tmp_path, monkeypatch) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "site/conteur/shipped/config/conteur.example.toml").write_text("# from the wheel\n")
    printed = python("-m", "conteur", "example-config", cwd=tmp_path, PYTHONPATH=str(tmp_path / "site"))
    assert printed.stdout == "# from the wheel\n", printed.stderr


def test_an_editable_install_only_points_at_the_checkout(tmp_path, monkeypatch):
    with build("editable", tmp_path, monkeypatch) as wheel:
        (pointer,) = installed_names(wheel)
        assert pointer.endswith(".pth")
        assert wheel.read(pointer).decode().strip() == str(ROOT / "daemon")


@pytest.mark.parametrize(
    "source",
    [
        "def test_it(): pytest.skip('no such tool')",
        "@pytest.mark.skipif(True, reason='no such tool')\ndef test_it(): pass",
        "pytest.skip('no such tool', allow_module_level=True)",
    ],
    ids=["in a test", "by a mark", "of a module"],
)
def test_a_skip_fails_the_run_only_when_skips_are_forbidden(tmp_path, source):
    pytest.importorskip("xdist", reason="pytest-xdist is not installed (the extra named dev)")
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_passes.py").write_text("def test_it(): pass\n")
    (tmp_path / "test_skips.py").write_text(f"import pytest\n{source}\n")
    allowed = python("-m", "pytest", cwd=tmp_path, CONTEUR_FORBID_SKIPS="")
    assert allowed.returncode == 0 and "1 passed, 1 skipped" in allowed.stdout
    forbidden = python("-m", "pytest", "-n", "1", cwd=tmp_path, CONTEUR_FORBID_SKIPS="1")
    assert forbidden.returncode != 0 and "no such tool (CONTEUR_FORBID_SKIPS allows no skip)" in forbidden.stdout
