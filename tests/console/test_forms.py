"""The forms that a game master needs once in a while."""

import re
from zoneinfo import ZoneInfo

import pytest

from conteur.service.views.drafts import waiting_chapters
from conteur.store.tables import FreeText
from tests.console import gallery
from tests.console.guest import GAME, Guest, let_create
from tests.rooms import village as werewolves
from tests.rooms.conftest import village  # noqa: F401

pytestmark = pytest.mark.slow


def test_she_writes_a_clue_and_then_vetoes_it(village):  # noqa: F811
    scene = village()
    game = scene.start_game(werewolves.CAST | {"Gus": "tavernier"}, clues="review")
    her = Guest(scene, "Margaux").open(GAME + "?reveal=1")
    her.open(her.page.find("a", string="Write my own clue")["href"].partition("#")[0])
    assert "The clue is empty" in her.press("Use this clue", text=" ").text and game.state.masters_clue is None
    her.press("Use this clue", text="Luc a de grandes dents.")
    with game.table() as table:
        assert table.session.get_one(FreeText, table.state.masters_clue.text.id).text == "Luc a de grandes dents."
    her.press("Veto the next clue")
    assert game.state.masters_clue.text is None


def test_she_posts_a_chapter_from_her_own_account(day):
    her = Guest(day.scene).open(GAME + "chapters").press("Let me read them first")
    day.all_vote("Dani")
    day.act("close")
    assert "The bot waits for your own post" in her.open(GAME + "chapters").press("I post this one").text
    day.scene.board.post(day.scene.member("Marisa"), day.topic, "Dani cae por la borda.")
    day.scene.wait()
    assert "No draft is waiting" in her.open(GAME + "chapters").text


def test_a_draft_shows_its_hour_on_the_games_clock_and_holds_the_next_turn(night):
    her = Guest(night.scene).open(GAME + "chapters").press("Let me read them first")
    night.act("close")
    with night.table() as table:
        due = waiting_chapters(table)[0].default_at.astimezone(ZoneInfo("Europe/Madrid"))
    for page in ("/", GAME + "chapters"):
        assert re.search(rf"goes out as it is on [^.]*, {due:%H:%M}", her.open(page).text)
        assert "The clock starts once this turn is announced" in her.text


def test_a_mistyped_player_is_pointed_out_and_dropped(scene):
    let_create(scene)
    her = Guest(scene).open("/new?rules=titanic&way=signups")
    her.press("Create the game", topic=gallery.topic(scene, "Inscripciones").url)
    assert "Start the game" not in her.open(GAME + "signups").text
    her.press("Enrol them", names=scene.member("Ana").name + "\nNadie")
    scene.wait()
    assert "1 thing needs you" in her.open("/").text and "can't find or reach Nadie." in her.text
    assert "Nadie Can't be found" in her.open(her.page.find("a", string="See the players")["href"]).text
    her.press("Drop (Nadie)")
    assert [name.get_text() for name in her.page.select("main .name")] == ["Ana"]
    assert "Nothing needs you" in her.open("/").text


def test_the_house_options_unfold_only_for_a_mistake_in_them(scene):
    let_create(scene)
    her = Guest(scene).open("/new?rules=titanic&way=signups").press("Create the game", topic=scene.board.url)
    assert her.status == 422 and not her.page.select("details[open]")
    her.press("Create the game", topic=gallery.topic(scene, "Inscripciones").url, **{"option-day": "soon"})
    assert her.status == 422 and her.page.select("details[open]")


def test_she_shares_the_game_and_takes_it_back(night):
    her = Guest(night.scene).open(GAME + "settings").press("Share the game", name=night.scene.member("Olga").name)
    her.agree()
    night.scene.wait()
    olga = Guest(night.scene, "Olga")
    assert olga.open(GAME).status == 200
    her.open(GAME + "settings").press("Drop… (Olga)").agree()
    assert olga.open(GAME).status == 404


def test_a_game_is_cancelled_only_once_she_agrees(night):
    her = Guest(night.scene).open(GAME + "settings").press("Cancel the game")
    assert night.report.stage == "playing"
    assert "Past games Titanic Cancelled" in her.agree().open("/").text


def test_the_history_numbers_the_step_that_takes_an_undo_back(day):
    day.act("card", player="Eva")
    her = Guest(day.scene).open(GAME + "history").press("Undo").agree()
    numbers = re.findall(r"step (\d+)", her.page.select_one(".note.good").get_text(), re.IGNORECASE)
    assert her.page.select_one(".steps .hint").get_text().startswith(f"Step {numbers[-1]} ·")
