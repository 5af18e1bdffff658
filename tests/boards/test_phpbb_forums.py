import pytest

from conteur.boards.board import BoardError, NotAllowed
from conteur.boards.phpbb import forums
from conteur.practice.board import layout, routes


@pytest.fixture
def den(site, bot):
    return site.add_forum("Antre", site.add_group("Loups", [bot]))


@pytest.fixture
def archive(site):
    return site.add_forum("Archives")


def test_every_page_is_listed_with_pinned_topics_marked_and_no_stub(site, board, bot, den, archive):
    site.rows_per_page = 2
    topics = [site.new_topic(bot, f"Nuit {n}", "Bonsoir", den, pinned=n == 0) for n in range(5)]
    site.new_topic(bot, "Partie", "Fini", archive).stubs_in.append(den)
    assert {t.id: t.pinned for t in board.list_topics(den.id)} == {t.id: t.pinned for t in topics}


def test_a_topic_that_gets_a_reply_between_two_pages_is_listed(site, board, bot, den, meanwhile):
    site.rows_per_page = 2
    topics = [site.new_topic(bot, f"Nuit {n}", "Bonsoir", den) for n in range(3)]
    board.me()
    meanwhile(lambda: site.post(bot, topics[0], "Encore"))
    assert sorted(topic.id for topic in board.list_topics(den.id)) == [topic.id for topic in topics]


def test_a_held_topic_is_not_allowed_and_is_listed_so_that_it_is_not_started_again(board, bot, den):
    bot.needs_approval = True
    with pytest.raises(NotAllowed, match="approval"):
        board.start_topic(den.id, "Nuit", "Bonsoir")
    assert [topic.title for topic in board.list_topics(den.id)] == ["Nuit"]


def test_a_move_in_batches_is_finished_after_a_lost_answer(site, board, bot, den, archive, monkeypatch):
    monkeypatch.setattr(forums, "MOVED_AT_ONCE", 2)
    bot.may_move_topics = True
    topics = [site.new_topic(bot, f"Nuit {n}", "Bonsoir", den) for n in range(5)]
    site.lose_next_answer()
    with pytest.raises(BoardError, match="broke off"):
        board.move_topics(den.id, [topic.id for topic in topics], archive.id)
    board.move_topics(den.id, [topic.id for topic in topics], archive.id)
    assert site.topics_in(archive) == topics
    assert not any(topic.stubs_in for topic in topics)


def test_an_idle_poll_of_a_private_topic_is_one_request(site, board, bot, den):
    topic = site.new_topic(bot, "Nuit", "Bonsoir", den)
    last = [site.post(bot, topic, "Encore") for _ in range(25)][-1]
    board.me()
    before = site.request_count
    assert board.read_topic(topic.id, last.id).posts[-1].id == last.id
    assert site.request_count == before + 1


def test_maintenance_is_not_taken_for_a_missing_right(board, bot, den, monkeypatch):
    board.me()
    monkeypatch.setattr(routes, "answer", lambda path, visit: layout.notice(visit, "Closed for an hour."))
    for call, *arguments in [
        (board.list_topics, den.id),
        (board.start_topic, den.id, "Nuit", "Bonsoir"),
        (board.read_group, den.group.id),
        (board.read_profile, bot.id),
    ]:
        with pytest.raises(BoardError, match="maintenance") as failure:
            call(*arguments)
        assert not isinstance(failure.value, NotAllowed)
