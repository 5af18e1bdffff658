import json

import pytest

from tests.cli.desk import invoke

BOARD = '[boards.{0}]\nurl = "http://127.0.0.1/{0}/"\nusername = "Conteur"\npassword_env = "UNUSED"\n'


@pytest.fixture
def folder(club, monkeypatch):
    monkeypatch.chdir(club.folder)
    monkeypatch.delenv("CONTEUR_CONFIG", raising=False)
    (club.folder / "conteur.toml").write_text(BOARD.format("village"))
    (club.folder / "mine.csv").write_text("Joueur;XP;Notes\nAlice;1 200;ok\n=Zoé=;40;\n", encoding="utf-8")
    return club.folder


def test_import_show_export_and_import_again(club, folder):
    assert "Nobody has any XP" in invoke("xp").output
    club.play({"Alice": 60}, winners=["Alice"])
    assert "2 would change" in invoke("xp", "import", "mine.csv", "--dry-run").output
    assert "Alice: XP 60 -> 1200\n=Zoé=: XP 0 -> 40 (new name)\n" in invoke("xp", "import", "mine.csv").output
    shown = [" ".join(line.split()) for line in invoke("xp").output.splitlines()]
    assert shown[1:3] == ["1 Alice 1200 1 1", "2 =Zoé= 40 0 0 (not seen yet)"]
    first = json.loads(invoke("xp", "--json").stdout.splitlines()[0])
    assert first == {"rank": 1, "name": "Alice", "xp": 1200, "won": 1, "played": 1, "member_id": "100"}
    invoke("xp", "export", "out.csv")
    assert invoke("xp", "export").stdout_bytes == (folder / "out.csv").read_bytes()
    assert invoke("xp", "import", "out.csv").output == "0 changed, 2 already right.\n"


def test_one_bad_line_imports_nothing(club, folder):
    (folder / "mine.csv").write_text("Joueur;XP\nAlice;12\nBruno;beaucoup\n")
    assert 'line 3: XP "beaucoup" is not a number' in invoke("xp", "import", "mine.csv", code=1).output
    assert club.totals() == {}


def test_an_export_asks_before_it_replaces_another_file(folder):
    before = (folder / "mine.csv").read_bytes()
    invoke("xp", "export", "mine.csv", typed="n\n", code=1)
    assert (folder / "mine.csv").read_bytes() == before
    invoke("xp", "export", "mine.csv", "--yes")
    assert "Wrote 0 members" in invoke("xp", "export", "mine.csv").output
    assert "No such file or directory" in invoke("xp", "export", "gone/out.csv", code=1).output


def test_with_several_boards_one_is_named_before_or_after_the_verb(club, folder):
    (folder / "two.toml").write_text(BOARD.format("village") + BOARD.format("other"))
    assert "one of: village, other" in invoke("xp", "--config", "two.toml", code=1).output
    assert "no [boards.other]" in invoke("xp", "--board", "other", code=1).output
    invoke("xp", "--config", "two.toml", "--board", "other", "import", "mine.csv")
    assert "Alice" in invoke("xp", "export", "--config", "two.toml", "--board", "other").output
    assert club.totals() == {}
