"""What the pages show, and what their forms do."""

import re
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from conteur import console
from conteur.console.house import house_rules
from conteur.rules import find_rules
from conteur.service.actions.verbs import VERBS
from conteur.store.masters import Act
from tests.console import gallery
from tests.console.guest import GAME, Guest, let_create
from tests.service.scene import CAST, DAY, HOUR, Play

SCRIPT = '"><script>alert(1)</script>{{7*7}}'


def test_every_action_has_a_form():
    pages = " ".join(file.read_text("utf-8") for file in Path(console.__file__).parent.rglob("*.html"))
    assert set(re.findall(r'f\.(?:action|press)\("([\w-]+)"', pages)) == set(VERBS)


@pytest.mark.parametrize("rules", ["titanic", "loups-garous", "challenges"])
def test_every_house_option_is_explained(rules):
    for option in house_rules(rules, find_rules(rules).options_type()):
        assert option.explanation, option.key
        if option.key not in ("timezone", "may_pass"):
            assert all(str(words) != value for value, words in option.choices.items()), option.key


def test_the_first_screen_says_what_needs_her_and_takes_her_answers(day):
    her = Guest(day.scene)
    assert "Nothing needs you" in her.text and "Day 1 1 d 23 h left" in her.text
    gallery.ask_her(day)
    gallery.lose_a_message(day)
    day.act("pause")
    assert "3 things need you" in her.open("/").text and "Dani" not in her.text
    assert "message to Dani His inbox is full" in her.open(GAME + "?reveal=1").text
    her.open("/").press("no").press("Try again").press("Resume the game")
    assert her.path == "/" and "Nothing needs you" in her.text
    with day.table() as table:
        acts = [(act.who, act.door, act.verb) for act in table.session.scalars(select(Act))]
    assert acts[-3:] == [("Marisa", "console", verb) for verb in ("answer", "resend", "resume")]


def test_until_she_asks_no_page_shows_a_role_or_changes_with_an_order(night):
    her = Guest(night.scene)

    def pages():
        shown = (str(her.open(GAME + page).page.main) for page in gallery.OPEN_PAGES if page != "settings")
        return re.sub(r'name="page"[^>]*', "", "".join(shown))

    before = pages()
    night.order(Bea="protejo a Dani")
    assert pages() == before and not re.search("sectaria|doctora|protej", before, re.IGNORECASE)
    assert "Bea Doctora → proteger a Dani" in her.open(GAME + "secrets?reveal=1").text


def test_a_question_that_tells_of_an_order_is_shown_on_request(night):
    gallery.ask_her(night, "Bea no envió su orden.", "CardsInDoubt")
    her = Guest(night.scene)
    assert "touches a secret" in her.text and "Bea" not in her.text
    assert "Bea no envió" in her.open(her.page.find("a", string="Show the question")["href"]).text


def test_a_mistake_stands_by_its_form_with_what_she_typed_and_changes_nothing(day):
    her, due = Guest(day.scene, language="fr"), day.due
    her.open(GAME).press("Déplacer et", time=SCRIPT)
    assert her.status == 422 and day.due == due
    assert "Europe/Madrid" in her.page.select_one("details[open] #deadline #problem").text
    assert her.page.select_one("#deadline-time")["value"] == SCRIPT and not her.page.select("main script")
    her.press("+6 h")
    assert day.due == due + 6 * HOUR and "Nouvelle échéance" in her.text


def test_players_words_stay_text(day):
    gallery.ask_her(day, SCRIPT)
    day.vote("Ana", "Dani")
    day.scene.wait()
    with day.table() as table:
        table.holder("4").member.name = table.holder("4").character = SCRIPT
    her = Guest(day.scene)
    for page in ("", "players", "players/4", "votes", "secrets?reveal=1", "forecast?reveal=1", "history"):
        assert SCRIPT in her.open(GAME + page).text and not her.page.select("main script"), page


