"""Each rule set, played through the daemon in the languages that are not its own."""

import re
from dataclasses import replace

import pytest

from conteur.errors import UserError
from conteur.service.health.masters import current_masters
from conteur.service.season.ranking_text import language_of
from conteur.service.signups.opening import open_signups
from conteur.service.starting.creation import NewGame, create_game
from tests.rooms import village
from tests.service.scene import CAST, MINUTE, Play, plain

# Frequent in one language, and no word of the other two.
TELLTALES = {
    "en": r"\b(the|you|your|and|is|with)\b",
    "es": r"\b(los|del|una|para|con|está|partida)\b|[¿¡]",
    "fr": r"\b(est|dans|pour|avec|une|partie|tu as)\b",
}


def assert_all_in(scene, language):
    """Whatever the bot has posted or sent."""
    posts = [post for topic in scene.board.topics.values() for post in topic.posts if post.author is scene.bot]
    messages = [message for name in scene.members for message in scene.messages(name)]
    texts = [plain(each.text) for each in (*posts, *messages)] + [message.subject for message in messages]
    print("\n──────\n".join(dict.fromkeys(texts)))
    found = {each: [text for text in texts if re.search(words, text)] for each, words in TELLTALES.items()}
    assert len(found.pop(language)) > 5
    assert found == {each: [] for each in found}


def quoted_choice(text):
    """The first line that a question tells her to send back."""
    return re.findall(r"^• (\w+ \d+ .+)$", text, re.MULTILINE)[0]


