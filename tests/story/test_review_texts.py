import random
import re
from datetime import datetime

import pytest

from conteur.errors import UserError
from conteur.game.commands import to_json
from conteur.game.events import PublicEvent
from conteur.preview.samples.service import of_drafts_and_topics
from conteur.service.chapters import notices as chapters
from conteur.service.chapters.drafting import event_with
from conteur.service.topics import notices as topics
from conteur.service.turns.questions import _meant
from conteur.store.chapters import Chapter
from conteur.store.tables import Query
from conteur.story import markup, prose
from conteur.story.narrator import Narrator
from conteur.story.telling import Telling
from tests.story.kinds import events_in
from tests.story.tables import NOW, narrator, random_game, stage

NOTICES = list(of_drafts_and_topics())


@pytest.mark.parametrize(("rules", "language"), [("titanic", "es"), ("loups-garous", "fr"), ("challenges", "fr")])
def test_every_notice_is_told_in_finished_sentences(rules, language):
    assert events_in(chapters, topics) == {type(notice) for notice in NOTICES}
    teller = Narrator(rules, language)
    for notice in NOTICES:
        text = markup.write(teller.tell(notice, stage()), "plain")
        assert text.endswith(".")
        assert not re.search(r"None|[{}\x00-\x09]| [,.]|\S  ", text), text


def test_a_chapter_is_its_three_parts_and_can_be_told_again_with_another_deadline():
    reviewed, later = set(), datetime(2030, 1, 1, tzinfo=NOW.tzinfo)
    for event in random_game(1).events:
        if isinstance(event, PublicEvent) and isinstance(telling := narrator().tell_in_parts(event, stage()), Telling):
            reviewed.add(type(event).__name__)
            assert telling.whole == narrator().tell(event, stage())
            assert prose.from_typed(prose.to_typed(telling.story)) == telling.story
            kept = Chapter(event=to_json(event) | {"module": type(event).__module__})
            assert event_with(kept, {}) == event
            if due := getattr(event, "due", None):
                assert event_with(kept, {due: later}).due == later
    assert reviewed == {"Opening", "Chapter", "VerdictGiven", "Epilogue"}


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("**fuerte** y *suave*", "[b]fuerte[/b] y [i]suave[/i]"),
        ("[QUOTE][b]a[/b][/QUOTE]", "[quote][b]a[/b][/quote]"),
        ("2*3*4\n* * *\r\nfin", "2*3*4\n* * *\nfin"),
        ("[url=http://mal]x[/url] \x01y\x06", "[\u200burl=http://mal]x[\u200b/url] y"),
    ],
)
def test_her_styles(typed, posted):
    assert markup.write(prose.from_typed(typed), "bbcode") == posted


def test_no_jumble_of_tags_leaves_one_open():
    dice, pieces = random.Random(0), ["[b]", "[/b]", "[i]", "[/i]", "[quote]", "[/quote]", "[color=red]", "*", "a", " "]
    for _ in range(300):
        draft = prose.from_typed("".join(dice.choices(pieces, k=12)))
        assert markup.is_balanced(draft)
        assert "[color" not in markup.write(draft, "bbcode")


def question(*names):
    return Query(id=4, choices=[{"name": name} for name in names])


@pytest.mark.parametrize(("typed", "place"), [("Sorteo", 0), ("lots", 0), ("fermin", 1), ("2", 1), ("3.", 2)])
def test_an_answer_goes_by_word_name_or_number(typed, place):
    assert _meant(question("lots", "Fermín", "Gala"), typed, "es") == place


def test_a_near_miss_gets_the_nearest_choice_first_and_a_difficulty_is_no_place():
    with pytest.raises(UserError, match="one of: attendre, distribuer"):
        _meant(question("deal", "wait"), "atendre", "fr")
    with pytest.raises(UserError, match="1, 2, sans challenge"):
        _meant(question("1", "2", "none"), "3", "fr")
