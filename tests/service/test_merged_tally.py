"""Counting a topic on a board that appends a member's post to his last one."""

from datetime import UTC, datetime, timedelta

from conteur.boards.board import Member, Post
from conteur.service.tally import Customs, count_votes, near_the_end

NOON, MINUTE = datetime(2027, 1, 11, 12, tzinfo=UTC), timedelta(minutes=1)


def post(number, name, *targets):
    html = "<hr>".join(f'<span style="color: red">{target}</span>' for target in targets)
    return Post(str(number), Member(name, name), NOON + number * MINUTE, html)


def test_an_appended_vote_replaces_the_first_and_may_have_come_late():
    posts, names = [post(1, "Ana", "Bea", "Ciro"), post(2, "Bea", "Ciro", "Ana")], ["Ana", "Bea", "Ciro"]
    count = count_votes(posts, names, Customs(merges_posts=True), "es")
    assert {cast.voter: cast.target for pile in count.piles for cast in pile} == {"Ana": "Ciro", "Bea": "Ana"}
    assert len(count.posts) == 2
    assert [cast.voter for cast in near_the_end(count, NOON + 10 * MINUTE)] == ["Bea"]
    final = count_votes(posts, names, Customs(merges_posts=True, first_is_final=True), "es")
    assert {cast.voter: cast.target for pile in final.piles for cast in pile} == {"Ana": "Bea", "Bea": "Ciro"}
