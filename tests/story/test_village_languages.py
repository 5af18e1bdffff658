"""The rules post, the receipts and the examples of Loups-Garous in each language."""

import re
from dataclasses import replace
from functools import cache

import pytest

from conteur.game.marker import RED
from conteur.preview.cast import NOW, cast_for
from conteur.preview.samples import village as samples
from conteur.reading.addressing import addressed_room
from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, WantsStatus, read_order
from conteur.reading.vocabulary import load_vocabulary
from conteur.reading.votes import Withdrawn, read_vote_in_any_language
from conteur.rules.loups_garous.events import InLove, RoleDealt
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.story.markup import write
from conteur.story.narrator import Narrator

HOUSE = {"cards": "both"}
CHANGES = {
    "timezone": "America/Montreal",
    "marker": "bold",
    "place_name": "Brumeval",
    "setting": "1764.",
    "night_at": "21:00",
    "wolves_lock_at": "13:00",
    "council_at": "18:00",
    "cupid_time": "6h",
    "shortest_night": "8h",
    "cards": "votes",
    "inaction_cards": "public",
    "votes": "final",
    "idle_wolves": "lots",
    "tie_without_angel": "lots",
    "first_night_starts": "time_up",
    "idiot_spared": "once",
    "mixed_lovers": "nobody",
    "clues": "review",
    "night_causes": "public",
}
NOT_STATED = {"closes_at", "language"}
"""These rules refuse the first, and the post is written in the second."""
STAND_INS = {"en": ("Alice", "Bob"), "es": ("Fulano", "Mengana")}


@cache
def narrator(language):
    return Narrator("loups-garous", language)


def told(language, event, options=samples.HOUSES[0], **changes):
    stage = replace(cast_for(language).stage("game", options, "1"), **changes)
    return write(narrator(language).tell(event, stage), "plain")


def rules_post(language, **house):
    options = LoupsGarousOptions(**HOUSE | house)
    return told(language, replace(next(samples.public()), options=options, cupid_due=NOW), options)


def quoted(text):
    return re.findall("[«“](.*?)[»”]", text)


@pytest.mark.parametrize("language", ["fr", "en", "es"])
def test_each_option_changes_the_rules_post(language):
    assert set(CHANGES) == set(LoupsGarousOptions.model_fields) - NOT_STATED
    usual = rules_post(language)
    assert [option for option, value in CHANGES.items() if rules_post(language, **{option: value}) == usual] == []


@pytest.mark.slow
@pytest.mark.parametrize("language", STAND_INS)
@pytest.mark.parametrize("gender", ["f", "m", None])
def test_every_event_is_told_in_finished_sentences(language, gender):
    people = {seat: replace(person, gender=gender) for seat, person in cast_for(language).people.items()}
    for event in (*samples.about_orders(), *samples.secrets(), *samples.public()):
        text = told(language, event, people=people, room_urls=samples.FORUMS if gender else {})
        assert len(text) > 15
        assert not re.search(r"None|[{}]| [,.:;?!]|(?<!\.)\.\.(?!\.)|\S  |\b(de|a) el ", text), text


@pytest.mark.parametrize("language", STAND_INS)
@pytest.mark.parametrize(
    ("role", "meant"),
    [
        ("loup-garou", ["devour X", "cancel"]),
        ("sorciere", ["heal", "heal X", "heal me", "heal", "poison X", "cancel", "pass"]),
        ("voyante", ["see X", "cancel", "pass"]),
        ("institutrice", ["silence X", "cancel", "pass"]),
        ("salvateur", ["protect X", "cancel", "pass"]),
        ("cupidon", ["link X Y"]),
    ],
)
def test_the_examples_in_a_role_message_are_read_as_meant(language, role, meant):
    roster = Roster({seat: [name] for seat, name in zip(("me", "X", "Y"), ("Zoe", *STAND_INS[language]), strict=True)})
    menu, vocabulary = menu_for("loups-garous", role), load_vocabulary(language, "loups-garous")
    examples = quoted(told(language, RoleDealt("ana", role, (), None, samples.HOUSES[0])))
    *orders, status = (read_order(example, menu, roster, vocabulary, "me") for example in examples)
    assert isinstance(status, WantsStatus)
    assert [" ".join((each.action, *each.targets)) if isinstance(each, Ordered) else each for each in orders] == meant


@pytest.mark.parametrize("language", STAND_INS)
def test_the_words_for_writing_to_a_room_or_withdrawing_a_vote_are_understood(language):
    wolf = RoleDealt("ana", "loup-garou", ("dora",), "loups", samples.HOUSES[0])
    for event, room in ((wolf, "loups"), (InLove("ana", "dora"), "amoureux")):
        (prefix,) = (words for words in quoted(told(language, event)) if words.endswith(":"))
        assert addressed_room(f"{prefix} hello") == (room, "hello")
    reading = read_vote_in_any_language(quoted(rules_post(language))[-1], Roster({}), "loups-garous", RED, language)
    assert isinstance(reading, Withdrawn)
