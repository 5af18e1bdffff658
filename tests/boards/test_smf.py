import re
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs

import pytest
import responses

from conteur.boards.board import (
    Account,
    BoardError,
    Flooded,
    LoginRefused,
    Member,
    NotAllowed,
    Posted,
    Refused,
    TopicUnavailable,
    UnexpectedPage,
    Unreachable,
)
from conteur.boards.engines import open_board, read_saved_topic, recognise, recognise_saved
from conteur.clock import FastClock
from tests.boards.smf_pages import INDEX, NOW, TOKEN, URL, Site, fatal, folder, form, group, page, post, profile_link

TODAY = "<strong>Today</strong> at 01:59 PM"
EXACT = datetime(2027, 4, 10, 11, 59, 41, tzinfo=UTC)
COMPOSE, SENT, INBOX = "action=pm;sa=send;u=7", "action=pm;f=sent", "action=pm;f=inbox"


@pytest.fixture
def site():
    served = Site()
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        for method in ("GET", "POST"):
            mock.add_callback(method, re.compile(re.escape(URL)), served.answer, content_type=None)
        yield served


@pytest.fixture
def board(site):
    return open_board("smf", Account(URL, "conteur", "secret"), FastClock(NOW))


def quotation(number, name="Ana"):
    return f"<smf><quote>[quote author={name} link=msg={number} date={EXACT.timestamp():.0f}]x[/quote]</quote></smf>"


def last_sent(site):
    return parse_qs(site.sent[-1])


def test_the_board_is_recognised_from_any_form_of_link(site):
    site.on("topic=5", page(post(1, "x"), member=0))
    site.on("", page(post(1, "x"), member=0))
    for link in (f"{INDEX}?topic=5.msg9#msg9", f"{INDEX}/topic,5.15.html"):
        assert recognise(link, FastClock(NOW))[:3] == ("smf", URL, f"{INDEX}?topic=5.0")
    assert recognise_saved(page(post(1, "x")).encode()) == "smf"


def test_a_login_that_comes_too_soon_waits_but_a_wrong_password_is_sent_once(site, board):
    site.on(
        "action=frmLogin2", page(fatal("login_WaitTime_broken"), 0), page(form("frmLogin", {}), 0), "-> action=home"
    )
    for _ in range(2):
        with pytest.raises(LoginRefused):
            board.me()
    assert len(site.sent) == 2
    board.forget_refusal()
    assert board.me() == Member("2", "Conteur")


def test_a_recent_post_gets_its_exact_time_once_and_an_old_one_its_minute(site, board):
    site.on("topic=5", post(1, "Jour 1") + post(2, "Bruno", when=TODAY, mark='<span class="lastedit">x</span>'))
    site.on("action=quotefast;quote=2", quotation(2))
    old, recent = board.read_topic("5").posts
    assert (old.sent_at, old.leeway) == (datetime(2027, 4, 1, 18, 2, tzinfo=UTC), timedelta(seconds=59))
    assert (recent.sent_at, recent.leeway, recent.edit_marked, old.edit_marked) == (EXACT, timedelta(0), True, False)
    site.asked.clear()
    assert board.read_topic("5", "2").posts == [old, recent]
    assert site.asked == ["topic=5.0"]


def test_a_date_in_an_unknown_language_is_asked_for_and_a_name_cannot_forge_it(site, board):
    name = "A link=msg=1 date=5]"
    site.on("topic=5", post(1, "Hallo", name=name, when="Heute um 13:59"))
    site.on("action=quotefast", quotation(1, name))
    assert board.read_topic("5").posts[0].sent_at == EXACT


def test_a_saved_page_is_read_with_no_request_and_its_code_is_set_apart():
    text = '<div class="codeheader">Code</div><code class="bbc_code">a</code><span class="phpcode">b</span>'
    (read,) = read_saved_topic("smf", page(post(1, text, when=TODAY)).encode(), saved_at=NOW).posts
    assert (read.html, read.sent_at) == ("<pre>a</pre><pre>b</pre>", EXACT.replace(second=0))


