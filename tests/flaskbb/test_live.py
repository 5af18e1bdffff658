"""What is peculiar to FlaskBB, on the real one."""

from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest

from conteur.boards.board import LoginRefused, Member, NotAllowed, Refused, TopicUnavailable, Unreachable
from conteur.boards.engines import open_board, read_public_topic, recognise
from conteur.clock import SystemClock
from conteur.story.markup import Draft, inert, write
from tests.flaskbb.game import text_of
from tests.flaskbb.site import answer_last_message, press

pytestmark = pytest.mark.slow

VILLAGE, DEN, ARCHIVE = "2", "3", "4"
LONG_TOPIC, DEN_TOPIC, LOCKED_TOPIC, SPARE_TOPIC, TO_MOVE = "2", "3", "5", "6", "7"


@pytest.fixture(scope="module")
def marisa(flaskbb):
    return flaskbb.board("Marisa")


@pytest.fixture(scope="module")
def zoe(flaskbb):
    return flaskbb.board("Zoé_B.")


@pytest.fixture(scope="module")
def moderator(flaskbb):
    return flaskbb.board("Modo")


def test_the_board_is_recognised_from_a_public_or_a_private_topic(flaskbb):
    for link, topic in [("topic/2-ensayo?page=2#pid14", "2"), ("post/3", "2"), ("topic/3", "3")]:
        assert recognise(flaskbb.url + link, SystemClock())[:3] == ("flaskbb", flaskbb.url, flaskbb.topic_url(topic))


def test_a_guest_reads_a_public_topic_and_no_other(flaskbb):
    def read(topic):
        return read_public_topic("flaskbb", flaskbb.topic_url(topic), SystemClock(), lambda _: False, lambda *_: None)

    assert [text_of(post.html) for post in read(LONG_TOPIC).posts[1:25]] == [f"Relleno {n}" for n in range(24)]
    with pytest.raises(TopicUnavailable):
        read(DEN_TOPIC)


def test_a_wrong_password_is_refused_and_a_lapsed_login_is_made_again(flaskbb, marisa):
    with pytest.raises(LoginRefused):
        open_board("flaskbb", replace(flaskbb.account("Bavard"), password="no"), SystemClock()).me()
    marisa.me()
    for read in (marisa.list_inbox, lambda: marisa.read_latest(LONG_TOPIC)):
        marisa.session.http.forget_cookies()
        assert read().as_of


def test_members_are_found_in_any_case_and_their_profiles_read(marisa):
    assert marisa.find_member("ZOÉ_b.") == Member("Zoé_B.", "Zoé_B.")
    assert [marisa.find_member(name) for name in ("Zoé", "..", "a/b", "?", "")] == [None] * 5
    assert marisa.read_profile("Bea").fields == {"Info": "XP: 12", "Signature": "Siempre contra Gala"}
    assert marisa.read_profile("Bavard").posts >= 24


def test_refusals_that_are_redirects_are_told_apart(marisa, zoe):
    with pytest.raises(TopicUnavailable):
        zoe.read_topic(DEN_TOPIC)
    with pytest.raises(TopicUnavailable):
        zoe.reply(DEN_TOPIC, "Ouvrez")
    assert zoe.read_topic(LOCKED_TOPIC).locked
    assert (zoe.may_reply(LOCKED_TOPIC), zoe.may_reply(SPARE_TOPIC)) == (False, True)
    with pytest.raises(Refused):
        zoe.reply(LOCKED_TOPIC, "Ouvrez")
    # This refusal leads to the topic, whose quick reply form has the same field.
    posted = marisa.reply(SPARE_TOPIC, "Mío")
    with pytest.raises(Refused):
        zoe.edit(posted.id, "Tuyo")
    assert text_of(zoe.read_topic(SPARE_TOPIC).posts[-1].html) == "Mío"


def test_a_hidden_post_is_not_read_even_by_the_staff(flaskbb, zoe):
    staff, posted = flaskbb.board("admin"), zoe.reply(SPARE_TOPIC, "**Ana**")
    press(staff, f"post/{posted.id}/hide")
    assert posted.id not in [post.id for post in staff.read_topic(SPARE_TOPIC).posts]


