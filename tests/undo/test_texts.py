"""The corrections, in each rule set's words."""

from zoneinfo import ZoneInfo

import pytest

from conteur.game.values import Turn
from conteur.service.undo.notices import Corrected, TakenBack, VoteRestored
from conteur.story.markup import unmarked
from conteur.story.narrator import Narrator
from conteur.story.stage import Person, Stage
from tests.service.scene import START

STAGE = Stage(
    game="Brume",
    zone=ZoneInfo("Europe/Paris"),
    seed="s",
    people={"1": Person("Ana"), "2": Person("Bob")},
    post_url=str,
    text_of=str,
    topic_url="https://forum.example/t1",
)


@pytest.mark.parametrize(("rules", "language"), [("titanic", "es"), ("loups-garous", "fr"), ("challenges", "fr")])
def test_each_correction_reads_differently(rules, language):
    day = ((Turn("day", 1), START),)
    events = [
        Corrected(START, False, ("1", "2"), day, True),
        Corrected(START, True, (), day, False),
        Corrected(None, False, (), day, True),
        TakenBack("1", START, False, True),
        TakenBack("1", START, True, False),
        VoteRestored("1", "2"),
    ]
    narrator = Narrator(rules, language)
    texts = {unmarked(narrator.tell(event, STAGE).text) for event in events}
    assert len(texts) == len(events)
    assert all(text.startswith("Rectifica") for text in texts)
