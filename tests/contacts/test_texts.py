import re

import pytest

from conteur.preview.samples.service import of_reminders
from conteur.service.contacts import notices
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from tests.story.kinds import events_in
from tests.story.tables import stage

FIELD = "[b]Rappels"
SAMPLES = list(of_reminders(FIELD))


@pytest.mark.parametrize(("rules", "language"), [("titanic", "es"), ("loups-garous", "fr")])
def test_every_notice_has_finished_sentences_of_its_own(rules, language):
    narrator = Narrator(rules, language)
    texts = [write(narrator.tell(event, stage()), "bbcode") for event in SAMPLES]
    assert {type(event) for event in SAMPLES} == events_in(notices) - {notices.Asked}
    assert len(set(texts)) == len(SAMPLES)
    for event, text in zip(SAMPLES, texts, strict=True):
        assert not re.search(r"None|[{}\x00-\x09]| [,.]|\.\.|\S  |\[b]Rappels", text), text
        assert "stop" in text or not isinstance(event, notices.Asked)