def test_a_death_is_asked_about_first_and_can_be_undone(day):
    her = Guest(day.scene).open(GAME + "players/4").press("Remove Dani")
    assert "Dani dies" in her.text and day.dead == []
    assert her.press("Go back").status == 200 and day.dead == []
    her.press("Remove Dani").agree()
    assert day.dead == ["Dani"]
    her.open(GAME + "history").press("Undo").agree()
    assert day.dead == [] and her.page.select("s")


def test_a_form_sent_twice_acts_once(day):
    her = Guest(day.scene).open(GAME + "players/4").press("Give the card")
    her.open(her.sent[0], method="POST", data=her.sent[1])
    assert her.path == GAME + "players/4" and day.cards == [("Dani", "abstention")]
    assert "Yellow card for not voting" in her.open(GAME + "players").text


@pytest.mark.slow
def test_the_other_forms_reach_their_actions(day):
    her, scene = Guest(day.scene), day.scene
    scene.member("Olga"), scene.member("Hugo")
    day.act("card", player="Bea")
    forms = [
        ("order", "players/2", "Enter it", {"text": "protejo a Eva"}),
        ("pardon", "players/2", "Pardon the card", {}),
        ("excuse", "players/2", "Excuse it", {"until": "2026-04-20"}),
        ("excuse", "players/2", "This player is back", {}),
        ("nickname", "players/2", "Teach it", {"nickname": "la Jefa"}),
        ("nickname", "players/2", "Forget “la Jefa”", {}),
        ("replace", "players/5", "Hand over", {"newcomer": "Hugo", "clear_cards": "true"}),
        ("excuse", "", "Skip them", {"since": "2026-04-22", "until": "2026-04-23"}),
        ("excuse", "", "Skip no dates", {}),
        ("pause", "", "Stop the clock", {}),
        ("add-master", "settings", "Share the game", {"name": "Olga"}),
        ("topic", "settings", "Follow", {"link": gallery.topic(scene, "Segunda parte").url}),
        ("review", "settings", "Let me read", {}),
        ("close", "", "Close the turn", {}),
        ("approve", "chapters", "Post the bot's draft", {}),
        ("mode", "settings", "Change the mode", {"mode": "shadow"}),
        ("end", "settings", "End the game", {}),
    ]
    for verb, page, button, typed in forms:
        her.open(GAME + page).press(button, **typed)
        if "Are you sure?" in her.text:
            her.agree()
        assert her.page.select_one("[role=status]"), (button, her.page.select("#problem"))
        with scene.context.database.transaction() as session:
            assert session.scalars(select(Act.verb).order_by(Act.id.desc())).first() == verb
        if verb == "pause":
            her.press("Resume the game", "#resume", time="+3h")
        scene.wait()
    assert "Past games Titanic" in her.open("/").text
    assert all(her.open(GAME + page).status == 200 for page in gallery.OPEN_PAGES + gallery.SECRET_PAGES)


def test_the_votes_are_drawn_told_and_linked(day):
    post = day.vote("Ana", "Dani")
    day.scene.wait(HOUR)
    her = Guest(day.scene).open(GAME + "players/2").press("Set the vote", target="Dani")
    day.scene.wait(HOUR)
    her.open(GAME + "players/2").press("Void the vote")
    assert her.open(GAME + "players").page.find("a", string=re.compile("Votes for Dani"))["href"].endswith(post.id)
    assert her.open(GAME + "votes").page.svg["aria-label"] == "Dani: 2 in the last count, 4 at most"
    assert re.findall(r"V(\d+)", her.page.select_one("path.line")["d"]) == ["50", "0", "50"]
    assert re.search("Ana votes for Dani .* Bea votes for Dani .* Bea no longer has a vote", her.text)
    assert her.open(GAME + "votes?day=7").status == 404


@pytest.mark.slow
def test_she_previews_her_chapter_and_then_posts_it(day):
    her = Guest(day.scene).open(GAME + "chapters").press("Let me read them first")
    day.all_vote("Dani")
    day.act("close")
    her.open(GAME + "chapters").press("Preview", text="Cae **la niebla** <img>")
    assert "<b>la niebla</b>" in her.response.text and not her.page.select("main img")
    assert "Post the bot's draft" not in her.text and not day.posts("la niebla")
    her.press("Post my version", "form.card").agree()
    day.scene.wait()
    assert "Dani" in day.last("Cae la niebla")


