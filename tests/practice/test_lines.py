"""Every scripted line is read as it is meant. No daemon runs."""

from dataclasses import replace
from itertools import pairwise

import pytest

from conteur.dialects import Message, Setting
from conteur.dialects.challenges import ChallengesDialect
from conteur.game.commands import Begin
from conteur.game.events import Refusal
from conteur.game.ruleset import decide
from conteur.game.values import MASTER
from conteur.phrases import LANGUAGES
from conteur.practice.board.bbcode import render
from conteur.practice.demo import START
from conteur.practice.script import read_script
from conteur.reading.claims import names_a_role
from conteur.reading.introductions import Introduction, read_introduction
from conteur.reading.menus import cast_of, menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, Talk, Unclear, WantsStatus, read_in_any_language
from conteur.reading.signups import read_signup
from conteur.reading.text import own_text
from conteur.reading.vocabulary import load_vocabulary
from conteur.reading.votes.ballots import Voted
from conteur.reading.votes.reader import read_vote_in_any_language
from conteur.rules import find_rules
from conteur.rules.challenges.options import ChallengesOptions

pytestmark = pytest.mark.parametrize("language", LANGUAGES)
with_turns = pytest.mark.parametrize("rules", ["titanic", "loups-garous"])
# For each player in turn: C if he chooses a character, then the gender that he gives.
CHOICES = {"titanic": "Cf Cf Cm f - Cm Cf - Cf Cm", "loups-garous": "Cf Cm f m - Cm Cf Cm - Cf"}


def written(rules, language, *kinds):
    """Each line of these kinds, with the players that it names in turn, and the roster."""
    script = read_script(rules, language)
    vocabulary = load_vocabulary(language, rules)
    known_as = {
        part["name"]: [part["name"], read_introduction(part["hello"], vocabulary).character or ""]
        for part in script["players"]
    }
    pairs, roster = list(pairwise(known_as)), Roster(known_as)
    lines = [(kind, line) for kind in kinds for line in script["lines"].get(kind, ())]
    for number, (kind, line) in enumerate(lines):
        names = pairs[number % len(pairs)]
        named = tuple(name for place, name in enumerate(names) if f"{{{place}}}" in line)
        yield kind, line.format(*names), named, roster
        yield kind, line.format(*map(str.lower, names)), named, roster


@pytest.mark.parametrize("rules", ["titanic", "loups-garous", "challenges"])
def test_no_language_lacks_a_part(rules, language):
    script, english = read_script(rules, language), read_script(rules, "en")
    assert (script.keys(), script["lines"].keys()) == (english.keys(), english["lines"].keys())


@with_turns
def test_some_players_choose_a_character_or_a_gender_and_some_neither(rules, language):
    vocabulary = load_vocabulary(language, rules)
    told = [read_introduction(part["hello"], vocabulary) for part in read_script(rules, language)["players"]]
    assert " ".join("C" * bool(each.character) + (each.gender or "") or "-" for each in told) == CHOICES[rules]
    assert not [each for each in told if each.character and names_a_role(each.character, vocabulary)]


def test_an_address_is_taken_and_what_comes_with_its_code_is_no_order(language):
    lines, menu = read_script("titanic", language)["lines"], menu_for("titanic", "justiciera")
    told = read_introduction(lines["address"][0].format("a@example.org"), load_vocabulary(language, "titanic"))
    assert told == Introduction(address="a@example.org")
    _, readings = read_in_any_language(lines["mail_works"][0].format(""), menu, Roster({}), "titanic", "1", language)
    assert readings == [Talk(for_master=False)]


def test_sign_ups(language):
    script = read_script("loups-garous", language)
    posts = [*(text for _, text in script["onlookers"]), *(part["signup"] for part in script["players"])]
    assert [read_signup(render(post)).wish for post in posts] == ["join", None, "leave", *["join"] * 10]


@with_turns
def test_orders(rules, language):
    cast, misread = cast_of(rules), []
    for kind, text, named, roster in written(rules, language, "pass", *(action.name for action in cast.actions)):
        roles = [role for role, own in cast.roles.items() if kind in own]
        # Of the roles that may pass, only the first does.
        menus = [menu_for(rules, role) for role in (roles[:1] if kind == "pass" else roles)]
        # No role has "answer": it is open to whoever got a whisper.
        for menu in menus or [replace(menu_for(rules, "pasajero"), own=frozenset([kind]))]:
            _, (reading,) = read_in_any_language(own_text(render(text)), menu, roster, rules, "sender", language)
            if not isinstance(reading, Ordered) or (reading.action, set(reading.targets)) != (kind, set(named)):
                misread.append(text)
            elif kind == "answer":
                assert len(reading.text.split()) <= 3, text
    assert misread == []


@with_turns
def test_musings_are_no_orders(rules, language):
    menu = menu_for(rules, "espia" if rules == "titanic" else "loup-garou")
    for kind, text, _, roster in written(rules, language, "dither", "lost", "den_talk"):
        _, (reading,) = read_in_any_language(text, menu, roster, rules, "sender", language)
        assert not isinstance(reading, Ordered), text
        assert kind == "den_talk" or isinstance(reading, WantsStatus if kind == "lost" else Unclear), (text, reading)


@with_turns
def test_votes(rules, language):
    kinds = ("vote", "dead_vote", "changed_vote", "mended_vote", "black_vote")
    for kind, text, named, roster in written(rules, language, *kinds):
        ballot = read_vote_in_any_language(render(text), roster, rules, preferred=language)
        if kind == "black_vote":
            assert (ballot.reason, ballot.candidates) == ("not_red", named), text
        else:
            assert ballot == Voted(*named), text


def test_the_challenges_scenario_is_understood_but_for_the_ability_that_is_on_no_sheet(language):
    script, rules, dialect = read_script("challenges", language), find_rules("challenges"), ChallengesDialect()
    names = {str(seat): [part["name"]] for seat, part in enumerate(script["players"], 1)}
    seats = {name: seat for seat, (name,) in names.items()} | {script["master"]: MASTER}
    setting, asked, stumbles = Setting(names, lambda link: link), {}, []
    state, _ = decide(
        rules, rules.new_game(list(names), None, ChallengesOptions(language=language), "s"), Begin(), START
    )
    for number, beat in enumerate(script["beats"]):
        for name, line in beat["lines"]:
            text = line.format("https://a.example/viewtopic.php?t=2", "https://a.example/viewtopic.php?t=3")
            understood = dialect.understand(state, Message(seats[name], text, START, asked.get(name)), setting)
            asked[name], events = understood.asks, []
            for command in understood.commands:
                state, more = decide(rules, state, command, START)
                events += more
            if not (understood.commands or understood.if_agreed) or any(isinstance(each, Refusal) for each in events):
                stumbles.append(number)
    assert stumbles == [3]
    assert not state.scenes
