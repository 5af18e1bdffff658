"""The village's story in the languages that have one."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from conteur.game.ballot import Counted, Pile
from conteur.game.cards import Card
from conteur.game.records import Death
from conteur.game.values import Turn
from conteur.preview.cast import NOW, SEATS, cast_for
from conteur.preview.samples import village as samples
from conteur.resources import shipped_folder
from conteur.rules.loups_garous.events import Chapter, VerdictGiven
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.rules.loups_garous.records import Square, Verdict
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from conteur.story.scenes import Repertoire
from conteur.story.stage import Person
from tests.story.village import FLAWS

pytestmark = pytest.mark.parametrize("language", ["fr", "en"])

EVERYONE = (*SEATS, *(f"extra{number}" for number in range(21)))
SICK, CHEF = SEATS[:2]
UNFINISHED = {"fr": FLAWS, "en": re.compile(r"None|[{}<>]| [,.:;?!]|(?<!\.)\.\.(?!\.)|\S  |[.!?] (the|a) ")}


@cache
def narrator(language):
    return Narrator("loups-garous", language)


def stage_for(language, seed="1", last_game=(), **changes):
    cast, told = cast_for(language), Repertoire(last_game=Counter(last_game))
    people = {seat: Person(seat.title()) for seat in EVERYONE} | cast.people
    stage = cast.stage("game", LoupsGarousOptions(), seed)
    return replace(stage, **{"people": people, "repertoire": lambda: told} | changes)


def story(language, event, stage):
    return write(narrator(language).tell_in_parts(event, stage).story, "plain")


def scenes_told(stage):
    return Counter(re.match(r"scenes/(.*)\.j2", key)[1] for key in stage.repertoire().this_game.elements())


def words(text):
    return len([word for word in text.split() if re.search(r"\w", word)])


def square(fallen=(), cards=(), seats=SEATS):
    alive = tuple(seat for seat in seats if seat not in {death.seat for death in fallen})
    return Square(alive, tuple(fallen), tuple(cards), CHEF, None, SEATS[-2:])


def verdict(number, deaths=(), **voters):
    piles = [Pile(target, tuple(Counted(by, 1, "7", None) for by in seats)) for target, seats in voters.items()]
    return Verdict(number, tuple(piles), (), "votes" if piles else "nobody", None, (), tuple(deaths))


def dawn(number, deaths=(), earlier=(), cards=()):
    return Chapter(number, tuple(deaths), (), None, None, square(deaths, cards), NOW, tuple(earlier))


def ten_days(cause="killed"):
    """A death each night and each day, a sickness from the first council on, and a feud that never ends."""
    victims, fallen, earlier = iter(reversed(EVERYONE)), [], ()
    for number in range(1, 11):
        cards = [Card(SICK, "abstention", "day-1")] if number > 1 else []
        fallen.append(Death(next(victims), "villageois", cause, Turn("night", number)))
        yield Chapter(number, (fallen[-1],), (), "cris", None, square(fallen, cards, EVERYONE), NOW, earlier)
        fallen.append(Death(next(victims), "villageois", "lynched", Turn("day", number)))
        given = verdict(number, fallen[-1:], **{fallen[-1].seat: SEATS[4:7], "cris": ("dora", CHEF), "dora": ("cris",)})
        yield VerdictGiven(given, None, square(fallen, cards, EVERYONE), NOW, NOW, earlier)
        earlier += (given,)


def ten_idle_days():
    for number in range(1, 11):
        yield from (dawn(number), VerdictGiven(verdict(number), None, square(), NOW, NOW))


def sentences(language, events, stage):
    told = " ".join(story(language, event, stage) for event in events)
    return [sentence for sentence in re.split(r"(?<=[.!?])\s+", told) if words(sentence) > 3]


@pytest.mark.parametrize("game", [ten_days, lambda: ten_days("devoured"), ten_idle_days])
def test_no_sentence_comes_twice_in_ten_days(language, game):
    told = Counter(sentences(language, game(), stage_for(language)))
    assert [sentence for sentence, times in told.items() if times > 1] == []


def test_two_games_in_a_row_share_few_sentences(language):
    five_days, first_stage = list(ten_days())[:10], stage_for(language)
    first = set(sentences(language, five_days, first_stage))
    second = set(sentences(language, five_days, stage_for(language, "2", first_stage.repertoire().this_game)))
    assert len(first & second) < len(second) / 20


@pytest.mark.parametrize("due", [NOW, None])
@pytest.mark.parametrize("causes", [(), ("killed",), ("killed", "killed", "grief", "scurvy", "scurvy")])
def test_a_dawn_takes_150_to_400_words(language, causes, due):
    stage = stage_for(language)
    for number in range(1, 13):
        dead = zip(reversed(SEATS), causes, strict=False)
        deaths = [Death(seat, "institutrice", cause, Turn("night", number)) for seat, cause in dead]
        chapter = replace(dawn(number, deaths), due=due)
        if len(causes) > 1:
            cards = [Card(seat, "abstention", "day-1") for seat in SEATS[:3]]
            chapter = replace(chapter, square=square(deaths, cards), silenced="dora", new_chef=CHEF)
        assert 150 <= words(story(language, chapter, stage)) <= 400


def test_a_feud_and_an_escape_are_each_recalled_once(language):
    stage = stage_for(language)
    for event in ten_days():
        if isinstance(event, Chapter):
            story(language, event, stage)
    assert (scenes_told(stage)["feud"], scenes_told(stage)["close-call"]) == (1, 1)


def test_a_hanging_recalls_an_old_grudge_or_an_old_escape(language):
    escape = verdict(1, eloy=SEATS[:3], cris=("dora", "fran"))
    for number, recalled in ((2, "luck-runs-out"), (3, "old-score")):
        hanged, stage = [Death("cris", "ange", "lynched", Turn("day", number))], stage_for(language)
        given = VerdictGiven(verdict(number, hanged, cris=("dora",)), None, square(hanged), NOW, NOW, (escape,))
        story(language, replace(given, earlier=()), stage)
        assert recalled not in scenes_told(stage)
        story(language, given, stage)
        assert recalled in scenes_told(stage)


def test_a_verdict_quotes_an_accuser_who_gave_a_reason(language):
    given = list(ten_days())[1]
    assert "Too quiet." in story(language, given, stage_for(language, argument_in=lambda _: "Too quiet"))
    silent = stage_for(language, argument_in=lambda _: "")
    story(language, given, silent)
    assert "argument" not in scenes_told(silent)


def test_a_sickness_worsens_with_the_age_of_its_card(language):
    stages = []
    for number in range(3, 9):
        stage = stage_for(language)
        story(language, dawn(number, cards=[Card(SICK, "abstention", "day-3")] * (number > 3)), stage)
        stages.append([name for name in scenes_told(stage) if name.startswith("symptoms")])
    assert stages == [[], *([f"symptoms-{stage}"] for stage in (1, 2, 3, 4, 4))]


def test_the_story_opens_on_her_setting_and_names_her_village(language):
    stage = stage_for(language, place_name="Brumeval", setting="1764, Gévaudan.")
    assert story(language, next(samples.public()), stage).startswith("1764, Gévaudan.")
    assert "Brumeval" in story(language, dawn(1), stage)


def variants(language):
    for file in sorted((shipped_folder("templates") / "loups-garous" / language / "scenes").glob("*.j2")):
        yield file.stem, re.sub(r"\{#.*?#\}", "", file.read_text("utf-8"), flags=re.DOTALL).strip().split("\n\n")


def test_each_death_names_the_dead_and_the_role_and_a_secret_one_no_cause(language):
    scenes = dict(variants(language))
    for cause in samples.CAUSES:
        assert len(scenes[cause]) >= (12 if cause in ("killed", "devoured", "lynched") else 3)
        assert all("(seat)" in variant and "{{ role }}" in variant for variant in scenes[cause])
    assert not re.search(
        r"\b(loup|crocs?\b|sang|poison|fiole|wol[fv]|teeth|blood|claw|cup\b)", " ".join(scenes["killed"])
    )


@pytest.mark.slow
@pytest.mark.parametrize("gender", ["f", "m", None])
def test_every_variant_is_finished_prose(language, gender, tmp_path):
    given = 'seat="ana", other="bruno", dead="eloy", beloved="dora", role=the_role("ange"), night=2, words="Non."'
    calls = [
        f'{{{{ scene("{name}", {given}, seats=["eloy", "dora"]) }}}}\n' * len(each) for name, each in variants(language)
    ]
    opening = tmp_path / "loups-garous" / language / "public" / "opening.j2"
    opening.parent.mkdir(parents=True)
    opening.write_text("".join(calls), "utf-8")
    people = {seat: replace(person, gender=gender) for seat, person in cast_for(language).people.items()}
    teller = Narrator("loups-garous", language, tmp_path)
    lines = write(teller.tell(next(samples.public()), stage_for(language, people=people)), "plain").splitlines()
    assert len(set(lines)) == sum(len(each) for _, each in variants(language))
    assert [line for line in lines if UNFINISHED[language].search(line.replace("...", "…")) or line[0].islower()] == []
