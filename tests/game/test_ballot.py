from datetime import UTC, datetime, timedelta
from itertools import permutations

from conteur.game.ballot import Ballot, Rejected
from conteur.game.commands import Vote
from conteur.game.values import Turn

DAY = Turn("day", 1)


def at(minute):
    return datetime(2031, 6, 2, tzinfo=UTC) + timedelta(minutes=minute)


def test_a_ballot_is_open_from_its_first_instant_to_its_last():
    assert [Ballot(DAY, at(1), at(3)).was_open(at(minute)) for minute in range(5)] == [False, True, True, True, False]
    assert Ballot(DAY, at(1)).was_open(at(999))
    assert not Ballot(DAY).was_open(at(1))


def test_the_count_is_the_same_in_whatever_order_the_posts_are_read():
    posts = [("ana", "eva"), ("bea", "teo"), ("ana", "teo"), ("eva", "ana"), ("teo", "ana")]
    votes = [Vote(by, target, at(minute), str(minute)) for minute, (by, target) in enumerate(posts)]
    for arrival in permutations(votes):
        ballot = Ballot(DAY, votes=list(arrival))
        piles = ballot.piles({"ana": 2, "bea": 2, "eva": 2, "teo": 1})
        assert [(pile.target, pile.points) for pile in piles] == [("ana", 3), ("eva", 2), ("teo", 2)]
        assert ballot.rejections() == (Rejected("ana", "already_voted", at(2), "2"),)


def test_within_one_minute_the_post_read_first_is_the_first():
    ballot = Ballot(DAY, votes=[Vote("ana", "teo", at(0), "9"), Vote("ana", "eva", at(0), "10")])
    assert ballot.first_votes()["ana"].target == "teo"


def test_a_failed_try_leaves_the_count_once_its_author_has_mended_it():
    tries = [Rejected(by, "not_red", at(minute), str(minute)) for minute, by in [(0, "ana"), (1, "bea"), (3, "ana")]]
    for changeable in (False, True):
        ballot = Ballot(DAY, votes=[Vote("ana", "teo", at(2), "2")], rejected=tries, changeable=changeable)
        assert [rejected.post for rejected in ballot.rejections()] == ["1", "3"]


def test_one_player_can_not_swell_the_count():
    flood = [Rejected("ana", "dead", at(minute), str(minute)) for minute in range(1, 50)]
    ballot = Ballot(DAY, rejected=[Rejected("bea", "dead", at(0), "0"), *flood])
    assert [rejected.post for rejected in ballot.rejections()] == ["0", "47", "48", "49"]
