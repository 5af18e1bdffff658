"""Titanic's theme, in each of its languages."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from conteur.game.actions import Menu
from conteur.game.ballot import Counted, Pile
from conteur.game.cards import ABSTENTION, Card
from conteur.game.commands import Pardon
from conteur.game.marker import parse_marker
from conteur.game.values import Turn
from conteur.preview.samples.titanic import every_event
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, WantsStatus, read_order
from conteur.reading.vocabulary import load_vocabulary
from conteur.resources import shipped_folder
from conteur.rules.titanic.events import Aboard, Chapter, Epilogue, Opening, RoleDealt, VerdictGiven
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.orders import ACTIONS
from conteur.rules.titanic.records import Death, Verdict
from conteur.service.notices import OrderUnclear
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from conteur.story.scenes import Repertoire
from conteur.story.stage import Person
from tests.story.tables import NOW, PEOPLE, SEATS, Game, random_game, stage

THEME = shipped_folder("templates") / "titanic"
LANGUAGES = ("es", "en", "fr")
WITH_SCENES = ("es", "en")
UNFINISHED = re.compile(r"None|[{}<>\x00-\x09]|\b(de|a) el\b|\bthe the\b| [,.;]|\.\.|\S  ")
CROWD = tuple(f"seat{number}" for number in range(40))
# With one name for everybody, a scene can't pass for new by changing its cast.
NEMOS = {seat: Person("Nemo", "Don Nemo Segundo") for seat in (*SEATS, *CROWD)}


@cache
def narrator(language):
    return Narrator("titanic", language)


def text(language, event, on):
    return write(narrator(language).tell(event, on), "plain")


def story(language, event, on):
    return write(narrator(language).tell_in_parts(event, on).story, "plain")


def scenes_of(event):
    repertoire = Repertoire()
    story("en", event, stage(repertoire=lambda: repertoire))
    return {re.match(r"scenes/(.*)\.j2", key)[1] for key in repertoire.this_game}


def sentences(told):
    """A word or two, such as "Fog.", can't be said to repeat."""
    return [each for each in re.split(r"(?<=\.)\s+|\n+", told) if len(each.split()) > 3]


def verdict(number, lynched=None, weight=2, **voters):
    """`voters` gives, for each target, the seats that voted for him."""
    piles = tuple(
        Pile(seat, tuple(Counted(by, weight, by, None) for by in them.split())) for seat, them in voters.items()
    )
    deaths = (Death(lynched, "espia", "lynched", Turn("day", number)),) if lynched else ()
    return Verdict(number, piles, (), deaths)


def after(*verdicts, cards=()):
    fallen = tuple(death for each in verdicts for death in each.deaths)
    alive = tuple(seat for seat in SEATS if seat not in {death.seat for death in fallen})
    return Chapter(len(verdicts) + 1, verdicts[-1], (), (), Aboard(alive, fallen, cards), NOW, verdicts[:-1])


def chapter(number, by_day=(), by_night=(), sick=0, alive=9):
    """The sick got their cards on as many different days as there were."""
    roles, seats = iter(("sectaria", "hibrido") if number == 10 else ()), iter(CROWD[alive:])
    day, night = (
        tuple(Death(next(seats), next(roles, "espia"), cause, Turn(kind, number)) for cause in causes)
        for kind, causes in (("day", by_day), ("night", by_night))
    )
    cards = tuple(Card(CROWD[nth], ABSTENTION, f"day-{nth + 1}") for nth in range(min(sick, number - 1)))
    piles = tuple(Pile(death.seat, (Counted(CROWD[0], 2, "1", None),)) for death in day[:1])
    closed = Verdict(number - 1, piles, (), day) if number > 1 else None
    return Chapter(number, closed, night, (), Aboard(CROWD[:alive], day + night, cards), NOW if alive > 1 else None)


def test_every_language_has_the_same_files_and_words():
    def files(language):
        return {str(file.relative_to(THEME / language)) for file in (THEME / language).rglob("*.j2")}

    def words(language):
        return set(re.findall(r"^\{% (?:set|macro) ([A-Za-z]\w*)", (THEME / language / "words.j2").read_text(), re.M))

    assert files("es") == files("en")
    assert files("fr") == {file for file in files("es") if not file.startswith("scenes/")}
    assert words("es") == words("en") == words("fr")


@pytest.mark.parametrize(("language", "gender"), [(each, g) for each in ("en", "fr") for g in ("f", "m", None)])
def test_every_event_is_told_in_finished_sentences(language, gender):
    on = stage(people={seat: replace(person, gender=gender) for seat, person in PEOPLE.items()})
    for event in every_event():
        if type(event).__module__.startswith(("conteur.rules", "conteur.game")):
            told = text(language, event, on)
            assert len(told) > 15 and not UNFINISHED.search(told), told