def test_inert_text_is_shown_as_written_and_found_again(marisa):
    text = "1. **a** _b_ `c` [d](e) <b>f</b> ==g== @Ana &amp; \\ ~h~ ^i^\n# j\n> k\n- l\nhttps://example.org/a_b"
    source, since = write(Draft(inert(text)), "markdown"), SystemClock().now()
    posted = marisa.reply(SPARE_TOPIC, source)
    assert text_of(marisa.read_latest(SPARE_TOPIC).posts[-1].html) == " ".join(text.split())
    assert marisa.find_reply(SPARE_TOPIC, source, since, ()) == posted


def test_a_moderator_starts_edits_and_moves_topics_and_a_member_cannot(moderator, zoe):
    assert (zoe.guest_can_read(VILLAGE), zoe.guest_can_read(DEN)) == (True, False)
    assert (zoe.may_start_topic(VILLAGE), moderator.may_start_topic(DEN)) == (False, True)
    topic = moderator.start_topic(DEN, "Nuit & <jour>", "Bonsoir")
    moderator.edit(moderator.read_topic(topic).posts[0].id, "Bonne nuit")
    assert [text_of(post.html) for post in moderator.read_topic(topic).posts] == ["Bonne nuit"]
    for refused in (
        lambda: zoe.start_topic(VILLAGE, "Nuit", "Bonsoir"),
        lambda: zoe.list_topics(DEN),
        lambda: zoe.move_topics(VILLAGE, [TO_MOVE], ARCHIVE),
        lambda: moderator.move_topics(DEN, [topic], "999"),
        lambda: moderator.read_group("7"),
    ):
        with pytest.raises(NotAllowed):
            refused()
    for _ in range(2):
        moderator.move_topics(DEN, [topic, TO_MOVE], ARCHIVE)
        listed = [(each.id, each.title, each.author_id) for each in moderator.list_topics(ARCHIVE)]
        assert listed == [(topic, "Nuit & <jour>", "Modo")]


def test_a_reply_joins_its_conversation_and_is_a_message_of_its_own(flaskbb, marisa, moderator):
    moderator.send_message("Marisa", "Noche 1", "¿A quién?")
    answer_last_message(marisa, "A Dani")
    (first,) = moderator.list_inbox().message_ids
    answer_last_message(marisa, "No, a Eva")
    ids = moderator.list_inbox().message_ids
    messages = [moderator.read_message(each) for each in ids]
    assert [(each.subject, text_of(each.html)) for each in messages] == [
        ("Noche 1", "A Dani"),
        ("Noche 1", "No, a Eva"),
    ]
    moderator.make_room([first])
    assert flaskbb.board("Modo").list_inbox().message_ids == ids
    moderator.make_room(ids)
    answer_last_message(marisa, "¿Sigues ahí?")
    (last,) = moderator.list_inbox().message_ids
    assert last not in ids
    with pytest.raises(Unreachable):
        moderator.send_message("Nadie", "Hola", "Hola")


def test_messages_come_and_go_past_the_quota_and_a_reply_to_an_old_one_is_seen(flaskbb):
    sender, reader = flaskbb.board("admin"), flaskbb.board("Bavard")
    since, first = SystemClock().now() - timedelta(seconds=1), sender.send_message("Marisa", "Viejo", "Primero")
    sent = [sender.send_message("Bavard", "Recibo", f"Recibo {number}") for number in range(13)]
    assert len(set(sent)) == len(reader.list_inbox().message_ids) == 13
    answer_last_message(flaskbb.board("Marisa"), "Tarde")
    assert [text_of(sender.read_message(each).html) for each in sender.list_inbox().message_ids] == ["Tarde"]
    assert sender.find_message("Marisa", "Primero", since, ()) == first
    assert sender.read_message(first).sent_at > since
    with patch.object(sender.session.http, "peek", wraps=sender.session.http.peek) as requests:
        sender.list_inbox()
    assert requests.call_count == 1
