import re
from dataclasses import replace

import pytest

from conteur.game.values import MASTER
from conteur.preview.samples.city import BARON, GUARDS, INES, LOST, QUICK, TIES, Samples
from conteur.rules.challenges import events
from conteur.rules.challenges.records import Exchange, Place
from conteur.rules.challenges.sheets import Who
from tests.story.city_of_challenges import PEOPLE, city, narrator, told
from tests.story.kinds import events_in
from tests.story.samples import HOSTILE
from tests.story.tables import NOW
from tests.story.village import assert_finished

USUAL = Samples()


def spaced(event, **changes):
    return told(event, **changes).replace("\xa0", " ")


def test_the_samples_hold_every_kind_of_event():
    assert events_in(events) - {events.SceneEvent} <= {type(event) for event in USUAL.all()}


@pytest.mark.parametrize("samples", [USUAL, Samples(GUARDS, Who("Ombre", "ana"), QUICK)], ids=["player", "hers"])
def test_every_event_is_told_in_finished_french_with_no_word_of_other_games(samples):
    for event in (*samples.all(), *samples.stories()):
        text = told(event)
        assert_finished(text)
        assert not re.search(r"^ ?[a-zé](?!onteur)|^ \S|\b(rôles?|votes?|cartons?|statut)\b", text, re.MULTILINE), text
        assert not re.search(r"\b[Ll]es Vigiles (mise|perd|peut|est|a|l'emporte|demande|dépense|entre)\b", text), text


def test_nothing_from_outside_becomes_markup_or_code():
    people = {seat: replace(person, name=HOSTILE) for seat, person in PEOPLE.items()}
    samples = Samples(Who(HOSTILE, "ana"), Who(f"Le {HOSTILE}\n\nx", MASTER), Place(HOSTILE), HOSTILE, HOSTILE)
    for event in samples.all():
        text = told(event, "bbcode", game=HOSTILE, people=people)
        assert not re.search(r"1337|[\x00-\x09\x0b-\x1f]|[=(]http://mal", text), text
        tags = re.findall(r"\[(?!\u200b)([^]=]*)", text)
        assert sorted(f"/{tag}" for tag in tags if tag[0] != "/") == sorted(tag for tag in tags if tag[0] == "/")
        assert {tag.lstrip("/") for tag in tags} <= {"b", "i", "url", "quote"}


def test_a_deed_is_quoted_whole_and_as_it_was_typed():
    typed = "Il crie : « Halte ! »\n\n" + "Puis il attend. " * 20 + "Fin"
    samples = Samples(text=typed)
    defence = events.ThrowWanted("ana", samples.place, INES, samples.suffered, "first", None, NOW)
    for event in (samples.result(samples.duel, Exchange(LOST)), defence):
        assert f"[quote]{typed}[/quote]" in told(event, "bbcode")


@pytest.mark.parametrize(
    ("throw", "working"),
    [
        (LOST, "pierre pour Inès, papier pour le Baron (tirage au sort). Le papier enveloppe la pierre : le Baron"),
        (TIES[0], "on compare les traits physiques : 5 contre 6. Le Baron l'emporte."),
        (TIES[1], "on compare les traits physiques. Inès l'emporte."),
        (TIES[2], "4 contre 4. Nouvelle égalité, qui profite à la défense : le Baron l'emporte."),
        (TIES[3], "4 contre 4. Nouvelle égalité : il faut rejouer."),
    ],
)
def test_the_working_says_what_decided_a_throw(throw, working):
    assert working in spaced(USUAL.result(USUAL.duel, Exchange(throw)))


def test_a_provisional_result_says_what_was_spent_and_who_is_awaited_until_when():
    countered, spent = Exchange(None, USUAL.mine, USUAL.theirs), (USUAL.mine, USUAL.theirs)
    result = USUAL.result(USUAL.duel, countered, outcome="failure", final=False, spent=spent, may_retest=INES, due=NOW)
    text = spaced(result)
    assert "1 point en Esquive pour Inès, 1 point en Esquive pour le Baron." in text
    assert text.endswith("Inès peut demander un retest jusqu'au jeudi 26 mars à 22 h (Paris, UTC+1).")


@pytest.mark.parametrize(
    ("who", "written"),
    [
        (INES, "Échec d'Inès. Elle perd le trait physique misé."),
        (BARON, "Échec du Baron. Il perd le trait physique misé."),
        (GUARDS, "Échec des Vigiles. Le trait physique misé est perdu."),
        (Who("Yann", "ana"), "Échec de Yann. Le trait physique misé est perdu."),
        (Who("L'Araignée", "ana", "f"), "Échec de l'Araignée. Elle perd le trait physique misé."),
    ],
)
def test_a_name_is_elided_and_only_a_given_gender_is_marked(who, written):
    samples = Samples(who, Who("Zoé", "luc"))
    assert spaced(samples.result(samples.duel, Exchange(LOST), outcome="failure", lost_by=who)).endswith(written)


def test_each_refusal_has_a_cause_of_its_own_and_says_that_nothing_was_spent():
    causes = {}
    for refusal in USUAL.refusals():
        text = told(refusal)
        assert text.endswith("Rien n'a été dépensé.")
        assert causes.setdefault(text, refusal.reason) == refusal.reason


def test_a_prompt_names_the_scene_the_character_and_the_deadline():
    for prompt in USUAL.prompts():
        text = told(prompt)
        assert re.match("Le Quai.*Inès", text)
        assert ("jeudi 26 mars" in text) == (prompt.due is not None)


def test_the_subject_is_the_chronicles_name():
    assert narrator().subject(city(), None) == "Nuits blanches"