@pytest.mark.parametrize("language", WITH_SCENES)
def test_every_variant_of_every_scene_is_finished_prose(language, tmp_path):
    names = sorted(file.stem for file in (THEME / language / "scenes").glob("*.j2"))
    given = (
        '{% set seat, one, other, by, against = "bruno", "ana", "bruno", "ana", "ana" %}'
        '{% set role, dead, line, times, day, night = "X", "X", "X", 4, 2, 2 %}'
        "{% set alive, sick, deaths, victims = [event.aboard.alive] * 4 %}"
    )
    (own := tmp_path / "titanic" / language / "public").mkdir(parents=True)
    (own / "opening.j2").write_text(given + "".join(f'{{% include "scenes/{name}.j2" %}}\n\n\n' for name in names))
    teller = Narrator("titanic", language, tmp_path)
    for gender, seats in (("f", SEATS[1:2]), ("m", SEATS[:2]), (None, SEATS[:2])):
        people = {seat: replace(person, gender=gender) for seat, person in PEOPLE.items()}
        opening = Opening(Aboard(seats, (), ()), TitanicOptions(), NOW)
        lines = write(teller.tell(opening, stage(people=people)), "plain").splitlines()
        assert len(lines) > 500
        for line in filter(None, lines):
            assert not UNFINISHED.search(line) and not line[0].islower() and line[-1] in ".?!”", line


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_shown_to_players_are_understood(language):
    stand_ins = {"es": ("Fulano", "Mengana"), "en": ("Smith", "Jones"), "fr": ("Untel", "Machin")}[language]
    roster, vocabulary = Roster({name: [name] for name in ("Ana", *stand_ins)}), load_vocabulary(language, "titanic")

    def read(event, *own):
        example = re.findall(r"[«“]\s?(.*?)\s?[»”]", text(language, event, stage()))[-1]
        return read_order(example, Menu(ACTIONS, frozenset(own)), roster, vocabulary, "Ana")

    for action in ACTIONS:
        reading = read(OrderUnclear("ana", "negation", (), action.name, (action.name,), None), action.name)
        assert isinstance(reading, Ordered), action
        assert (reading.action, reading.targets) == (action.name, stand_ins[: action.targets])
    assert isinstance(read(RoleDealt("ana", "pasajero", TitanicOptions())), WantsStatus)