def test_a_page_that_is_no_topic_is_never_read_as_no_posts(site, board):
    site.on("topic=5", fatal("topic_gone"), "<p>Bientôt</p>")
    with pytest.raises(TopicUnavailable):
        board.read_topic("5")
    with pytest.raises(UnexpectedPage, match="lacks posts"):
        board.read_topic("5")


@pytest.mark.parametrize("kind", ["windowbg", "approvebg"])
def test_a_reply_is_told_from_an_earlier_twin_and_may_be_held(site, board, kind):
    site.on("action=post;topic=5", form("postmodify", {"last_msg": "8"}))
    site.on("action=postmodify2", "-> topic=5.new")
    site.on("topic=5", post(8, "Oyez", member=2) + post(9, "Oyez", member=2, kind=kind) + post(10, "Ah"))
    posted = board.reply("5", "Oyez")
    assert posted == (Posted("9", posted.sent_at) if kind == "windowbg" else Posted(None, posted.sent_at, False))
    assert "last_msg" not in last_sent(site)


def test_a_flood_waits_out_the_whole_delay_that_the_board_names(site, board):
    site.on("action=post;topic=5", form("postmodify", {}))
    site.on("action=postmodify2", fatal("post_WaitTime_broken", "Weniger als 30 Sekunden."), form("postmodify", {}))
    with pytest.raises(Flooded) as flood:
        board.reply("5", "Oyez")
    assert flood.value.retry_after == timedelta(seconds=31)
    with pytest.raises(Refused, match="form again"):
        board.reply("5", "Oyez")


def test_a_message_goes_by_id_and_its_own_id_comes_from_the_sent_folder(site, board):
    site.on(COMPOSE, form("postmodify", {"to": "Ana"}))
    full = '<div id="personal_messages"><div class="windowbg"><span class="error">Voll</span></div></div>'
    site.on("action=postmodify2", "-> action=pm;done=sent", full)
    site.on(SENT, folder((41, 7, TODAY), (40, 7, TODAY)))
    assert board.send_message("7", "Rôle", "Voyante") == "41"
    assert (last_sent(site)["recipient_to[]"], last_sent(site).get("to")) == (["7"], None)
    with pytest.raises(Unreachable):
        board.send_message("7", "Rôle", "Voyante")


def test_the_hourly_cap_lasts_until_the_oldest_counted_message_is_an_hour_old(site, board):
    site.on(COMPOSE, fatal("pm_too_many_per_hour", "2 pro Stunde"))
    site.on(SENT, folder((3, 7, TODAY), (2, 7, "Today at 01:20 PM"), (1, 7, "Today at 01:05 PM")))
    with pytest.raises(Flooded) as capped:
        board.send_message("7", "Rôle", "Voyante")
    assert capped.value.retry_after == timedelta(minutes=20, seconds=30)


def test_a_newcomers_captcha_is_explained_and_never_answered(site, board):
    site.on(COMPOSE, form("postmodify", {"to": "Ana", "pm_vv[code]": ""}))
    with pytest.raises(NotAllowed, match="few posts"):
        board.send_message("7", "Rôle", "Voyante")
    assert "action=postmodify2" not in site.asked


def test_the_inbox_leaves_conversations_and_an_idle_poll_reads_one_page(site, board):
    links = f'<div class="pagelinks"><a class="nav_page" href="{INDEX}?action=pm;start=1">2</a></div>'
    site.on(INBOX, folder(view="conversation"), folder((12, 7, TODAY), more=links))
    site.on(f"{INBOX};sort=date;desc=1;start=1", folder((9, 7, TODAY)))
    assert board.list_inbox().message_ids == ["9", "12"]
    assert sum("view=1" in query for query in site.asked) == 1
    site.asked.clear()
    assert (board.list_inbox().message_ids, len(site.asked)) == (["9", "12"], 1)


