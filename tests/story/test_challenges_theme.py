"""The night-time city, in the two languages that it is written in."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from conteur.preview.samples.city import Samples
from conteur.preview.showing import Preview
from conteur.resources import shipped_folder
from conteur.rules.challenges import Challenges
from conteur.rules.challenges.events import ChallengeResult, ChronicleEnded
from conteur.rules.challenges.memories import Bout, Form, Past, Rivalry
from conteur.rules.challenges.sheets import Who
from conteur.story.markup import write
from conteur.story.scenes import Repertoire
from conteur.story.telling import Telling
from tests.story.city_of_challenges import city, narrator

pytestmark = pytest.mark.parametrize("language", ["fr", "en"])

CASTS = {"fr": ("Inès", "Le Baron", "Les Vigiles"), "en": ("Iris", "The Baron", "The Guards")}
FLAWS = {
    "fr": r"[^\xa0][;:?!»]|\b(de|à) les? (Baron|Vigiles|Havre)|\b(de|que) Inès|\w Les? (Baron|Vigiles|Havre)"
    r"|(?<!et )(?<!chez )(?<!sur )\b[Ll]es Vigiles (a|est|avait|perd|mène|vient|reste|tient|va|fait)\b",
    "en": r"Guards's|\w The (Baron|Guards)|(^|\. )The Guards (was|is|has)\b",
}


def story_of(event, stage, language):
    told = narrator(language).tell_in_parts(event, stage)
    return write(told.story, "plain") if isinstance(told, Telling) else ""


def sentences(text):
    """Without the deeds, which are indented."""
    prose = " ".join(line for line in text.splitlines() if not line.startswith(" "))
    return [each for each in re.split(r"(?<=[.?!])\s+", prose) if each.strip()]


def words(text):
    return len(re.findall(r"\w\S*", text))


@cache
def chapters(language):
    """The stories of the settled challenges of two chronicles in a row."""
    games = Preview(Challenges(), {"language": language}).games(1, 2)
    return [
        [
            story_of(each, game.stage, language)
            for each in game.events
            if isinstance(each, ChallengeResult) and each.final
        ]
        for game in games
    ]


@cache
def scenes(language):
    folder = shipped_folder("templates") / "challenges" / language / "scenes"
    return {path.stem: path.read_text("utf-8").strip().split("\n\n")[1:] for path in folder.glob("*.j2")}


def one_table(**changes):
    repertoire = Repertoire()
    return city(repertoire=lambda: repertoire, **changes)


@pytest.mark.slow
@pytest.mark.parametrize("turn", range(3))
def test_every_variant_is_told_in_finished_sentences_whoever_it_is_about(language, turn, monkeypatch):
    offered = set()

    def keep_all(_repertoire, _seed, _name, variants):
        offered.update((each.key, each.text) for each in variants)
        return variants[0].text

    monkeypatch.setattr(Repertoire, "pick", keep_all)
    lady, baron, guards = CASTS[language]
    cast = [Who(lady, "ana", "f"), Who(baron, "luc", "m"), Who(guards, "master")] * 2
    samples = Samples(*cast[turn : turn + 2])
    stage = city(place_name=(None, "Le Havre", "Arles")[turn])
    for event in (*samples.around(), *samples.results(), *samples.stories()):
        narrator(language).tell(event, stage)
    flaws = re.compile(rf"None(?! of)|[{{}}<>|\[\]]| [,.]|\.\.|\w\.\w|^[a-zé]|[^.?»”\n]$|{FLAWS[language]}", re.M)
    assert [text for _, text in offered if flaws.search(text)] == []
    assert len(dict(offered)) == sum(map(len, scenes(language).values()))


def test_what_is_told_often_has_many_variants(language):
    counts = {name: len(variants) for name, variants in scenes(language).items()}
    often = [name for name in counts if re.fullmatch(r"hour-\d|approach-(?!extra)\w+|\w+-(success|failure)", name)]
    assert len(often) == 14
    assert min(counts[name] for name in often) >= 10
    assert counts["lead"] >= 16
    assert min(counts.values()) >= 3


def test_no_outcome_invents_a_wound(language):
    for name, variants in scenes(language).items():
        if name.endswith(("-success", "-failure")):
            assert not re.search(
                r"\b(bless|sang\b|plaie|douleur|mort\b|wound|blood|bleed|pain\b|hurt|kill)", " ".join(variants)
            )


def test_a_chapter_is_a_scene_of_150_to_400_words(language):
    lengths = [words(story) for game in chapters(language) for story in game]
    assert len(lengths) > 20
    assert 150 <= min(lengths) <= max(lengths) <= 400


def test_a_long_deed_takes_the_place_of_memories_and_a_provisional_post_stays_short(language):
    samples = Samples(text="mot " * 200)
    past = Past(forms=(Form(samples.one.name, fresh_wound="entaille"),))
    story = story_of(samples.result(samples.duel, past=past, retested="upheld"), city(), language)
    assert words(story) <= 400
    assert "entaille" not in story
    brief = Samples()
    assert words(write(narrator(language).tell(brief.result(brief.duel, final=False), city()), "plain")) < 60


def test_no_sentence_comes_twice_in_ten_challenges(language):
    told = Counter(sentence for story in chapters(language)[0][:10] for sentence in sentences(story))
    assert told.total() > 100
    assert [sentence for sentence, times in told.items() if times > 1] == []


def test_two_chronicles_in_a_row_share_few_sentences(language):
    first, second = ({each for story in game[:10] for each in sentences(story)} for game in chapters(language))
    assert len(first & second) < len(second) / 10


def test_the_night_wears_on(language):
    samples, hours = Samples(), []
    for settled in (0, 2, 3, 6, 9, 40):
        stage = one_table()
        story_of(samples.result(samples.duel, past=Past(settled=settled)), stage, language)
        hours += re.findall(r"hour-(\d)", " ".join(stage.repertoire().this_game))
    assert hours == list("112344")


@pytest.mark.parametrize(
    ("score", "narrow", "recalled"),
    [((1, 0), False, {"rematch", "revenge"}), ((2, 1), True, {"after-narrow"}), ((2, 1), False, {"feud"})],
)
def test_a_chapter_remembers_who_prevailed_and_who_was_hurt(language, score, narrow, recalled):
    samples, stage = Samples(), one_table()
    last = Bout(1, samples.place, samples.duel, "failure", narrow)
    past = Past(forms=(Form("Inès", fresh_wound="entaille"),), rivalry=Rivalry("Le Baron", "Inès", score, last))
    assert "entaille" in story_of(samples.result(samples.duel, past=past), stage, language)
    told = {re.search(r"/(.*)\.j2", key)[1] for key in stage.repertoire().this_game}
    assert told == {"hour-1", "approach-physical", "wound", "physical-success", *recalled}


def test_the_last_post_recalls_the_first_deed_and_the_best_and_least_lucky(language):
    samples = Samples()
    ended = next(event for event in samples.stories() if isinstance(event, ChronicleEnded))
    forms = (Form("Zoé", 7, 0), Form("Yann", 0, 9))
    story = story_of(replace(ended, recap=replace(ended.recap, forms=forms)), city(), language)
    numbers = {"fr": ("sept", "neuf"), "en": ("seven", "nine")}[language]
    assert samples.text in story
    assert re.search(rf"Zoé[^.]*{numbers[0]}.*Yann[^.]*{numbers[1]}", story)
