import re
from typing import get_args

import pytest

from conteur.game.values import Turn
from conteur.service.contacts import notices
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from tests.story.kinds import events_in
from tests.story.tables import NOW, stage

DAY, NIGHT = Turn("day", 2), Turn("night", 2)
FIELD = "[b]Rappels"
SAMPLES = [
    notices.TurnOpen("ana", FIELD, True, DAY, ((DAY, NOW),), is_vote=True),
    notices.TurnOpen("ana", FIELD, False, NIGHT, ((NIGHT, NOW),), is_vote=False),
    notices.VoteMissing("ana", FIELD, True, DAY, NOW),
    *(notices.DeadlineNear("ana", FIELD, True, NIGHT, NOW, tentative) for tentative in (True, False)),
    *(notices.ContactNoted("ana", outcome, FIELD, "a@example.org", "123456") for outcome in get_args(notices.Outcome)),
    notices.ContactRefused("ana", FIELD, (), ()),
    notices.ContactRefused("ana", FIELD, ("mail", "discord", "telegram", "ntfy"), ("https://ntfy.example.org",)),
    notices.ReminderInvitation("ana"),
    notices.ProfilesUnreadable("HTTP 500"),
]


@pytest.mark.parametrize(("rules", "language"), [("titanic", "es"), ("loups-garous", "fr")])
def test_every_notice_has_finished_sentences_of_its_own(rules, language):
    narrator = Narrator(rules, language)
    texts = [write(narrator.tell(event, stage()), "bbcode") for event in SAMPLES]
    assert {type(event) for event in SAMPLES} == events_in(notices) - {notices.Asked}
    assert len(set(texts)) == len(SAMPLES)
    for event, text in zip(SAMPLES, texts, strict=True):
        assert not re.search(r"None|[{}\x00-\x09]| [,.]|\.\.|\S  |\[b]Rappels", text), text
        assert "stop" in text or not isinstance(event, notices.Asked)
