from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from bs4 import BeautifulSoup

from conteur.boards.board import BoardError, LoginRefused, NotAllowed, Refused, UnexpectedPage, Unreachable
from conteur.boards.engines import read_public_topic, recognise
from conteur.boards.web.body import text_of
from tests.boards.forumotion.simulated import VARIANTS, Simulated
from tests.boards.forumotion.themes import SIGNS

every_theme = pytest.mark.parametrize("site", VARIANTS, indirect=True, ids=lambda variant: variant[0])


@pytest.fixture
def site(request, clock):
    with Simulated(clock, *getattr(request, "param", ())) as site:
        yield site


@pytest.fixture
def board(site, bot):
    return site.open(bot)


def writes(site):
    return [path for method, path in site.requests if method == "POST" and path != "/login"]


@every_theme
def test_only_what_the_author_wrote_is_his_text(site, board, ana, topic, clock):
    sent = clock.now()
    post = site.post(
        ana, topic, "[quote=Luis][color=red]Eva[/color][/quote][spoiler]œ 🐺[/spoiler][color=red]Íñigo[/color]"
    )
    clock.sleep(3 * 86400)
    before = board.read_topic(topic.id).posts[-1]
    post.edited = True
    opening, after = board.read_topic(topic.id).posts
    body = BeautifulSoup(after.html, "lxml")
    assert (opening.html, after.html, before.edit_marked, after.edit_marked) == ("Zarpamos", before.html, False, True)
    assert (after.author.id, after.author.name) == (ana.id, "Ana")
    assert (after.sent_at, after.leeway) == (sent, timedelta(seconds=59))
    assert (body.get_text(), body.blockquote.get_text()) == ("Evaœ 🐺Íñigo", "Eva")


@every_theme
def test_a_subject_cannot_pass_for_a_date_or_a_sender(site, board, bot, ana, clock):
    subject = "Conteur - Hier à 10:00"
    message = board.read_message(site.send_message(ana, bot, subject, "Je protège Éva").id)
    assert (message.subject, message.author.id, text_of(message.html)) == (subject, ana.id, "Je protège Éva")
    assert message.sent_at == clock.now().replace(second=0, microsecond=0)


@every_theme
def test_a_template_that_has_lost_its_themes_sign_is_still_read(site, board, topic):
    site.rewrite = lambda html: html.replace(SIGNS[site.theme], "")
    assert [post.html for post in board.read_topic(topic.id).posts] == ["Zarpamos"]


def test_a_rewritten_template_names_what_it_lacks_and_a_selector_mends_it(site, bot, board, topic):
    site.rewrite = lambda html: html.replace('class="content"', 'class="texte"')
    with pytest.raises(UnexpectedPage, match=r"\.content > div"):
        board.read_topic(topic.id)
    assert site.open(bot, selectors={"body": ".texte > div"}).read_topic(topic.id).posts[0].html == "Zarpamos"


def test_without_a_clock_the_zone_is_asked_for(site, bot, board, topic):
    site.rewrite = lambda html: html.replace("heure actuelle", "")
    with pytest.raises(BoardError, match="timezone"):
        board.read_topic(topic.id)
    post = site.open(bot, timezone=ZoneInfo("Europe/Paris")).read_topic(topic.id).posts[0]
    assert post.sent_at == topic.posts[0].at


def test_the_clocks_change_during_a_game(site, board, ana, topic, clock):
    for hour in (0, 3):
        clock.advance_to(datetime(2027, 10, 31, hour, 10, tzinfo=UTC))
        post = site.post(ana, topic, "Toujours là")
        assert board.read_topic(topic.id).posts[-1].sent_at == post.at


