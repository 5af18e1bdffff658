"""The real adapter, against the practice board."""

import html
from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import event

from conteur.boards.board import Abilities, Account, BoardError, NotAllowed
from conteur.boards.engines import open_board
from conteur.practice.board import PracticeBoard
from conteur.service.collect.sources import login_key, row_for
from conteur.service.process.workers import BoardWorker
from conteur.service.season.ledger import Standing, Totals
from conteur.service.season.publishing import is_pending, publish_season
from conteur.service.season.ranking_text import ranking_text
from conteur.service.season.report import publication_notes
from conteur.store.tables import Login, Outgoing
from tests.season.club import BOARD
from tests.service.scene import plain


class Site:
    def __init__(self, club, board):
        self.club, self.board, self.bot = club, board, board.add_member("Conteur")
        self.topic = board.new_topic(board.add_member("Maîtresse"), "Classement", "Ici.")
        self.adapter = open_board("phpbb", Account(board.url, "Conteur", "secret"), club.clock)
        club.configure(url=board.url, ranking_topic=self.topic.url)

    def step(self, times=1, after=0):
        for _ in range(times):
            self.club.wait(after)
            publish_season(self.club.context, BOARD, self.adapter)

    def rankings(self, topic=None):
        return [plain(post.text) for post in (topic or self.topic).posts if post.author is self.bot]

    @property
    def pending(self):
        with self.club.transaction() as session:
            return is_pending(session, BOARD)

    @property
    def notes(self):
        with self.club.transaction() as session:
            return "\n".join(publication_notes(self.club.context, session, BOARD))


@pytest.fixture
def site(club):
    with PracticeBoard(club.clock) as board:
        yield Site(club, board)


