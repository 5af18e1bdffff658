import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from conteur.errors import UserError
from conteur.game import ballot, cards
from conteur.game.ballot import Count, VoteRefused
from conteur.game.events import DeadlineMoved, Question
from conteur.preview.samples.common import DAY, NIGHT, PROTECT, TIE
from conteur.preview.samples.titanic import every_event
from conteur.rules.titanic import events as titanic
from conteur.rules.titanic.records import Death
from conteur.service import notices
from conteur.service.rooms import notices as room_notices
from conteur.story.choices import choice_word
from conteur.story.narrator import Narrator
from conteur.story.stage import Person
from tests.story.kinds import events_in
from tests.story.samples import HOSTILE
from tests.story.tables import NOW, PEOPLE, narrator, stage, told


@pytest.mark.parametrize("module", [ballot, cards, notices, room_notices, titanic], ids=lambda module: module.__name__)
def test_the_samples_hold_every_kind_of_event(module):
    assert events_in(module) <= {type(event) for event in every_event()}


@pytest.mark.parametrize("gender", ["f", "m", None])
def test_every_event_is_told_in_finished_sentences(gender):
    people = {seat: replace(person, gender=gender) for seat, person in PEOPLE.items()}
    for event in every_event():
        text = told(event, people=people)
        assert len(text) > 15, event
        assert not re.search(r"None|[{}\x00-\x09]|\b(de|a) el\b| [,.;]|\.\.|\S  ", text), text


@pytest.mark.parametrize("markup", ["bbcode", "plain"])
def test_nothing_from_outside_becomes_markup_or_code(markup):
    people = {seat: Person(HOSTILE, HOSTILE) for seat in PEOPLE}
    for event in every_event(HOSTILE):
        text = told(event, markup, game=HOSTILE, people=people, text_of=lambda _: HOSTILE)
        assert not re.search(r"1337|[\x00-\x09\x0b-\x1f]|[=(]http://mal", text), text
        if markup == "bbcode":
            tags = re.findall(r"\[(?!\u200b)([^]=]*)", text)
            assert sorted(f"/{tag}" for tag in tags if tag[0] != "/") == sorted(tag for tag in tags if tag[0] == "/")
            assert {tag.lstrip("/") for tag in tags} <= {"b", "i", "url", "quote"}


def test_a_whisper_arrives_as_it_was_typed():
    typed = "mato a Luis [b] {{ 7*7 }}"
    event = next(e for e in every_event() if isinstance(e, titanic.Found) and e.finding.kind == "whisper")
    assert typed in told(event, text_of=lambda _: typed)


def test_a_missing_language_names_those_there_are():
    with pytest.raises(UserError, match=r"no texts in 'tlh'.*es"):
        Narrator("titanic", "tlh")


def test_the_subject_is_one_line_with_the_game_and_the_turn():
    assert narrator().subject(stage(game="Titanic\r\nBcc: x"), NIGHT) == "Titanic Bcc: x · Noche 2"
    assert narrator().subject(stage(), None) == "Titanic IV"
    assert narrator().subject(stage(), TIE) == narrator().subject(stage(), DAY)


@pytest.mark.parametrize(
    ("zone", "moment", "written"),
    [
        ("Europe/Madrid", (3, 28, 21, 0), "el sábado 28 de marzo a las 22:00 (Madrid, UTC+1)"),
        ("Europe/Madrid", (3, 29, 20, 0), "el domingo 29 de marzo a las 22:00 (Madrid, UTC+2)"),
        ("Europe/Madrid", (10, 25, 0, 30), "el domingo 25 de octubre a las 02:30 (Madrid, UTC+2)"),
        ("Europe/Madrid", (10, 25, 1, 30), "el domingo 25 de octubre a las 02:30 (Madrid, UTC+1)"),
        ("America/Mexico_City", (3, 29, 2, 0), "el sábado 28 de marzo a las 20:00 (Ciudad de México, UTC-6)"),
        ("UTC", (3, 29, 1, 0), "el domingo 29 de marzo a la 01:00 (UTC)"),
    ],
)
def test_a_deadline_has_its_weekday_date_hour_and_zone(zone, moment, written):
    assert written in told(DeadlineMoved(DAY, datetime(2026, *moment, tzinfo=UTC)), zone=ZoneInfo(zone))


