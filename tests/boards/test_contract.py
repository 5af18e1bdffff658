"""What the service relies on, from any adapter that writes. It runs on a live board too: see docs/boards.md.

To run it on another board, import all of it and define `table` and `rooms` anew.
"""

import os
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from conteur.boards.board import Account, Board, Flooded, Listed, NotAllowed, Refused, TopicUnavailable
from conteur.boards.engines import open_board
from conteur.clock import Clock, FastClock, SystemClock
from conteur.practice.board import PracticeBoard
from conteur.story.markup import Draft, bold, italic, link, quote, write

BOARDS = ["practice", "live"] if os.environ.get("CONTEUR_LIVE_URL") else ["practice"]
WITH_ROOMS = BOARDS if os.environ.get("CONTEUR_LIVE_GROUP") else ["practice"]
NO_SUCH_ID = "16000000"
# A shorter delay is over by the time a form has been fetched and filled in.
TESTABLE_DELAY = timedelta(seconds=4)
MOMENTS = timedelta(seconds=10)


@dataclass
class Table:
    """Two ordinary members, and a topic in which both may write."""

    clock: Clock
    bot: Board
    player: Board
    topic_url: str

    def __post_init__(self):
        self.topic = self.bot.find_topic(self.topic_url)
        # A live board remembers the last post of an earlier run.
        self._last_wrote = self.clock.now()

    @property
    def abilities(self):
        return self.bot.abilities

    def written(self, text):
        """In the board's markup, from a draft's text."""
        return write(Draft(text), self.abilities.markup)

    def paced(self, write, *arguments, delay=None):
        """One clock for both members, since some boards count by address."""
        ready = self._last_wrote + max(self.abilities.flood_delay, delay or timedelta(0))
        self.clock.sleep(max(0, (ready - self.clock.now()).total_seconds()))
        try:
            return write(*arguments)
        finally:
            self._last_wrote = self.clock.now()

    def reply(self, board, text):
        """As a post of its own."""
        if self.abilities.merges_posts and self.bot.read_latest(self.topic).posts[-1].author == board.me():
            self.paced((self.player if board is self.bot else self.bot).reply, self.topic, unique("Entre dos"))
        return self.paced(board.reply, self.topic, text)

    def send(self, board, recipient, subject, text):
        return self.paced(board.send_message, recipient.me().id, subject, text, delay=self.abilities.message_delay)

    def too_soon(self, write, *arguments):
        # SMF lets through two texts in the same second.
        self.clock.sleep(1)
        with pytest.raises(Flooded):
            write(*arguments)
        # On some boards a refusal restarts the delay.
        self._last_wrote = self.clock.now()

    def seen_by(self, board, post_id):
        return next(post for post in board.read_topic(self.topic, post_id).posts if post.id == post_id)


@pytest.fixture(scope="module", params=BOARDS)
def table(request):
    if request.param == "live":
        yield live_table()
        return
    clock = FastClock(datetime(2027, 4, 10, 12, tzinfo=UTC))
    with PracticeBoard(clock) as site:
        members = [site.add_member("Conteur"), site.add_member("D'Artagnan & [Zoé]")]
        topic = site.new_topic(members[1], "Ensayo", "Primero")
        for number in range(24):
            site.post(members[1], topic, f"Relleno {number}")
        bot, player = (open_board("phpbb", Account(site.url, m.name, m.password), clock) for m in members)
        yield Table(clock, bot, player, topic.url)


def setting(name):
    return os.environ[f"CONTEUR_LIVE_{name}"]


def optional(name):
    return os.environ.get(f"CONTEUR_LIVE_{name}") or None


def live_account(prefix=""):
    delay = optional("FLOOD_DELAY") and timedelta(seconds=float(setting("FLOOD_DELAY")))
    account = Account(setting("URL"), setting(f"{prefix}USER"), setting(f"{prefix}PASSWORD"), delay)
    return open_board(optional("ENGINE") or "phpbb", account, SystemClock())


def live_table():
    return Table(SystemClock(), live_account(), live_account("OTHER_"), setting("TOPIC"))


