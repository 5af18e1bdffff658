"""What Challenges says outside its story, in each of its languages."""

import re

import pytest

from conteur.preview.samples.city import Samples
from conteur.resources import shipped_folder
from conteur.rules.challenges.events import ChronicleOpened
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.sheets import Who
from tests.story.city_of_challenges import LANGUAGES, told

TEMPLATES = shipped_folder("templates") / "challenges"
FLAWS = {
    "en": r"\b[Tt]he Guards (is|has|bids|loses|wins|spends|asks|fails|succeeds)\b|Guards's|\w The |[«»]",
    "es": r"\b(de|a) el (?!\w+ado )|\b[Ll]os Guardias (es|está|apuesta|pierde|puede|gasta|pide|tiene)\b|\w El |[“”]",
}
CASTS = {"en": ("Vera", "The Baron", "The Guards"), "es": ("Inés", "El Barón", "Los Guardias")}
OTHERWISE = {
    "timezone": "America/Montreal",
    "closes_at": "21:30",
    "place_name": "Port-Noir",
    "setting": "1947.",
    "defender_bids": True,
    "equal_pools": "throw_again",
    "tie_pools": "hidden",
    "remind_after": "5h",
    "time_out": "72h",
    "on_silence": "ask",
}
# There are no votes to mark, and the language shows in every word.
UNSTATED = {"marker", "language"}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_the_files_and_the_words_of_the_french(language):
    def files(folder):
        return {str(path.relative_to(folder)) for path in folder.rglob("*.j2") if "scenes" not in path.parts}

    def words(folder):
        return set(re.findall(r"^{% (?:macro|set) ([^\W_]\w*)", (folder / "words.j2").read_text("utf-8"), re.MULTILINE))

    assert files(TEMPLATES / language) == files(TEMPLATES / "fr")
    assert words(TEMPLATES / language) == words(TEMPLATES / "fr")


@pytest.mark.parametrize("language", FLAWS)
@pytest.mark.parametrize("hers", [False, True])
def test_every_event_is_told_in_finished_sentences(language, hers):
    lady, baron, guards = CASTS[language]
    cast = (Who(guards, "master"), Who("Ash", "ana")) if hers else (Who(lady, "ana", "f"), Who(baron, "luc", "m"))
    for event in Samples(*cast).all():
        text = told(event, language=language)
        # The storyteller types a name as it stands on the sheet.
        prose = text.replace(f"{guards}:", "")
        assert not re.search(
            rf"None\b(?! of)|[{{}}@]| [,.:;?!]|\.\.|\S  |^[a-z](?!onteur)|{FLAWS[language]}", prose, re.M
        ), text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_post_states_every_option_that_players_feel(language):
    def rules_post(**changes):
        house = ChallengesOptions(**changes)
        staged = {"zone": house.zone, "place_name": house.place_name, "setting": house.setting}
        return told(ChronicleOpened(house), language=language, **staged)

    assert {*OTHERWISE, *UNSTATED} == set(ChallengesOptions.model_fields)
    assert [name for name, value in OTHERWISE.items() if rules_post(**{name: value}) == rules_post()] == []