def test_one_post_is_edited_and_an_idle_step_costs_one_query(club, site):
    club.load("Alice;100;1;2")
    assert site.pending
    site.step()
    club.play({"Alice": 20, "Bruno": 200}, winners=["Bruno"])
    site.step(after=20)
    (text,) = site.rankings()
    assert "1. Bruno — 200 XP (1 victoire, 1 partie)\n2. Alice — 120 XP (1 victoire, 3 parties)" in text
    assert not site.pending
    assert f"#p{site.topic.posts[-1].id}" in site.notes
    statements, requests = [], site.board.request_count
    event.listen(club.context.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    site.step(after=3600)
    assert len(statements) == 1
    assert site.board.request_count == requests


def test_a_lost_answer_does_not_double_the_post_though_the_totals_changed_meanwhile(club, site):
    club.load("Alice;100")
    site.board.lose_next_answer()
    site.step()
    club.load("Alice;150")
    site.step(after=60)
    assert ["150 XP" in text for text in site.rankings()] == [True]


def test_a_lost_answer_does_not_double_the_post_though_our_clock_was_put_back(club, site):
    club.load("Alice;100")
    site.board.lose_next_answer()
    site.step()
    jump = timedelta(hours=2)
    club.clock.sleep(-jump.total_seconds())
    site.board._clock = SimpleNamespace(now=lambda: club.clock.now() + jump)
    # A restart, after which the board's lead is measured anew.
    site.adapter = open_board("phpbb", Account(site.board.url, "Conteur", "secret"), club.clock)
    site.step(3, after=3600)
    assert (len(site.rankings()), site.pending) == (1, False)


@pytest.mark.parametrize("arrived", [False, True])
def test_a_crash_around_the_post_leaves_exactly_one(club, site, monkeypatch, arrived):
    def crash(*arguments, reply=site.adapter.reply):
        if arrived:
            reply(*arguments)
        raise SystemExit

    club.load("Alice;100")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(site.adapter, "reply", crash)
        site.step()
    site.step(after=60)
    assert (len(site.rankings()), site.pending) == (1, False)


def test_a_deleted_post_is_posted_anew(club, site):
    club.load("Alice;100")
    site.step()
    site.board.delete_post(site.topic.posts[-1])
    club.load("Alice;150")
    site.step(3, after=120)
    assert ["150 XP" in text for text in site.rankings()] == [True]


def test_a_topic_that_was_locked_for_a_while_keeps_its_one_post(club, site):
    club.load("Alice;100")
    site.step()
    site.topic.locked = True
    club.load("Alice;150")
    site.step(3, after=600)
    assert "locked" in site.notes
    site.topic.locked = False
    site.step(after=600)
    assert ["150 XP" in text for text in site.rankings()] == [True]


def test_a_post_that_awaits_approval_is_not_sent_again(club, site):
    site.bot.needs_approval = True
    club.load("Alice;100")
    site.step(2, after=600)
    assert "moderator" in site.notes
    site.board.approve(site.topic.posts[-1])
    site.step(after=600)
    assert (len(site.rankings()), site.pending) == (1, False)


def test_it_waits_for_the_outbox_then_for_the_flood_clock_and_restarts_it(club, site):
    game = club.play({"Alice": 20})
    with club.transaction() as session:
        epilogue = Outgoing(
            board=BOARD, game_id=game, kind="post", label="", text="Fin", priority=0, created_at=club.clock.now()
        )
        session.add(epilogue)
    site.step(after=60)
    with club.transaction() as session:
        session.get_one(Outgoing, epilogue.id).status = "sent"
        row_for(session, Login, login_key(BOARD)).wrote_at = club.clock.now()
    site.step(after=15)
    assert (site.board.request_count, site.pending) == (0, True)
    site.step(after=1)
    with club.transaction() as session:
        assert row_for(session, Login, login_key(BOARD)).wrote_at == club.clock.now()
    assert len(site.rankings()) == 1


def test_without_a_ranking_topic_it_goes_where_the_last_game_was_played(club, site):
    club.configure(ranking_topic=None)
    club.load("Alice;100")
    site.step()
    assert (site.board.request_count, site.pending) == (0, False)
    assert "set ranking_topic" in site.notes
    topics = [site.board.new_topic(site.board.member_named("Maîtresse"), "Partie", "Ici.") for _ in range(2)]
    for topic in topics:
        club.play({"Alice": 20}, topic=topic.id)
        site.step(after=20)
    club.configure(ranking_topic=site.topic.url)
    site.step(after=20)
    shown = [[text.split()[5] for text in site.rankings(topic)] for topic in (*topics, site.topic)]
    assert shown == [["120"], ["140"], ["140"]]


def test_it_backs_off_while_the_board_is_down(club, site):
    club.load("Alice;100")
    site.board.down = True
    site.step()
    requests, site.board.down = site.board.request_count, False
    site.step(after=29)
    assert site.board.request_count == requests
    site.step(after=1)
    assert len(site.rankings()) == 1


def test_a_refused_login_is_not_tried_again(club, site):
    site.bot.password = "changed"
    club.load("Alice;100")
    site.step(3, after=3600)
    assert site.board.login_attempts == 1
    assert "retry-login" in site.notes


class Profiles:
    def __init__(self, site):
        self.written, self.errors, self.tries = [], {}, 0
        site.adapter.write_profile = self.write
        site.club.configure(ranking_topic=None, xp_field="XP")

    def write(self, member_id, field, value):
        self.tries += 1
        if member_id in self.errors:
            raise self.errors[member_id]
        self.written.append((member_id, field, value))


def test_only_changed_totals_are_written_a_few_at_a_step(club, site):
    profiles = Profiles(site)
    for name in "ABCDE":
        club.see(name)
    club.load(*(f"{name};10" for name in "ABCDE"))
    site.step()
    assert (len(profiles.written), site.pending) == (3, True)
    site.step()
    club.load("A;10;1;1", "B;0")
    site.step()
    assert (profiles.written[5:], site.pending) == ([(club.ids["B"], "XP", "0")], False)


def test_with_no_game_the_worker_posts_an_import_and_finds_its_members_profiles(club, site):
    site.bot.may_edit_profiles, site.board.profile_labels = True, {"XP"}
    club.configure(xp_field="XP")
    member, worker = site.board.add_member("Alice"), BoardWorker(club.context, BOARD, site.adapter)
    club.load("alice;100", "Personne;5")
    for _ in range(3):
        worker.step()
        club.wait(20)
    assert (member.profile, site.pending) == ({"XP": "100"}, False)
    assert ["1. Alice — 100 XP\n2. Personne — 5 XP" in text for text in site.rankings()] == [True]


def test_a_missing_right_stops_the_writing_until_the_next_change(club, site):
    profiles = Profiles(site)
    club.see("Founder")
    club.see("Bruno")
    profiles.errors[club.ids["Founder"]] = NotAllowed("The account may not edit that profile.")
    club.load("Founder;100", "Bruno;10")
    site.step(3, after=3600)
    assert (profiles.tries, site.pending) == (1, False)
    assert 'Profile field "XP": not allowed' in site.notes
    club.load("Bruno;20")
    site.step()
    assert profiles.written == [(club.ids["Bruno"], "XP", "20")]


def test_a_profile_that_fails_is_tried_again(club, site):
    profiles = Profiles(site)
    club.see("Alice")
    profiles.errors[club.ids["Alice"]] = BoardError("The board answered with HTTP 500.")
    club.load("Alice;100")
    site.step(2)
    profiles.errors.clear()
    site.step(after=30)
    assert (profiles.tries, len(profiles.written)) == (2, 1)
    assert "up to date" in site.notes


@pytest.mark.parametrize(("language", "more"), [("fr", "… et {} autres membres."), ("es", "… y {} miembros más.")])
def test_names_are_inert_and_the_post_keeps_to_the_boards_length(language, more):
    names = ["[color=red]Al[/color]\x06\n{{ 7*7 }}", *(f'"&{number}"' for number in range(60))]
    ranking = [(rank, Standing(name, Totals(5, 0, 1), None)) for rank, name in enumerate(names, 1)]
    text = ranking_text(
        ranking, language, Abilities("bbcode", 500, timedelta(0), measure=lambda text: len(html.escape(text)))
    )
    assert "1. [b][\u200bcolor=red]Al[\u200b/color] {{ 7*7 }}[/b] — 5 XP" in text
    assert 440 < len(html.escape(text)) <= 500
    assert more.format(len(names) - text.count("5 XP")) in text