@dataclass
class Rooms(Table):
    """The bot also leads a private forum's group, and may move its topics to an archive that the player cannot read."""

    administrator: Board | None
    group: str
    forum: str
    archive: str | None
    field: str | None

    def start(self, title, text=None):
        return self.paced(self.bot.start_topic, self.forum, title, text or unique("Bonsoir"))


@pytest.fixture(scope="module", params=WITH_ROOMS)
def rooms(request):
    if request.param == "live":
        accounts = (
            live_account(),
            live_account("OTHER_"),
            setting("TOPIC"),
            optional("ADMIN_USER") and live_account("ADMIN_"),
        )
        yield Rooms(SystemClock(), *accounts, *map(optional, ["GROUP", "FORUM", "ARCHIVE", "FIELD"]))
        return
    clock = FastClock(datetime(2027, 4, 10, 12, tzinfo=UTC))
    with PracticeBoard(clock) as site:
        members = [site.add_member(name) for name in ("Conteur", "D'Artagnan & [Zoé]", "Intendant")]
        members[0].may_move_topics = members[2].may_edit_profiles = True
        members[1].profile["Ville"] = "Thiercelieux"
        site.profile_labels |= {"XP", "Ville"}
        group = site.add_group("Loups", members[:1])
        den = site.add_forum("Antre", group, counts_posts=False)
        archive = site.add_forum("Archives", site.add_group("Archivistes", members[:1]))
        topic = site.new_topic(members[1], "Essai", "Premier")
        bot, player, administrator = (
            open_board("phpbb", Account(site.url, m.name, m.password), clock) for m in members
        )
        yield Rooms(clock, bot, player, topic.url, administrator, group.id, den.id, archive.id, "XP")


@pytest.fixture
def admitted(rooms):
    """The player, while he is in the group."""
    player = rooms.player.me()
    rooms.bot.add_to_group(rooms.group, [player.id])
    yield player
    rooms.bot.remove_from_group(rooms.group, [player.id])


def unique(text):
    return f"{text} {secrets.token_hex(4)}"


def parsed(html):
    return BeautifulSoup(html, "lxml")


def text_of(html):
    return parsed(f"<div>{html}</div>").get_text().strip()


def said(posts):
    """Without their times, which a board may tell more or less exactly from one reading to the next."""
    return [(post.id, post.author, post.html, post.edit_marked) for post in posts]


def is_about(moment, sent):
    return sent.sent_at - MOMENTS < moment < sent.sent_at + sent.leeway + MOMENTS


def needs(condition, what):
    if not condition:
        pytest.skip(f"This board has no {what}.")


def test_a_member_is_found_by_his_whole_name_in_any_case(table):
    player = table.player.me()
    assert table.bot.me() != player
    assert table.bot.find_member(player.name.upper()) == player
    assert table.bot.find_member(player.name[:-1] + "¿?") is None
    assert table.bot.find_member("") is None


def test_a_link_to_a_post_leads_to_its_topic(table):
    last = table.bot.read_topic(table.topic).posts[-1]
    assert table.bot.find_topic(table.bot.post_url(last.id)) == table.topic


def test_a_topic_that_does_not_exist_is_unavailable(table):
    with pytest.raises(TopicUnavailable):
        table.bot.read_topic(NO_SUCH_ID)
    with pytest.raises(TopicUnavailable):
        table.bot.reply(NO_SUCH_ID, "Hola a todos")
    with pytest.raises(TopicUnavailable):
        table.bot.find_topic(table.bot.post_url(NO_SUCH_ID))