def test_an_idle_poll_is_one_request_and_deletions_lose_nothing(site, board, ana, topic):
    last = [site.post(ana, topic, f"Mot {number}") for number in range(11)][-1]
    assert len(board.read_topic(topic.id).posts) == 12
    site.requests.clear()
    board.read_topic(topic.id, last.id)
    assert len(site.requests) == 1
    del topic.posts[1:9]
    new = site.post(ana, topic, "Encore")
    assert board.read_topic(topic.id, last.id).posts[-1].id == new.id


def test_a_guest_recognises_the_board_and_reads_it(site, topic, clock):
    assert recognise(topic.url, clock)[:2] == ("forumotion", site.url)
    (post,) = read_public_topic("forumotion", topic.url, clock, lambda post: False, lambda *_: None).posts
    assert (post.html, post.sent_at) == ("Zarpamos", topic.posts[0].at)


def test_a_wrong_password_is_tried_once(site, bot, board):
    bot.password = "autre"
    for _ in range(2):
        with pytest.raises(LoginRefused):
            board.me()
    assert site.requests.count(("POST", "/login")) == 1


def test_no_form_with_a_captcha_is_sent(site, bot, board, topic):
    board.me()
    site.captcha = True
    site.requests.clear()
    assert not board.may_reply(topic.id)
    with pytest.raises(NotAllowed, match="CAPTCHA"):
        board.reply(topic.id, "Bonsoir")
    with pytest.raises(LoginRefused, match="CAPTCHA"):
        site.open(bot).me()
    assert {method for method, _ in site.requests} == {"GET"}


def test_a_lapsed_login_is_renewed(site, bot, board, topic):
    board.me()
    site.sessions.clear()
    assert board.reply(topic.id, "Bonsoir").id == topic.posts[-1].id


def test_a_reply_goes_once_when_somebody_posts_meanwhile(site, board, ana, topic):
    site.before_posting = lambda: site.post(ana, topic, "Attendez")
    board.reply(topic.id, "Bonsoir")
    assert [post.text for post in topic.posts] == ["Zarpamos", "Attendez", "Bonsoir"]


def test_a_write_that_leaves_no_trace_is_not_believed(site, bot, board, ana, topic, clock):
    own, room = site.post(bot, topic, "Décompte"), site.add_room(bot)
    site.swallows = True
    for write, *arguments in [
        (board.reply, topic.id, "Bonsoir"),
        (board.edit, own.id, "Autre"),
        (board.send_message, ana.id, "Rôle", "Voyante"),
        (board.start_topic, room.id, "Nuit", "Bonsoir"),
    ]:
        clock.sleep(20)
        with pytest.raises(BoardError, match="does not show it") as caught:
            write(*arguments)
        assert not isinstance(caught.value, Refused)
    with pytest.raises(NotAllowed):
        board.add_to_group(room.id, [ana.id])
    assert len(writes(site)) == 5


def test_a_locked_topic_refuses(site, board, topic):
    topic.locked = True
    assert board.read_topic(topic.id).locked
    with pytest.raises(Refused, match="locked"):
        board.reply(topic.id, "Bonsoir")


def test_a_member_who_takes_no_messages_is_unreachable(board, ana):
    ana.takes_messages = False
    assert not board.takes_messages(ana.id)
    for member_id in (ana.id, "999"):
        with pytest.raises(Unreachable):
            board.send_message(member_id, "Rôle", "Voyante")


def test_a_full_inbox_is_listed_whole_and_said_to_be_full(site, bot, board, ana):
    ids = [site.send_message(ana, bot, "Ordre", "Éva").id for _ in range(50)]
    inbox = board.list_inbox()
    assert (inbox.message_ids, inbox.holding_back) == (ids, True)


def test_the_checks_write_nothing(site, bot, board, ana, topic):
    room = site.add_room(bot)
    assert board.may_reply(topic.id) and board.may_send_messages() and board.may_start_topic(room.id)
    assert (board.guest_can_read("1"), board.guest_can_read(room.id)) == (True, False)
    assert not site.open(ana).may_start_topic(room.id)
    assert writes(site) == []
