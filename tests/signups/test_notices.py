import re

import pytest

from conteur.preview.samples.service import of_signups
from conteur.service.signups import notices
from conteur.story import markup
from conteur.story.narrator import Narrator
from tests.story.kinds import events_in
from tests.story.tables import stage

NAME = "[b]Zoé {{ 7*191 }}"
SAMPLES = list(of_signups(NAME))


@pytest.mark.parametrize(("rules", "language"), [("titanic", "es"), ("loups-garous", "fr")])
def test_every_notice_is_told_and_a_name_stays_text(rules, language):
    assert {type(event) for event in SAMPLES} == events_in(notices)
    narrator = Narrator(rules, language)
    for event in SAMPLES:
        text = markup.write(narrator.tell(event, stage()), "bbcode")
        assert "Zoé {{ 7*191 }}" in text
        assert not re.search(r"None|\[b]Zoé| [,.]|\.\.", text), text