CHANGED = {
    "timezone": "America/Lima",
    "marker": "bold",
    "closes_at": "00:00",
    "place_name": "Reina Victoria",
    "setting": "Vigo, 1927.",
    "first_night": "12h",
    "day": "72h",
    "night": "45m",
    "tiebreak": "2h",
    "stripper_killed_by": "blue",
    "dead_detectors_learn": False,
    "may_pass": ("doctora",),
    "inaction_cards": "public",
    "unbroken_tie": "master",
    "politico_hour": "always",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_option_changes_the_rules_post(language):
    def post(**changed):
        options = TitanicOptions(**changed)
        on = stage(
            zone=options.zone,
            marker=parse_marker(options.marker),
            place_name=options.place_name,
            setting=options.setting,
        )
        return text(language, Opening(Aboard(SEATS, (), ()), options, NOW), on)

    assert {*CHANGED, "language"} == set(TitanicOptions.model_fields)
    usual = post()
    assert [option for option, value in CHANGED.items() if post(**{option: value}) == usual] == []


@pytest.mark.parametrize("language", WITH_SCENES)
@pytest.mark.parametrize(
    ("by_day", "by_night", "sick"),
    [((), (), 0), (["lynched"], ["killed"], 1), (["lynched", "scurvy"], ["killed"] * 3, 4)],
)
def test_ten_chapters_keep_their_length_and_repeat_no_sentence(language, by_day, by_night, sick):
    argument = "He has been far too quiet since we left port, and I for one do not care for his hat at all."
    on = stage(people=NEMOS, argument_in=lambda _: argument, setting="A long way from home. " * 25)
    stories = [story(language, chapter(number, by_day, by_night, sick), on) for number in range(1, 11)]
    assert [length for told in stories if not 150 <= (length := len(told.split())) <= 400] == []
    counts = Counter(sentence for told in stories for sentence in sentences(told) if "from home" not in sentence)
    assert [sentence for sentence, times in counts.items() if times > 1] == []


@pytest.mark.parametrize("language", WITH_SCENES)
def test_the_barest_and_the_bloodiest_chapters_keep_their_length(language):
    on = stage(people=NEMOS)
    extremes = [
        chapter(4, (), ["scurvy"], alive=0),
        replace(chapter(12, alive=2), verdict=None),
        chapter(10, ["lynched", *["scurvy"] * 6], ["killed"] * 3, sick=6),
        chapter(10, ["lynched", *["scurvy"] * 15], ["killed"] * 3, sick=9),
    ]
    for event in extremes * 3:
        assert 150 <= len(story(language, event, on).split()) <= 400


@pytest.mark.parametrize("language", WITH_SCENES)
def test_two_games_in_a_row_share_no_sentence_of_five_chapters(language):
    def play(repertoire):
        on = stage(people=NEMOS, repertoire=lambda: repertoire)
        events = (chapter(number, ["lynched"], ["killed"]) for number in range(1, 6))
        return {sentence for event in events for sentence in sentences(story(language, event, on))}

    first = Repertoire()
    assert play(first) & play(Repertoire(last_game=first.this_game)) == set()


@pytest.mark.parametrize("language", WITH_SCENES)
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_is_told(language, seed):
    on = stage(seed=str(seed))
    for event in random_game(seed).events:
        if isinstance(event, Opening | Chapter | VerdictGiven | Epilogue):
            told = text(language, event, on)
            assert not UNFINISHED.search(told), told


def test_a_chapter_carries_the_earlier_verdicts():
    events = random_game(1).events
    verdicts = [event.verdict for event in events if isinstance(event, VerdictGiven)]
    last = [event for event in events if isinstance(event, Chapter)][-1]
    assert last.earlier and [*last.earlier, last.verdict] == verdicts[: last.number - 1]


def test_a_feud_is_told_when_it_starts_and_when_it_is_old_and_when_it_ends():
    days = [verdict(number, "bruno" if number == 6 else None, 1, bruno="ana") for number in range(1, 7)]
    told = [{name for name in scenes_of(after(*days[:upto])) if "feud" in name} for upto in range(1, 7)]
    assert told == [set(), {"feud"}, set(), {"feud-old"}, set(), {"feud-settled"}]


def test_a_narrow_escape_is_told_twice_at_most_and_recalled_at_the_lynch():
    days = [verdict(number, ana=voter) for number, voter in enumerate(("bruno", "cris", "dora"), 1)]
    days.append(verdict(4, "ana", ana="eloy"))
    memories = {"close-call", "close-call-again", "luck-ran-out"}
    told = [scenes_of(after(*days[:upto])) & memories for upto in range(1, 5)]
    assert told == [{"close-call"}, {"close-call-again"}, set(), {"luck-ran-out"}]


@pytest.mark.parametrize("language", WITH_SCENES)
def test_a_chapter_quotes_only_a_vote_against_the_lynched(language):
    event = after(verdict(1, "ana", ana="bruno cris", dora="eloy"))
    assert "Trust me" in story(language, event, stage(argument_in=lambda post: "Trust me." * (post == "cris")))
    assert "Trust me" not in story(language, event, stage(argument_in=lambda post: "Trust me." * (post == "eloy")))


def test_symptoms_worsen_with_the_age_of_the_card():
    days, cards = [verdict(number) for number in range(1, 7)], (Card("ana", ABSTENTION, "day-1"),)
    told = [[name for name in scenes_of(after(*days[:upto], cards=cards)) if "sympt" in name] for upto in range(1, 7)]
    assert told == [[f"symptoms-{stage}"] for stage in (1, 2, 3, 4, 4, 4)]


def test_symptoms_show_for_public_cards_only_and_end_with_a_pardon():
    game = Game.of(ana="sectaria")

    def symptoms():
        return {name for name in scenes_of(game.last(Chapter)) if name.startswith("symptoms")}

    def play_round(lynched, action, absent=None):
        game.vote(**{seat: lynched for seat in SEATS if seat != absent})
        game.close()
        game.order("ana", action, "gala")
        game.close()

    game.close()
    assert game.ship.cards_of("ana") and not symptoms()
    play_round("eloy", "spy", absent="bruno")
    assert symptoms() == {"symptoms-1"}
    game.do(Pardon("bruno"))
    play_round("oscar", "kill")
    assert not symptoms()


def test_no_player_leads_two_chapters_running():
    on = stage(people={seat: Person(f"<{seat}>") for seat in CROWD})
    leads = [re.search("<.*?>", story("en", chapter(number), on))[0] for number in range(1, 11)]
    assert all(one != other for one, other in pairwise(leads))


def test_each_ending_has_its_own_scene():
    played = [event for event in every_event() if isinstance(event, Epilogue) and not event.cut_short]
    cut_short = [replace(played[0], winner=winner, cut_short=True) for winner in ("green", "blue", "nobody")]
    told = {name for event in played + cut_short for name in scenes_of(event) if not name.startswith("truth")}
    assert told == {
        *("ending-green", "ending-in-time", "ending-blue", "ending-nobody"),
        *("cut-short-green", "cut-short-blue", "cut-short-nobody"),
    }


@pytest.mark.parametrize(
    ("language", "place_name", "written"),
    [
        ("es", "Reina Victoria", "A bordo del Reina Victoria"),
        ("es", "La Perla", "A bordo de la Perla"),
        ("en", "The Mauretania", "Aboard the Mauretania"),
        ("fr", "Atalante", "À bord de l'Atalante"),
        ("fr", "Le Normandie", "À bord du Normandie"),
    ],
)
def test_the_game_masters_ship_and_setting_replace_ours(language, place_name, written):
    on = stage(game="IV", place_name=place_name, setting="Vigo, 1927.")
    opening = Opening(Aboard(SEATS, (), ()), TitanicOptions(), NOW)
    assert story(language, opening, on).startswith("Vigo, 1927.")
    told = text(language, opening, on)
    assert written in told and "Titanic" not in told and "Southampton" not in told
