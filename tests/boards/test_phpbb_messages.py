import pytest

from conteur.boards.board import BoardError, Refused, Unreachable
from conteur.boards.phpbb.editor import cut_subject
from conteur.practice.board import messages


@pytest.fixture
def orders(site, ana, bot):
    return lambda count: [site.send_message(ana, bot, "Orden", f"Número {number}").id for number in range(count)]


@pytest.mark.parametrize("count", [0, 1, 25, 26, 50])
def test_the_inbox_is_listed_whole_and_an_idle_poll_is_one_request(site, board, orders, clock, count):
    sent = orders(count)
    assert list(board.list_inbox().message_ids) == sent
    before = site.request_count
    clock.sleep(60)
    inbox = board.list_inbox()
    assert (list(inbox.message_ids), inbox.as_of, site.request_count) == (sent, clock.now(), before + 1)


def test_a_message_deleted_by_hand_from_a_later_page_is_noticed(site, board, orders):
    sent = orders(30)
    board.list_inbox()
    del site.messages[sent[0]]
    assert list(board.list_inbox().message_ids) == sent[1:]


def test_messages_that_arrive_between_two_pages_hide_no_older_one(board, orders, meanwhile):
    sent = orders(30)
    board.me()
    meanwhile(lambda: orders(3))
    assert set(board.list_inbox().message_ids) >= set(sent)


def test_a_message_deleted_between_two_pages_hides_no_other(site, board, orders, meanwhile):
    sent = orders(30)
    board.me()
    meanwhile(lambda: site.messages.pop(sent[-1]))
    with pytest.raises(BoardError, match="shrank"):
        board.list_inbox()
    assert list(board.list_inbox().message_ids) == sent[:-1]


def test_a_full_inbox_holds_messages_back_until_room_is_made(board, orders):
    old = orders(49)
    board.list_inbox()
    new = orders(2)
    inbox = board.list_inbox()
    assert (list(inbox.message_ids), inbox.holding_back) == (old, True)
    board.make_room(old[:40])
    inbox = board.list_inbox()
    assert (list(inbox.message_ids), inbox.holding_back) == (old[40:] + new, False)


def test_a_message_that_is_counted_but_on_no_page_counts_as_held_back(board, orders, monkeypatch):
    sent = orders(30)
    row = messages._row
    monkeypatch.setattr(messages, "_row", lambda visit, m, folder: "" if m.id == sent[2] else row(visit, m, folder))
    inbox = board.list_inbox()
    assert (len(inbox.message_ids), inbox.holding_back) == (29, True)


def test_the_date_format_is_set_when_needed_and_nothing_else_changes(site, board, bot, ana):
    bot.accepts_messages = False
    message = site.send_message(ana, bot, "Orden", "Mato a Luis")
    assert board.read_message(message.id).sent_at == message.sent_at
    assert (bot.date_format, bot.accepts_messages) == ("Y-m-d H:i:s P", False)


def test_an_edited_message_is_dated_at_its_edit(site, board, bot, ana, clock):
    ana.name = "2001-01-01 00:00:00 +00:00"
    message = site.send_message(ana, bot, "Orden", "Mato a Luis")
    clock.sleep(300)
    site.edit_message(message, "Mato a Txema")
    read = board.read_message(message.id)
    assert (read.html, read.sent_at) == ("Mato a Txema", message.edited_at)


def test_a_withdrawn_message_is_listed_and_reads_as_none(site, board, bot, ana):
    message = site.send_message(ana, bot, "Orden", "Mato a Luis")
    site.withdraw_message(message)
    assert list(board.list_inbox().message_ids) == [message.id]
    assert board.read_message(message.id) is None


def test_a_member_with_messages_off_is_unreachable_and_not_named(board, ana):
    ana.accepts_messages = False
    with pytest.raises(Unreachable) as raised:
        board.send_message(ana.id, "Tu papel", "Doctora")
    assert not any(secret in str(raised.value) for secret in (ana.id, ana.name, "Doctora"))


def test_a_member_who_turns_messages_off_under_the_form_is_unreachable(board, ana, meanwhile):
    board.me()
    meanwhile(lambda: setattr(ana, "accepts_messages", False))
    with pytest.raises(Unreachable):
        board.send_message(ana.id, "Tu papel", "Doctora")


def test_an_account_that_may_not_send_yet_does_not_blame_the_recipient(board, bot, ana):
    bot.can_send_messages = False
    with pytest.raises(Refused, match="may not send") as raised:
        board.send_message(ana.id, "Tu papel", "Doctora")
    assert type(raised.value) is Refused


@pytest.mark.parametrize("censored", [{}, {"stripper": "****"}])
def test_a_message_whose_answer_was_lost_is_found_among_many(site, board, bot, ana, clock, censored):
    site.censored = censored
    since = clock.now()
    site.lose_next_answer()
    with pytest.raises(BoardError) as raised:
        board.send_message(ana.id, "Tu papel", "Eres la [b]stripper[/b]")
    assert not isinstance(raised.value, Refused)
    luis = site.add_member("Luis")
    for _ in range(30):
        site.send_message(bot, luis, "Tu papel", "Eres la [b]stripper[/b]")
    (message,) = site.messages_to(ana)
    assert board.find_message(ana.id, "Eres la [b]stripper[/b]", since, ()) == message.id
    assert board.find_message(ana.id, "Eres la doctora", since, ()) is None


def test_a_message_that_is_collected_during_the_search_is_found(site, board, bot, ana, clock, meanwhile):
    board.me()
    message = site.send_message(bot, ana, "Recibo", "Anotado")
    meanwhile(lambda: site.open_inbox(ana))
    assert board.find_message(ana.id, "Anotado", clock.now(), ()) == message.id


@pytest.mark.parametrize(
    ("subject", "cut"),
    [("Tu\r\n papel", "Tu papel"), ("ñ" * 200, "ñ" * 120), ("🐺" * 100, "🐺" * 28), ("&" * 100, "&" * 51), (" ", "-")],
)
def test_a_subject_is_cut_to_what_the_board_can_store(subject, cut):
    assert cut_subject(subject) == cut