def test_what_came_late_shows_both_times_to_the_second():
    sent = NOW + timedelta(seconds=30)
    order = titanic.OrderRefused("ana", replace(PROTECT, sent_at=sent), "late", None, NIGHT, NOW)
    for event in (order, VoteRefused("ana", "late", "11", sent, closes=NOW)):
        assert re.search("22:00:30.*22:00:00", told(event))


def test_every_refusal_says_which_order_stands():
    for event in every_event():
        if isinstance(event, titanic.OrderRefused | notices.OrderUnclear) and getattr(event, "turn", None) != TIE:
            acts = event.standing and event.reason not in ("you_are_dead", "no_action", "not_yet")
            if acts or not event.standing:
                assert ("Sigue en pie tu orden de" if acts else "No tienes ninguna orden en pie") in told(event)


def test_a_receipt_names_the_action_the_target_the_night_and_its_close():
    text = told(titanic.Receipt("ana", PROTECT, PROTECT, NIGHT, NOW))
    assert re.search(r"noche 2: proteger a Dora.*jueves 26 de marzo a las 22:00", text, re.DOTALL)


def test_a_role_message_names_nobody_at_the_table():
    for event in every_event():
        if isinstance(event, titanic.RoleDealt):
            text = told(event)
            assert not any(person.name in text for person in PEOPLE.values())
            if event.role == "justiciera":
                assert ("«paso»" in text) == ("justiciera" in event.options.may_pass)


def test_the_count_links_every_vote_and_every_rejection():
    count = next(event for event in every_event() if isinstance(event, Count))
    text = told(count, "bbcode")
    votes = [vote for pile in count.piles for vote in pile.votes]
    for vote in (*votes, *count.rejected):
        assert f"#p{vote.post}]{PEOPLE[vote.by].name}[/url]" in text
    assert all(words in text for words in ("editado", "borrado", "Dora e Íñigo", "no está en rojo"))


def test_a_question_explains_each_of_its_choices():
    for event in every_event():
        if isinstance(event, Question):
            names = [PEOPLE[choice.seat].name if choice.seat else choice.name for choice in event.choices]
            shown = re.findall(r"• \[b](.*?)\[/b]:", told(event, "bbcode"))
            assert [choice_word(word, "es") for word in shown] == [choice_word(name, "es") for name in names]


@pytest.mark.parametrize(("gender", "welcome"), [("f", "Bienvenida"), ("m", "Bienvenido"), (None, "Te damos")])
def test_grammar_follows_the_person_and_not_the_role(gender, welcome):
    event = titanic.RoleDealt("ana", "doctora", titanic.TitanicOptions())
    assert told(event, people={"ana": Person("Ana", None, gender)}).startswith(welcome)


@pytest.mark.parametrize(
    ("person", "written"),
    [
        (Person("Ana", "El Capitán"), "del Capitán"),
        (Person("Ana", "La Condesa"), "de la Condesa"),
        (Person("Ana", "Elena"), "de Elena"),
        (Person("El Cid"), "de El Cid"),
    ],
)
def test_only_a_characters_article_is_contracted(person, written):
    event = titanic.Removed(Death("ana", "espia", "removed", DAY))
    assert f"camarote {written} " in told(event, people={"ana": person})


@pytest.mark.parametrize(
    ("last", "both", "either"),
    [("Íñigo", "e", "o"), ("Hilda", "e", "o"), ("Hierro", "y", "o"), ("Óscar", "y", "u"), ("Homero", "y", "u")],
)
def test_a_conjunction_gives_way_to_the_sound_after_it(last, both, either):
    people = {"a": Person("Ana"), "b": Person(last)}
    assert f"Ana {both} {last}" in told(titanic.TieToSettle(TIE, ("a", "b")), people=people)
    assert f"Ana {either} {last}" in told(titanic.TieToBreak("a", ("a", "b"), NOW), people=people)
