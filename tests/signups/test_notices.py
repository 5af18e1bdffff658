import re

import pytest

from conteur.service.signups import notices
from conteur.service.signups.notices import Doubt, Line
from conteur.story import markup
from conteur.story.narrator import Narrator
from tests.story.kinds import events_in
from tests.story.tables import stage

NAME = "[b]Zoé {{ 7*191 }}"
ONE, TWO = (Line(NAME, "7"),), (Line(NAME), Line("Ana", "8"))
SAMPLES = [
    *(
        notices.SignupList(enrolled, others, (Line(NAME, "9", "otra"),), others, size, closed)
        for enrolled, others, size, closed in [((), ONE, 8, False), (ONE, TWO, 8, False), (TWO, ONE, None, True)]
    ),
    notices.EnoughCandidates((NAME, "Ana")),
    notices.SignupsInDoubt((Doubt(NAME, "7", NAME, "unsure"), Doubt("Ana", "8", "y Luis", "for_another"))),
    notices.OldSignups((NAME,), 30),
    notices.OldSignups((NAME, "Ana"), 30),
    notices.PlayerWithdrew(NAME, "7", erased=True, had_role=True, deal_fits=False),
    notices.PlayerWithdrew(NAME, "7", erased=False, had_role=False, deal_fits=True),
    notices.MemberBusy(NAME, "otra"),
]


@pytest.mark.parametrize(("rules", "language"), [("titanic", "es"), ("loups-garous", "fr")])
def test_every_notice_is_told_and_a_name_stays_text(rules, language):
    assert {type(event) for event in SAMPLES} == events_in(notices)
    narrator = Narrator(rules, language)
    for event in SAMPLES:
        text = markup.write(narrator.tell(event, stage()), "bbcode")
        assert "Zoé {{ 7*191 }}" in text
        assert not re.search(r"None|\[b]Zoé| [,.]|\.\.", text), text