def test_the_export_is_a_download(day):
    her = Guest(day.scene, language="es").open(GAME + "settings").press("Descargar").press("Sí")
    assert her.response.headers["Content-Disposition"].startswith("attachment") and "Ana: Sectaria" in her.response.text


@pytest.mark.slow
def test_from_sign_ups_to_the_start(scene):
    let_create(scene)
    topic = gallery.topic(scene, "Inscripciones")
    her = Guest(scene).open("/new?rules=titanic&way=signups")
    her.press("Create the game", topic=topic.url, name="Olympic", **{"option-day": "soon"})
    assert "“Length of a day” can't be read" in her.text and her.page.select_one("#new-name")["value"] == "Olympic"
    her.press("Create the game", **{"option-day": "36h", "option-dead_detectors_learn": "false"})
    for name in CAST:
        scene.board.post(scene.member(name), topic, "Me apunto")
    scene.wait()
    her.open(GAME + "signups").press("Enrol the candidates").agree().press(
        "Give the role", given="Eva", role="sectaria"
    )
    her.press("Start the game", link=gallery.topic(scene, "Olympic").url).agree()
    state = Play(scene, "Olympic", topic, []).state
    assert (state.options.day, state.options.dead_detectors_learn) == (36 * HOUR, False)
    assert len(state.players) == 7 and state.players["5"].role == "sectaria"


def test_she_takes_over_a_game_in_shadow_mode(scene):
    let_create(scene)
    players = "Jugador; Rol\n" + "\n".join(f"{scene.member(name).name}; {role}" for name, role in CAST.items())
    her = Guest(scene).open("/new?rules=titanic&way=takeover")
    her.press("Create", topic=gallery.topic(scene, "Titanic").url, players=players, turn="noche 1", mode="shadow")
    assert "When does this turn close?" in her.text
    her.press("Create", deadline="+6h")
    assert "Ana; sectaria" in her.press("Go back").page.textarea.text
    assert her.press("Create").agree().path == GAME and "Shadow mode" in her.text


@pytest.mark.slow
def test_in_paste_mode_she_copies_texts_and_pastes_in_an_order(scene):
    let_create(scene)
    names = "\n".join(scene.member(name).name for name in CAST)
    her = Guest(scene).open("/new?rules=titanic&way=list")
    her.press("Create", topic=gallery.topic(scene, "Titanic").url, players=names, mode="paste")
    scene.wait()
    assert "Private messages are waiting" in her.open(GAME + "texts").text and "Sectaria" not in her.text
    assert "Sectaria" in her.open(GAME + "texts?reveal=1").text
    assert "Left to paste: 6" in her.press("I have pasted it").text
    assert her.press("Have the bot read it", player="Ana", text="paso").status == 200 and scene.messages("Ana") == []


def test_the_storyteller_directs_and_sees_the_sheets_on_request(scene):
    gallery.chronicle(scene)
    her = Guest(scene).open(GAME + "scenes").press("Carry", text=gallery.SHEETS)
    her.press("Carry", text="scène Cellule : Albin, Boris")
    assert "Cellule Declaring actions" in her.open(GAME + "scenes").text and "4 / 4" not in her.text
    assert "Albin Inès Physical 4 / 4" in her.open(GAME + "scenes?reveal=1").text


def test_a_practice_game_moves_its_clock_and_her_session_outlasts_it(night):
    moves = []
    practice = SimpleNamespace(board_url=night.scene.board.url, language="en", advance=moves.append)
    her = Guest(night.scene, practice=practice)
    night.scene.clock.advance_to(night.scene.now + 40 * DAY)
    her.open(GAME + "players").press("+1 h", "aside").press("Next deadline", "aside")
    assert moves == [timedelta(hours=1), None] and her.path == GAME + "players"
