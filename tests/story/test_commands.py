"""`conteur story`, as a game master uses it."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from conteur.cli import conteur
from conteur.phrases import LANGUAGES
from conteur.preview.check import ThemeCheck
from conteur.preview.showing import Preview, short_name
from conteur.rules import find_rules
from conteur.story.theme import Theme

RULES = ("titanic", "loups-garous", "challenges")
CONFIG = 'templates = "texts"\n[boards.b]\nurl = "http://127.0.0.1:9/"\nengine = "xenforo"\n'


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "conteur.toml").write_text(CONFIG)
    (tmp_path / "texts").mkdir()
    return tmp_path / "texts"


def story(*arguments, fails=False):
    result = CliRunner().invoke(conteur, ["story", *arguments], catch_exceptions=False)
    assert result.exit_code == fails, result.output
    return result.output


def save(texts, name, text):
    (texts / name).parent.mkdir(parents=True, exist_ok=True)
    (texts / name).write_text(text)


def test_a_copy_is_hers_to_edit_and_is_never_overwritten(texts):
    story("copy", "delayed")
    file = texts / "titanic" / "es" / "public" / "delayed.j2"
    file.write_text(file.read_text() + '{{ "Ánimo"|bold }}')
    assert "[b]Ánimo[/b]" in story("preview", "delayed", "--markup", "bbcode")
    assert "already" in story("copy", "delayed", fails=True)
    assert "Ánimo" in file.read_text()


@pytest.mark.parametrize(
    ("more", "language"),
    [
        ("", "en"),
        ('[options.titanic]\nlanguage = "fr"\n', "fr"),
        ('[boards.c]\nurl = "http://127.0.0.1:9/c/"\nengine = "xenforo"\ngame_language = "fr"\n', "es"),
    ],
)
def test_copy_and_preview_take_the_language_of_her_games(texts, more, language):
    (texts.parent / "conteur.toml").write_text(f'{CONFIG}game_language = "en"\n{more}')
    story("copy", "delayed")
    (texts / "titanic" / language / "public" / "delayed.j2").write_text("Hold on!")
    assert "Hold on!" in story("preview", "delayed")


def test_a_slip_gets_the_nearest_name():
    assert "Did you mean private/receipt?" in story("copy", "reciept", fails=True)
    assert "place_name" in story("preview", "--option", "plcae_name=x", fails=True)


def test_every_template_of_an_event_has_a_sample():
    sampled, shipped = set(), set()
    for rules in RULES:
        sampled |= {short_name(event) for event in Preview(find_rules(rules), {}).made_up(1).events}
        shipped |= {name.removesuffix(".j2") for name in Theme(rules, "fr").list_templates()}
    assert {name for name in shipped if name.startswith(("public/", "private/", "room/", "master/"))} == sampled


def test_files_that_no_theme_would_read_are_named(texts):
    for name in ("titanik/es/words.j2", "titanic/public/chapter.j2", "titanic/es/words.txt", "titanic/es/words.j2~"):
        save(texts, name, "")
    report = story("check", fails=True).splitlines()
    causes = ("its name ends in .j2", "after its language", "after a rule set")
    assert all(cause in line for cause, line in zip(causes, report, strict=True))


@pytest.mark.slow
def test_the_daemon_loads_no_sample():
    code = "import sys, conteur.cli, conteur.service.process.daemon; sys.exit('conteur.preview' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_a_seed_decides_the_games(rules):
    two = story("preview", "--rules", rules, "--games", "2")
    assert two.startswith(story("preview", "--rules", rules))
    assert two.split("===")[1] != story("preview", "--rules", rules, "--seed", "2").split("===")[1]


@pytest.mark.slow
def test_a_scene_that_she_adds_is_told(texts):
    story("copy", "--add", "lynch")
    with (texts / "titanic" / "es" / "scenes" / "lynch" / "mine.j2").open("a") as file:
        file.write("Un albatros se lleva el sombrero {{ de(seat) }}.")
    assert story("preview").count("Un albatros") == 1


@pytest.mark.slow
def test_the_check_finds_each_kind_of_mistake(texts):
    mistakes = {
        "private/receipt.j2": ("Vale.\n{% if %}", "line 2: Expected an expression"),
        "private/reciept.j2": ("Vale.", "did you mean private/receipt.j2?"),
        "scenes/linch/mine.j2": ("Al agua.", "did you mean scenes/lynch/?"),
        "scenes/lynch/mine.j2": ("Al agua.\n\n{{ captain if people[seat].gender is none }}", "line 3: 'captain'"),
        "scenes/cut-short-blue/mine.j2": ("{{ game.upper(1) }}", "line 1: str.upper"),
        "public/delayed.j2": ('Un momento. {{ scene("nap") }}', "line 1: there is no template scenes/nap.j2"),
        "public/verdict_given.j2": (
            "Hoy {% filter story %}{{ names(event.aboard.alive) }}{% endfilter %}",
            "plain facts",
        ),
    }
    for name, (text, _) in mistakes.items():
        save(texts, f"titanic/es/{name}", text)
    lines = story("check", fails=True).splitlines()[1:]
    assert len(lines) == len(mistakes)
    for name, (_, cause) in mistakes.items():
        assert any(name in line and cause in line for line in lines), name


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_the_check_finds_nothing_in_chapters_that_were_only_copied(rules):
    for name in story("copy", "--list", "--rules", rules).split():
        if name.startswith("public/"):
            story("copy", name, "--rules", rules)
    assert story("check").startswith(f"{rules} ")


@pytest.mark.slow
def test_the_check_of_the_whole_setup_reads_her_folder(texts):
    save(texts, "titanic/words.j2", "")
    result = CliRunner().invoke(conteur, ["check"])
    assert "words.j2: never used" in result.output
    assert result.exit_code == 1


@pytest.mark.slow
@pytest.mark.parametrize("language", sorted(LANGUAGES))
@pytest.mark.parametrize("rules", RULES)
def test_the_shipped_themes_have_no_mistake(rules, language):
    check = ThemeCheck(rules, language, None)
    assert ([str(problem) for problem in check.problems], check.untried) == ([], [])
