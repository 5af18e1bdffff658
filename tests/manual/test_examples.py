"""What the manual tells players and game masters to write is understood, in each language."""

import re
from dataclasses import replace

import pytest

from conteur.cli.explain import explain_order
from conteur.reading.addressing import addressed_room
from conteur.reading.introductions import offered_address, read_introduction
from conteur.reading.master.grammar import load_grammar
from conteur.reading.master.lines import Reader
from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, read_in_any_language
from conteur.reading.vocabulary import load_vocabulary
from conteur.reading.votes import Withdrawn, read_vote_in_any_language
from conteur.reading.words import folded_words
from conteur.rules.challenges.commands import AskSheet
from tests.dialects.test_players import Chronicle
from tests.manual.pages import prose_of

PLAYERS_PAGES = {"en": "docs/players.md", "fr": "docs/fr/joueurs.md", "es": "docs/es/jugadores.md"}
QUICK_STARTS = {"en": "docs/running.md", "fr": "docs/fr/demarrage.md", "es": "docs/es/inicio.md"}
ROSTERS = {"en": ["Alice", "Ben", "Clara"], "fr": ["Marc", "Hugo", "Léa"], "es": ["Ana", "Luis", "Begoña"]}
ABILITIES = ["Brawl", "Dodge", "Bagarre", "Esquive", "Pelea", "Esquivar"]
ORDERS = {
    "Titanic": [
        *(("sectaria", action, 1) for action in ("kill", "spy", "block")),
        ("justiciera", "kill", 1),
        ("doctora", "protect", 1),
        ("espia", "spy", 1),
        ("ermitano", "watch", 1),
        ("stripper", "block", 1),
        ("politico", "redirect", 2),
        ("politico", "tiebreak", 1),
        ("susurrante", "whisper", 1),
    ],
    "Loups-Garous": [
        ("loup-garou", "devour", 1),
        ("voyante", "see", 1),
        ("sorciere", "heal", 0),
        ("sorciere", "poison", 1),
        ("salvateur", "protect", 1),
        ("institutrice", "silence", 1),
        ("cupidon", "link", 2),
    ],
    "Challenges": [("", "declare", 1), ("", "throw", 0), ("", "retest", 0), ("", "counter", 0), ("", "pass", 0)],
}
"""Each example's role, action and number of targets, in the order of its table."""
pytestmark = pytest.mark.parametrize("language", ["en", "fr", "es"])


def examples(text, in_table=True):
    lines = [line for line in text.splitlines() if line.startswith("|") == in_table]
    return re.findall(r"`([^`]+)`", "\n".join(lines))


def sections(language):
    return dict(part.split("\n", 1) for part in prose_of(PLAYERS_PAGES[language]).split("\n## ")[1:])


def roster_of(language):
    return Roster({name: [name] for name in ROSTERS[language]})


def read(text, language, rules, role):
    sender = {"rules": rules, "role": role, "roster": ROSTERS[language], "abilities": ABILITIES}
    return explain_order(sender | {"text": text}, None)


def _check_answer_to_a_whisper(text, language):
    whispered_to = replace(menu_for("titanic", "pasajero"), own=frozenset({"answer"}))
    _, readings = read_in_any_language(text, whispered_to, roster_of(language), "titanic", ROSTERS[language][0])
    assert readings[-1] == Ordered("answer", text=text.partition(": ")[2])


@pytest.mark.parametrize("rules", ORDERS)
def test_the_orders_of_each_role(language, rules):
    written = examples(sections(language)[rules])
    if rules == "Challenges":
        assert Chronicle().commands(written.pop()) == [AskSheet("ana", "Vlad")]
    if rules == "Titanic":
        _check_answer_to_a_whisper(written.pop(), language)
    for text, (role, action, targets) in zip(written, ORDERS[rules], strict=True):
        found = read(text, language, rules, role)
        assert (found.get("action"), list(found.get("targets", []))) == (action, ROSTERS[language][1:][:targets]), found


@pytest.mark.parametrize(("rules", "role"), [("titanic", "justiciera"), ("loups-garous", "sorciere")])
def test_what_any_player_may_write(language, rules, role):
    greeting, _, orders, *_ = sections(language).values()
    cancel, skip, status, address = examples(orders)
    assert [read(text, language, rules, role).get("action") for text in (cancel, skip)] == ["cancel", "pass"]
    assert read(status, language, rules, role)["why"] == "status"
    words = load_vocabulary(language, rules, None)
    assert offered_address(address, words) == address.split()[-1]
    character, *genders = examples(greeting, in_table=False)
    found = [read_introduction(f"{character}\n{gender}", words) for gender in genders]
    name = character.partition(": ")[2]
    assert [(each.character, each.gender) for each in found] == [(name, "f"), (name, "m")]


def test_withdrawing_a_vote_and_writing_to_a_room(language):
    unvote, *rooms = examples(sections(language)["Loups-Garous"], in_table=False)
    assert isinstance(read_vote_in_any_language(unvote, roster_of(language), "loups-garous"), Withdrawn)
    assert [addressed_room(f"{room} hello") for room in rooms] == [("loups", "hello"), ("amoureux", "hello")]


def test_the_game_masters_messages(language):
    players = {folded_words(name) for name in ROSTERS[language]}
    reader = Reader(load_grammar(None), lambda name: folded_words(name) in players)
    lines = [line for text in examples(prose_of(QUICK_STARTS[language])) for line in reader.lines(text)]
    intents = ["status", "deadline", "vote", "pardon", "replace", "review", "undo", "pause", "resume", "help"]
    assert [line.intent for line in lines if line.is_clear] == intents