def test_a_message_has_its_exact_time_except_while_the_cap_holds(site, board):
    site.on(f"{INBOX};pmsg=9", folder((9, 7, TODAY)) + post(9, "Je sonde Bruno"))
    quoted = f"[quote author=Ana link=action=profile;u=7 date={EXACT.timestamp():.0f}]"
    site.on("action=pm;sa=send;f=inbox", form("postmodify", {"message": quoted}), fatal("pm_too_many_per_hour"))
    exact, rough = board.read_message("9"), board.read_message("9")
    assert (exact.author, exact.html, exact.sent_at) == (Member("7", "Ana"), "Je sonde Bruno", EXACT)
    assert (rough.sent_at, rough.leeway) == (EXACT.replace(second=0), timedelta(seconds=59))


def test_a_member_is_found_by_his_whole_shown_name(site, board):
    items = '<item id="3"><![CDATA[Zoé &#038; Cie 2]]></item><item id="4"><![CDATA[Zoé &#038; Cie]]></item>'
    site.on("action=suggest", f"<smf><items>{items}</items></smf>")
    assert board.find_member("ZOÉ & cie") == Member("4", "Zoé & Cie")
    assert board.find_member("Zoé") is None


def test_a_group_is_read_back_since_the_board_skips_members_in_silence(site, board):
    site.on("action=groups", group(2), group(2, 7))
    site.on("action=view_group2", "-> action=groups")
    board.add_to_group("9", ["7"])
    assert (last_sent(site)["member_add[]"], last_sent(site)["additional"]) == (["7"], ["1"])
    with pytest.raises(BoardError, match="did not add everybody"):
        board.add_to_group("9", ["8"])
    with pytest.raises(BoardError, match="did not remove everybody"):
        board.remove_from_group("9", ["7"])


def test_writing_a_field_keeps_the_other_added_fields_and_sends_none_of_the_boards_own(site, board):
    def editor(value, menu='<a href="?action=profile;area=theme;u=7">Layout</a>'):
        row = (
            f'<dl><dt><strong>XP</strong></dt><dd><input type="text" name="customfield[xp]" value="{value}"></dd></dl>'
        )
        fields = {"u": 7, "sa": "forumprofile", "ab12": TOKEN, "signature": "Bises"}
        town = '<dt>Ville</dt><dd><input type="text" name="customfield[ville]" value="Albi "la rouge""></dd>'
        return menu + form("creator", fields, row + town)

    site.on("action=profile;area=forumprofile", editor(0), editor(12))
    site.on("action=creator2", form("again", {"admin_pass": ""}), "")
    site.on("action=again2", "")
    board.write_profile("7", "XP", "12")
    assert (last_sent(site)["admin_pass"], last_sent(site)["customfield[ville]"]) == (["secret"], ['Albi "la rouge"'])
    assert set(parse_qs(site.sent[-2])) == {"u", "sa", "ab12", "customfield[ville]", "customfield[xp]", "save"}
    with pytest.raises(Refused, match="does not suit"):
        board.write_profile("7", "XP", "douze")
    site.on("action=profile;area=forumprofile", editor(12, menu=""))
    with pytest.raises(NotAllowed, match="profile_extra_any"):
        board.check_field("7", "XP")


def test_topics_are_moved_with_no_stub_and_stubs_are_not_listed(site, board):
    def row(number, icon=""):
        title = f'<span id="msg_{number}"><a href="{INDEX}?topic={number}.0">Nuit</a></span>'
        info = f'<div class="icons">{icon}</div><div class="message_index_title">{title}</div>{profile_link(2, "C")}'
        return f'<div class="windowbg"><div class="info">{info}</div></div>'

    stub = row(6, '<span class="main_icons move"></span>')
    site.on("board=4", f'<div id="topic_container">{row(5)}{stub}</div>')
    choice = '<select name="toboard"><option value="8"></option></select>'
    site.on("action=movetopic;", form("movetopic", {"postRedirect": "on"}, choice))
    site.on("action=movetopic2", "-> board=4.0")
    assert [(topic.id, topic.author_id) for topic in board.list_topics("4")] == [("5", "2")]
    board.move_topics("4", ["5", "6"], "8")
    assert last_sent(site) == {"toboard": ["8"]}
    with pytest.raises(NotAllowed):
        board.move_topics("4", ["5"], "99")
