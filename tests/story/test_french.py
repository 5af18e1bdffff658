import re
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from conteur.game import ballot, cards, receipts
from conteur.game.events import DeadlineMoved, MasterEvent, Question
from conteur.game.marker import RED
from conteur.game.records import Death
from conteur.preview.samples.common import DAY, NIGHT, PAIR
from conteur.preview.samples.village import FORUMS, HOUSES, SQUARE, WOLVES, every_event, public, role_messages
from conteur.reading.addressing import addressed_room
from conteur.reading.introductions import Introduction, read_introduction
from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, WantsStatus, read_order
from conteur.reading.vocabulary import load_vocabulary
from conteur.reading.votes import Withdrawn, read_vote_in_any_language
from conteur.rules.loups_garous import events, records
from conteur.service import notices
from conteur.service.rooms import notices as room_notices
from conteur.story.choices import choice_word
from conteur.story.markup import Draft, split, write
from conteur.story.stage import Person
from tests.story.kinds import events_in
from tests.story.samples import HOSTILE
from tests.story.tables import NOW
from tests.story.village import PEOPLE, assert_finished, narrator, told, village


def spaced(text):
    return text.replace("\xa0", " ")


@pytest.mark.parametrize("module", [ballot, cards, receipts, notices, room_notices, events], ids=lambda m: m.__name__)
def test_the_samples_hold_every_kind_of_event(module):
    assert events_in(module) <= {type(event) for event in every_event()}


@pytest.mark.parametrize(("gender", "forums"), [("f", FORUMS), ("m", {}), (None, {})])
def test_every_event_is_told_in_finished_french(gender, forums):
    people = {seat: replace(person, gender=gender) for seat, person in PEOPLE.items()}
    for event in every_event():
        assert_finished(told(event, people=people, room_urls=forums))


def test_nothing_from_outside_becomes_markup_or_code():
    people = {seat: Person(HOSTILE, HOSTILE, replaces=HOSTILE) for seat in PEOPLE}
    for event in every_event(HOSTILE):
        text = told(event, "bbcode", game=HOSTILE, people=people, text_of=lambda _: HOSTILE, room_urls=FORUMS)
        assert not re.search(r"1337|[\x00-\x09\x0b-\x1f]|[=(]http://mal", text), text
        tags = re.findall(r"\[(?!\u200b)([^]=]*)", text)
        assert sorted(f"/{tag}" for tag in tags if tag[0] != "/") == sorted(tag for tag in tags if tag[0] == "/")
        assert {tag.lstrip("/") for tag in tags} <= {"b", "i", "url", "quote"}


def test_a_players_words_keep_their_own_spaces():
    typed = "Qui mange-t-on ? « Hugo » : oui !"
    assert typed in told(room_notices.Relayed("loups", "ana", typed))


def test_a_long_text_is_not_cut_at_a_no_break_space():
    assert split(Draft("un deux\xa0! trois"), "plain", 8)[:2] == ["un", "deux\xa0!"]


def test_commands_are_shown_in_plain_ascii():
    people = {seat: Person(seat) for seat in PEOPLE}
    texts = (told(event, people=people) for event in every_event("x") if isinstance(event, MasterEvent))
    commands = re.findall("conteur .*", "\n".join(texts))
    assert commands
    assert [line for line in commands if not line.isascii()] == []


@pytest.mark.parametrize(
    ("zone", "moment", "written"),
    [
        ("Europe/Paris", (3, 28, 16, 0), "le samedi 28 mars à 17 h (Paris, UTC+1)"),
        ("Europe/Paris", (4, 1, 7, 5), "le mercredi 1er avril à 9 h 05 (Paris, UTC+2)"),
        ("Europe/Brussels", (8, 1, 22, 0), "le dimanche 2 août à 0 h (Bruxelles, UTC+2)"),
        ("UTC", (3, 29, 1, 0), "le dimanche 29 mars à 1 h (UTC)"),
    ],
)
def test_a_deadline_has_its_weekday_date_hour_and_zone(zone, moment, written):
    assert written in spaced(told(DeadlineMoved(DAY, datetime(2026, *moment, tzinfo=UTC)), zone=ZoneInfo(zone)))


def test_the_subject_does_not_tell_a_wolf_from_the_others():
    assert narrator().subject(village(), WOLVES) == narrator().subject(village(), NIGHT) == "Pleine lune · Nuit 2"


@pytest.mark.parametrize(
    ("person", "of", "to"),
    [
        (Person("Éloïse"), "d'Éloïse", "à Éloïse"),
        (Person("Yves"), "d'Yves", "à Yves"),
        (Person("Yann"), "de Yann", "à Yann"),
        (Person("le chat"), "de le chat", "à le chat"),
        (Person("x", "Le Bailli"), "du Bailli", "au Bailli"),
        (Person("x", "La Meunière"), "de la Meunière", "à la Meunière"),
        (Person("x", "L'Apothicaire"), "de l'Apothicaire", "à l'Apothicaire"),
        (Person("x", "Un Inconnu"), "d'un Inconnu", "à un Inconnu"),
        (Person("x", "Léa"), "de Léa", "à Léa"),
    ],
)
def test_a_name_is_elided_and_only_a_characters_article_is_contracted(person, of, to):
    death = Death("bruno", "ange", "killed", NIGHT)
    dawn = events.Chapter(1, (death,), (), None, "bruno", replace(SQUARE, fallen=(death,)), NOW)
    stage = village(people=PEOPLE | {"bruno": person})
    text = "".join(write(narrator().tell(dawn, stage), "plain") for _ in range(16))
    assert f"Les volets {of} sont" in text
    assert f"L'écharpe revenait {to}," in text