def test_a_topic_reads_the_same_for_everyone_and_from_any_post(table):
    topic = table.bot.read_topic(table.topic)
    posts = list(topic.posts)
    assert not topic.locked
    assert said(posts) == said(table.player.read_topic(table.topic).posts)
    assert all(before.sent_at <= after.sent_at + after.leeway for before, after in pairwise(posts))
    assert len({post.id for post in posts}) == len(posts)
    for start in (posts[0], posts[len(posts) // 2], posts[-1]):
        tail = list(table.bot.read_topic(table.topic, start.id).posts)
        assert start.id in [post.id for post in tail]
        assert said(tail) == said(posts[-len(tail) :])


def test_a_reply_is_read_back_with_its_author_time_and_styles(table):
    posted = table.reply(table.player, table.written(f"{quote('Luis')}\n\n{unique('Voto')} a {bold('Íñigo')}"))
    post = table.seen_by(table.bot, posted.id)
    body = parsed(post.html)
    assert (post.author, posted.visible) == (table.player.me(), True)
    assert post.sent_at <= posted.sent_at <= post.sent_at + post.leeway
    assert is_about(table.bot.read_topic(table.topic, post.id).as_of, post)
    assert body.blockquote.get_text().strip() == "Luis"
    assert body.select_one("b, strong, .mycode_b").get_text() == "Íñigo"


def test_colours_are_kept_and_code_is_set_apart(table):
    needs(table.abilities.marker == "red", "colours")
    text = unique("[quote][color=red]Luis[/color][/quote]Voto a [color=#BF0000]Íñigo[/color][code][b]x[/b][/code]")
    body = parsed(table.seen_by(table.bot, table.reply(table.player, text).id).html)
    assert body.select_one("blockquote :is([style*=red], [color=red])").get_text() == "Luis"
    assert body.select_one("[style*='#BF0000' i], [color='#BF0000' i]").get_text() == "Íñigo"
    assert body.select_one("pre, code").get_text().strip() == "[b]x[/b]"


def test_inert_text_stays_as_it_was_written(table):
    text = unique('/me [color=red]Ana[/color] **Luis** <b>&amp;</b> "sí" :) 🐺 https://example.org/a_b')
    html = table.seen_by(table.player, table.reply(table.bot, table.written(text)).id).html
    assert re.sub("[\u200b\u2060]", "", text_of(html)) == text
    assert parsed(html).select("b, strong, em, img, font, [style]") == []


def test_an_edit_shows_at_once_and_only_its_author_makes_it(table):
    first, second, third = (unique(f"Recuento de {name}") for name in ("nadie", "Ana", "Luis"))
    posted = table.reply(table.bot, first)
    assert not table.seen_by(table.player, posted.id).edit_marked
    table.bot.edit(posted.id, second)
    assert text_of(table.seen_by(table.player, posted.id).html) == second
    table.reply(table.player, unique("Protesto"))
    table.bot.edit(posted.id, third)
    post = table.seen_by(table.player, posted.id)
    assert text_of(post.html) == third
    assert is_about(posted.sent_at, post)
    with pytest.raises(Refused):
        table.player.edit(posted.id, "Recuento: mío")
    with pytest.raises(Refused):
        table.bot.edit(NO_SUCH_ID, "Recuento: perdido")


def test_a_reply_that_comes_too_soon_is_flooded_and_does_not_arrive(table):
    # A reply that is merged into the one before is exempt.
    needs(
        table.abilities.flood_delay >= TESTABLE_DELAY and not table.abilities.merges_posts,
        "flood delay between two replies",
    )
    table.reply(table.bot, unique("Uno"))
    since, text = table.clock.now(), unique("Dos")
    table.too_soon(table.bot.reply, table.topic, text)
    assert table.bot.find_reply(table.topic, text, since, ()) is None


def test_a_message_that_comes_too_soon_is_flooded_and_does_not_arrive(table):
    own_clock, player = table.abilities.message_delay, table.player.me().id
    needs(
        (table.abilities.flood_delay if own_clock is None else own_clock) >= TESTABLE_DELAY, "flood delay for messages"
    )
    if own_clock is None:
        table.reply(table.bot, unique("Uno"))
    else:
        table.send(table.bot, table.player, "Uno", unique("Uno"))
    since, text = table.clock.now(), unique("Dos")
    table.too_soon(table.bot.send_message, player, "Dos", text)
    assert table.bot.find_message(player, text, since, ()) is None


def test_a_text_that_is_empty_or_too_long_is_refused(table):
    limit, measure = table.abilities.max_length, table.abilities.measure
    for text in (" ", *(letter * (limit // measure(letter) + 1) for letter in "x&é")):
        with pytest.raises(Refused):
            table.bot.reply(table.topic, text)


def test_a_reply_is_found_again_unless_it_is_known_or_older_or_somebody_elses(table):
    said, vote = quote("[TT] Zoé: «Sí» & <no>"), link("voto", table.bot.post_url("1"))
    text = table.written(unique(f"{bold('Día 1')}\n\n{said}\n\n{vote} {italic('🐺 ❤️')}"))
    since = table.clock.now()
    posted = table.reply(table.bot, text)
    assert table.bot.find_reply(table.topic, text, since, ()) == posted
    assert table.bot.find_reply(table.topic, text, since, {posted.id}) is None
    assert table.bot.find_reply(table.topic, text + " no", since, ()) is None
    assert table.bot.find_reply(table.topic, text, since + timedelta(minutes=5), ()) is None
    assert table.player.find_reply(table.topic, text, since, ()) is None


def test_a_message_is_listed_read_and_deleted(table):
    order, before = unique("Protejo a Begoña"), list(table.bot.list_inbox().message_ids)
    table.send(table.player, table.bot, "Orden & <más>", table.written(bold(order)))
    inbox = table.bot.list_inbox()
    # Its sender may know it by another id.
    message_id = inbox.message_ids[-1]
    message = table.bot.read_message(message_id)
    assert (list(inbox.message_ids), inbox.holding_back) == ([*before, message_id], False)
    assert (message.id, message.author, message.subject) == (message_id, table.player.me(), "Orden & <más>")
    assert text_of(message.html) == order
    assert is_about(inbox.as_of, message)
    table.bot.make_room([message_id])
    assert list(table.bot.list_inbox().message_ids) == before
    assert table.bot.read_message(message_id) is None


def test_a_long_subject_with_emoji_is_cut(table):
    subject = "🐺 lobo & " * 40
    table.send(table.player, table.bot, subject, unique("Aúllo"))
    message_id = table.bot.list_inbox().message_ids[-1]
    received = table.bot.read_message(message_id).subject
    table.bot.make_room([message_id])
    assert len(received) > 20
    assert subject.startswith(received)


def test_identical_messages_are_told_apart_before_and_after_they_are_read(table):
    player, text = table.player.me().id, table.written(unique(f"{bold('Anotado')}: Luis"))
    first = table.send(table.bot, table.player, "Recibo", text)
    since = table.clock.now()
    assert table.bot.find_message(player, text, since, {first}) is None
    if table.abilities.repeat_delay:
        text += " otra vez"
    second = table.send(table.bot, table.player, "Recibo", text)
    assert table.bot.find_message(player, text, since, {first}) == second
    table.player.make_room(table.player.list_inbox().message_ids[-2:])
    assert table.bot.find_message(player, text, since, {first}) == second
    assert table.bot.find_message(player, text, since + timedelta(minutes=5), ()) is None
    assert table.bot.find_message(table.bot.me().id, text, since, ()) is None


def test_a_group_opens_and_closes_its_forum_and_a_repeated_change_does_no_harm(rooms):
    player, topic = rooms.player.me(), rooms.start("Nuit 1")
    before = rooms.bot.read_group(rooms.group)
    assert rooms.bot.me() in before.leaders
    assert not {player, rooms.bot.me()} & set(before.members)
    for _ in range(2):
        rooms.bot.add_to_group(rooms.group, [player.id, rooms.bot.me().id])
        assert set(rooms.bot.read_group(rooms.group).members) == {*before.members, player}
    assert text_of(rooms.player.read_topic(topic).posts[0].html).startswith("Bonsoir")
    for _ in range(2):
        rooms.bot.remove_from_group(rooms.group, [player.id])
        assert rooms.bot.read_group(rooms.group) == before
    with pytest.raises(TopicUnavailable):
        rooms.player.read_topic(topic)
    with pytest.raises(TopicUnavailable):
        rooms.player.reply(topic, "Ouvrez !")
    with pytest.raises(NotAllowed):
        rooms.player.list_topics(rooms.forum)
    with pytest.raises(NotAllowed):
        rooms.player.start_topic(rooms.forum, "Ouvrez", "Ouvrez !")


def test_only_a_leader_manages_a_group_and_no_leader_is_removed(rooms, admitted):
    before = rooms.bot.read_group(rooms.group)
    for board, group in [(rooms.player, rooms.group), (rooms.bot, NO_SUCH_ID)]:
        with pytest.raises(NotAllowed):
            board.read_group(group)
        with pytest.raises(NotAllowed):
            board.add_to_group(group, [admitted.id])
        with pytest.raises(NotAllowed):
            board.remove_from_group(group, [admitted.id])
    with pytest.raises(NotAllowed):
        rooms.bot.remove_from_group(rooms.group, [rooms.bot.me().id])
    with pytest.raises(NotAllowed):
        rooms.bot.add_to_group(rooms.group, [NO_SUCH_ID])
    assert rooms.bot.read_group(rooms.group) == before


def test_a_private_topic_is_listed_read_answered_and_searched_like_any_other(rooms, admitted):
    title, text = unique('Nuit & <jour> "🐺"'), unique("Je dévore [b]Gaël[/b]")
    topic, since = rooms.start(title), rooms.clock.now()
    assert Listed(topic, title, rooms.bot.me().id) in rooms.player.list_topics(rooms.forum)
    assert rooms.bot.find_topic(rooms.bot.topic_url(topic)) == topic
    posted = rooms.paced(rooms.player.reply, topic, text)
    assert rooms.player.find_reply(topic, text, since, ()) == posted
    assert [post.author for post in rooms.bot.read_topic(topic).posts] == [rooms.bot.me(), admitted]


def test_new_topics_share_the_flood_delay(rooms):
    needs(rooms.abilities.flood_delay >= TESTABLE_DELAY, "flood delay")
    rooms.start("Un")
    title = unique("Deux")
    rooms.too_soon(rooms.bot.start_topic, rooms.forum, title, "Trop tôt")
    assert title not in [topic.title for topic in rooms.bot.list_topics(rooms.forum)]


def test_a_forum_that_does_not_exist_is_not_allowed(rooms):
    with pytest.raises(NotAllowed):
        rooms.bot.list_topics(NO_SUCH_ID)
    with pytest.raises(NotAllowed):
        rooms.bot.start_topic(NO_SUCH_ID, "Nuit", "Bonsoir")


def test_moved_topics_leave_no_trace_for_the_group_and_no_other_topic_moves(rooms, admitted):
    needs(rooms.archive, "archive")

    def ids_in(forum):
        return {topic.id for topic in rooms.bot.list_topics(forum)}

    topics = {rooms.start("Nuit 1"), rooms.start("Nuit 2")}
    before, archived = ids_in(rooms.forum), ids_in(rooms.archive)
    for board, target in [(rooms.player, rooms.archive), (rooms.bot, NO_SUCH_ID)]:
        with pytest.raises(NotAllowed):
            board.move_topics(rooms.forum, topics, target)
    assert ids_in(rooms.forum) == before
    for _ in range(2):
        rooms.bot.move_topics(rooms.forum, {*topics, rooms.topic}, rooms.archive)
        assert (ids_in(rooms.forum), ids_in(rooms.archive)) == (before - topics, archived | topics)
    with pytest.raises(TopicUnavailable):
        rooms.player.read_topic(min(topics))


def test_a_profile_counts_public_posts(table):
    player = table.player.me().id
    before = table.bot.read_profile(player).posts
    table.reply(table.player, unique("Un de plus"))
    assert table.bot.read_profile(player).posts == before + 1
    with pytest.raises(NotAllowed):
        table.bot.read_profile(NO_SUCH_ID)


def test_only_an_administrator_sets_a_field_and_nothing_else_changes(rooms):
    needs(rooms.administrator, "administrator's account")
    player = rooms.player.me().id
    before = rooms.bot.read_profile(player).fields
    for value in ("12", "7"):
        rooms.administrator.write_profile(player, rooms.field, value)
        assert rooms.bot.read_profile(player).fields == {**before, rooms.field: value}
    for board, member, field in [
        (rooms.bot, player, rooms.field),
        (rooms.administrator, player, "No such field"),
        (rooms.administrator, NO_SUCH_ID, rooms.field),
    ]:
        with pytest.raises(NotAllowed):
            board.write_profile(member, field, "99")
    with pytest.raises(Refused):
        rooms.administrator.write_profile(player, rooms.field, "9" * 300)
    assert rooms.bot.read_profile(player).fields == {**before, rooms.field: "7"}