TITANIC = {
    "en": {
        "hello": "Hi! Character: the Duchess\nGender: female",
        "orders": {"Ana": "I kill Dani", "Bea": "I protect Eva", "Carlos": "I spy on Ana"},
        "unclear": "maybe I protect Gala",
        "yes": "yes",
        "character": "the Duchess",
        "receipt": "protect Gala",
        "vote": "I vote [color=red]{}[/color]",
        "status": "status",
    },
    "fr": {
        "hello": "Bonjour ! Personnage : la Duchesse\nGenre : femme",
        "orders": {"Ana": "je tue Dani", "Bea": "je protège Eva", "Carlos": "j'espionne Ana"},
        "unclear": "je protège peut-être Gala",
        "yes": "oui",
        "character": "la Duchesse",
        "receipt": "protéger Gala",
        "vote": "Je vote [color=red]{}[/color]",
        "status": "état",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("language", TITANIC)
def test_titanic(scene, language):
    words = TITANIC[language]
    hello = dict.fromkeys(CAST, "ok") | {"Bea": words["hello"]}
    game = scene.start_game(hello=hello, language=language, unbroken_tie="master", place_name="Aurora")
    assert any(words["character"] in message.text for message in scene.messages("Bea"))
    game.order(**words["orders"])
    scene.ask("Bea", words["unclear"])
    assert words["receipt"] in scene.ask("Bea", words["yes"])
    game.close()
    assert game.dead == ["Dani"]
    for voters, target in ((("Ana", "Eva", "Gala"), "Carlos"), (("Bea", "Carlos", "Fermín"), "Eva")):
        for voter in voters:
            game.post(voter, words["vote"].format(target))
    game.post("Dani", words["vote"].format("Nemo"))
    assert "Carlos" in scene.ask("Marisa", words["status"])
    game.close()
    scene.wait_for(scene.questions)
    scene.wait()
    scene.ask("Marisa", quoted_choice(scene.news("Marisa")))
    game.close()
    assert (scene.questions(), len(game.dead)) == ([], 2)
    assert_all_in(scene, language)


LOUPS_GAROUS = {
    "en": (
        "I devour Denis",
        "I inspect Luc",
        "I save the victim",
        "Wolves: Denis again?",
        "I vote {}",
        "void {}'s vote",
    ),
    "es": (
        "devoro a Denis",
        "investigo a Luc",
        "salvo a la víctima",
        "Lobos: ¿Denis?",
        "Voto a {}",
        "anula el voto de {}",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("language", LOUPS_GAROUS)
def test_loups_garous(tmp_path, language):
    devour, see, heal, relayed, vote, void = LOUPS_GAROUS[language]
    cast = village.CAST | {"Ana": "voyante", "Bob": "sorciere", "Elsa": "villageois"}
    scene = village.Village(tmp_path, ["voyante"])
    with scene.exits:
        game = scene.start_game(cast, hello=dict.fromkeys(cast, "ok"), language=language)
        game.order(Luc=devour, Rémi=devour)
        scene.ask("Luc", relayed)
        assert relayed.partition(": ")[2] in scene.news("Rémi")
        assert "Luc" in scene.say("Ana", "voyante", see)
        game.close()
        scene.ask("Bob", heal)
        game.close()
        assert (game.turn, game.dead) == ("day-1", [])
        for voter in cast:
            game.post(voter, vote.format(f"[color=red]{'Chloé' if voter in ('Luc', 'Rémi') else 'Luc'}[/color]"))
        scene.wait()
        scene.ask("Margaux", void.format("Rémi"))
        assert "Rémi" not in game.votes
        game.close()
        scene.wait(10 * MINUTE)
        assert game.dead == ["Luc"]
        assert_all_in(scene, language)


CHALLENGES = {
    "en": (
        "sheet Albin (Ana): physical 4, social 3, mental 5, Brawl 2\nsheet Guard: physical 3, social 3, mental 3",
        "scene Cellar with Albin and Guard",
        ("I force the door, physical, rock", "Guard: I pass", "difficulty 3: paper", "retest Brawl, scissors"),
        ("yes", "status", "end the scenario", "confirm"),
    ),
    "es": (
        "ficha Albin (Ana): físico 4, social 3, mental 5, Pelea 2\nficha Guardia: físico 3, social 3, mental 3",
        "escena Bodega con Albin y Guardia",
        ("Fuerzo la puerta, físico, piedra", "Guardia: paso", "dificultad 3: papel", "repito con Pelea, tijeras"),
        ("sí", "estado", "fin del escenario", "confirmo"),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("language", CHALLENGES)
def test_challenges(scene, language):
    sheets, opening, (action, skip, difficulty, retest), (yes, status, ending, confirm) = CHALLENGES[language]
    topic = scene.board.new_topic(scene.member("Salomé"), "Nox", "…")
    plan = NewGame(topic.url, [scene.member("Ana").name], "challenges", "Nox", "Salomé", seed="s", story_seed="s")
    create_game(scene.context, replace(plan, options={"language": language}))
    game = Play(scene, "Nox", topic, ["Ana"])
    scene.wait()
    for name, text in (("Salomé", sheets), ("Salomé", opening), ("Ana", action), ("Salomé", skip)):
        assert scene.ask(name, text)
    scene.ask("Salomé", difficulty)
    scene.ask("Ana", retest)
    assert scene.questions()
    scene.ask("Salomé", yes)
    albin = game.state.characters["Albin"]
    assert (scene.questions(), [albin.points(each) for each in albin.sheet.points]) == ([], [1])
    assert "Albin" in scene.ask("Salomé", status)
    scene.ask("Salomé", ending)
    assert game.state.scenes
    scene.ask("Salomé", confirm)
    assert not game.state.scenes
    assert_all_in(scene, language)


@pytest.mark.slow
def test_sign_ups_in_english_take_the_words_that_they_ask_for(scene):
    topic = scene.board.new_topic(scene.member("Marisa"), "Aurora", "Who wants to play?")
    open_signups(scene.context, NewGame(topic.url, [], master="Marisa", options={"language": "en"}), None, None)
    scene.wait()
    (listed,) = (post for post in topic.posts if post.author is scene.bot)
    joins, leaves = re.findall("“(.+?)”", listed.text)
    for name, text in (("Ana", joins), ("Bea", joins), ("Ana", leaves)):
        scene.board.post(scene.member(name), topic, text)
    scene.wait(10 * MINUTE)
    assert "(1): Bea." in plain(listed.text)


@pytest.mark.slow
@pytest.mark.parametrize("written", ["language: English", "langue : anglais", "language = en"])
def test_she_chooses_the_language_by_message(stage, written):
    scene = stage(board={"game_master": "Marisa"})
    topic = scene.board.new_topic(scene.member("Marisa"), "Aurora", "…")
    players = ", ".join(scene.member(name).name for name in CAST)
    scene.wait(10 * MINUTE)
    form = f"create a game titanic {topic.url}\nplayers: {players}\n{written}\nsetting = 'Twas April: a calm sea."
    scene.write("Marisa", form)
    scene.wait(10 * MINUTE)
    assert "begins in" in scene.news("Marisa")
    assert "is created" in scene.ask("Marisa", "yes")
    options = Play(scene, "titanic-1", topic, []).state.options
    assert (options.language, options.setting) == ("en", "'Twas April: a calm sea.")


@pytest.mark.slow
def test_a_long_reply_that_a_notice_gave_her_is_not_taken_for_an_echo(scene):
    name = "Bartholomew Featherstonehaugh"
    topic = scene.board.new_topic(scene.member("Marisa"), "Aurora", "…")
    open_signups(scene.context, NewGame(topic.url, [], master="Marisa", options={"language": "en"}), None, None)
    scene.board.post(scene.member(name), topic, "I'm in")
    scene.wait()
    scene.ask("Marisa", f"enrol {name}")
    scene.board.post(scene.member(name), topic, "I'm out")
    scene.wait(10 * MINUTE)
    assert f"“enrol {name}”" in scene.news("Marisa")
    assert name in scene.ask("Marisa", f"enrol {name}")


@pytest.mark.parametrize(
    ("house", "own", "language"), [({}, {}, "en"), ({"language": "fr"}, {}, "fr"), ({}, {"language": "es"}, "es")]
)
def test_a_games_language_comes_before_the_houses_and_the_boards(stage, house, own, language):
    scene = stage(board={"game_language": "en"}, config={"options": {"titanic": house}})
    assert scene.new_game(**own).state.options.language == language
    with scene.context.database.transaction() as session:
        assert language_of(scene.config, session, "practice") == language


@pytest.mark.slow
def test_alerts_are_in_the_games_language(scene):
    scene.new_game(language="en").wait_for_greetings()
    with scene.context.database.transaction() as session:
        assert [her.language for her in current_masters(scene.context, session).values()] == ["en"]


@pytest.mark.parametrize(
    ("option", "value", "complaint"),
    [("place_name", "x" * 61, "60 characters"), ("setting", "x " * 301, "600 characters"), ("language", "de", "'en'")],
)
def test_an_option_that_will_not_do_is_refused(scene, option, value, complaint):
    with pytest.raises(UserError, match=f"(?s){option}.*{complaint}"):
        scene.new_game(**{option: value})


@pytest.mark.slow
def test_her_setting_stays_text(scene):
    setting = "{{ 7 * 7 }} [color=red]Ana[/color]\r\n\n[/quote]\x00 <b>at sea</b>"
    game = scene.start_game(language="fr", setting=setting, place_name="[url=x]{% raw %}")
    posted = "\n".join(post.text for post in game.posts())
    assert "{{ 7 * 7 }} [color=red]Ana[/color] [/quote] <b>at sea</b>" in posted.replace("\u200b", "")
    assert "[color=red]Ana" not in posted
    assert "[url=x]" not in posted