def test_a_role_message_links_its_own_forum_and_names_only_the_pack():
    for event in role_messages(HOUSES[:1]):
        text = told(event, room_urls=FORUMS)
        assert [room for room, url in FORUMS.items() if url in text] == ([event.room] if event.room else [])
        assert {seat for seat, person in PEOPLE.items() if person.name in text} == set(event.pack)


@pytest.mark.parametrize(
    ("event", "prefix"),
    [
        (events.RoleDealt("ana", "loup-garou", PAIR, "loups", HOUSES[0]), "« Loups : »"),
        (events.InLove("ana", "dora"), "« Amoureux : »"),
        (room_notices.Relayed("amoureux", "ana", "coucou"), "« Amoureux : »"),
    ],
)
def test_a_room_with_no_forum_is_written_to_with_a_prefix(event, prefix):
    assert prefix in spaced(told(event))
    assert prefix not in spaced(told(event, room_urls=FORUMS))


def test_a_message_for_the_master_recalls_how_to_reach_each_room():
    text = told(notices.PassedToMaster("ana", False, None, ("loups", "amoureux")))
    rooms = [addressed_room(f"{prefix} salut") for prefix in re.findall("«\xa0(\\w+\xa0:)\xa0»", text)]
    assert rooms == [("loups", "salut"), ("amoureux", "salut")]


def test_a_reminder_threatens_no_card_where_there_is_none():
    for costs in (True, False):
        reminder = notices.Reminder("ana", WOLVES, NOW, cards.Debt("ana", cards.INACTION, False, costs), False)
        assert ("tu recevras un carton" in told(reminder)) == costs


def test_a_question_explains_each_of_its_choices():
    for event in every_event():
        if isinstance(event, Question):
            shown = re.findall(r"• \[b](.*?)\[/b]\xa0:", told(event, "bbcode"))
            assert [choice_word(word, "fr") for word in shown] == [choice_word(c.name, "fr") for c in event.choices]


def test_the_epilogue_shows_how_experience_adds_up():
    epilogue = next(event for event in public() if isinstance(event, events.Epilogue))
    assert "Yves : 90 XP (victoire, 3 jours de survie × 20, +10" in spaced(told(epilogue))


def test_the_greetings_lines_are_understood_once_filled_in():
    labels = re.findall("^(\\S+\xa0:) ", told(notices.Greeting("ana", NOW, "bot@example.org", None)), re.MULTILINE)
    answers = ("La Meunière", "femme", "anne@example.org")
    reply = "\n".join(f"{label} {answer}" for label, answer in zip(labels, answers, strict=True))
    vocabulary = load_vocabulary("fr", "loups-garous")
    assert read_introduction(reply, vocabulary) == Introduction("La Meunière", "f", "anne@example.org")


def readings_of_the_examples(event, role):
    roster = Roster({name: [name] for name in ("Anne", "Untel", "Unetelle")})
    menu, vocabulary = menu_for("loups-garous", role), load_vocabulary("fr", "loups-garous")
    examples = re.findall("«\xa0(.*?)\xa0»", told(event, room_urls=FORUMS))
    readings = [read_order(example, menu, roster, vocabulary, "Anne") for example in examples]
    assert all(isinstance(reading, Ordered | WantsStatus) for reading in readings), readings
    return [" ".join((each.action, *each.targets)) if isinstance(each, Ordered) else "status" for each in readings]


@pytest.mark.parametrize(
    ("role", "meant"),
    [
        ("loup-garou", ["devour Untel", "cancel"]),
        ("sorciere", ["heal", "heal Untel", "heal Anne", "heal", "poison Untel", "cancel", "pass"]),
        ("voyante", ["see Untel", "cancel", "pass"]),
        ("institutrice", ["silence Untel", "cancel", "pass"]),
        ("salvateur", ["protect Untel", "cancel", "pass"]),
        ("cupidon", ["link Untel Unetelle"]),
        ("villageois", []),
    ],
)
def test_the_examples_in_a_role_message_are_read_as_meant(role, meant):
    message = next(event for event in role_messages(HOUSES[:1]) if event.role == role)
    assert readings_of_the_examples(message, role) == [*meant, "status"]


@pytest.mark.parametrize(("gender", "written"), [("f", "une simple Villageoise"), (None, "un simple Villageois")])
def test_a_villager_agrees_with_the_chosen_gender(gender, written):
    seen = events.Seen("ana", records.Vision(1, "dora", "villageois"))
    assert told(seen, people={"dora": Person("Dora", None, gender)}).endswith(f"Dora est {written}.")


def test_the_openings_words_for_withdrawing_a_vote_are_understood():
    (words,) = re.findall("écrire «\xa0(.*?)\xa0»", told(next(public())))
    reading = read_vote_in_any_language(words, Roster({"Anne": ["Anne"]}), "loups-garous", RED, "fr")
    assert isinstance(reading, Withdrawn)
