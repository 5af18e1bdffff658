"""The same commands, for the other rule set."""

import pytest

from conteur.game.commands import Delivered
from conteur.rules.loups_garous.events import DEAL
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.store.tables import FreeText
from tests.signups.club import topic

NAMES = ["Zoé", "Léa", "Paul", "Inès", "Hugo", "Noé", "Maël", "Jade"]
RULES = ("--rules", "Loups-Garous")
OPTIONS = {
    "timezone": "America/Montreal",
    "marker": "bold",
    "night_at": "21:00",
    "wolves_lock_at": "15:00",
    "council_at": "18:30",
    "cupid_time": "6h",
    "shortest_night": "10h",
    "cards": "both",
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


def test_from_signups_to_the_taverniers_clue(club):
    for name in NAMES:
        club.post(name, "J'en suis !")
    club.open("uno", *RULES)
    assert "Il y a assez de monde" in club.told("EnoughCandidates")[0]
    club.do("enrol", "uno", "--yes")
    assert "loup-garou ×2" in club.do("deal", "uno")
    assert "Warning: With 4 wolves among 8" in club.do("deal", "uno", "--roles", "loup-garou," * 4)
    assert "needs a loup-garou" in club.refused("deal", "uno", "--roles", "Sorcière")
    club.do("deal", "uno", "--roles", "loup-garou, loup-garou, Tavernier", "Zoé=Tavernier")
    club.do("start", "uno", topic(2), "--now", "--yes")
    club.send_all()
    club.read()
    club.send_all()
    with club.table() as table:
        table.apply(Delivered(DEAL, table.now))
    assert club.roles()["Zoé"] == "tavernier"
    assert "uno: the wolves' vote of night 1" in club.do("status")
    for words in ([], ["Rien", "--veto"], [" "]):
        assert "veto" in club.refused("clue", "uno", *words)
    club.do("clue", "uno", "Léa dort la nuit.")
    with club.table() as table:
        assert table.session.get_one(FreeText, table.state.masters_clue.text.id).text == "Léa dort la nuit."
    club.do("clue", "uno", "--veto")
    with club.table() as table:
        assert table.state.masters_clue.text is None


def test_new_takes_every_option_and_warns(club):
    options = [f"--option={key}={value}" for key, value in OPTIONS.items()]
    said = club.do("new", topic(1), *NAMES, *RULES, "--name", "uno", "--roles", "loup-garou," * 4, *options)
    assert "Warning: With 4 wolves among 8" in said
    with club.table() as table:
        assert table.state.options == LoupsGarousOptions.model_validate(OPTIONS)


@pytest.mark.parametrize("words", [["Ana duerme"], ["--veto"]])
def test_titanic_has_no_clues(club, words):
    club.do("new", topic(1), *(club.member(name).name for name in NAMES), "--name", "uno")
    club.read()
    club.do("close", "uno", "--yes")
    assert "clue" in club.refused("clue", "uno", *words).lower()
