import random

import pytest

from conteur.game.marker import parse_marker
from conteur.oversize import LEFT_OUT
from conteur.reading.names import Roster
from conteur.reading.text import own_text
from conteur.reading.votes import TooLong, Voted, read_vote_in_any_language
from conteur.reading.votes.runs import marked_runs

NAMES = ["Ana", "Luis", "Jean Pierre", "[LG] Zoé"]
ROSTER = Roster({name: [name] for name in NAMES})
RED = '<span style="color:red">{}</span>'
SCRAPS = [
    *NAMES,
    *["voto a", "je vote", "vote", "unvote", "##vote", "##unvote", "no", "pas", "o", "si", "de", "a", "porque", "Gil"],
    *["-->", "?", "¿", ",", ":", "...", "<br>", "<b>", "</b>", "<s>", "</s>", "<div>", "[color=red]", "[/color]", "\0"],
    *['<span style="color:red">', '<font color="pink">', "</span>", "</span>", "</font>", "🐺", "\u200b", "\ud800"],
]
MARKERS = [parse_marker(written) for written in ("red", "bold", "##vote")]


def read(html, marker=MARKERS[0]):
    return read_vote_in_any_language(html, ROSTER, None, marker)


def random_posts(seed):
    lots = random.Random(seed)
    for _ in range(60):
        yield lots.choice((" ", " ", "")).join(lots.choices(SCRAPS, k=lots.randint(1, 14)))


@pytest.mark.parametrize(
    "html",
    [
        LEFT_OUT,
        RED.format("Ana") + " bla" * 15_001,
        RED.format("Ana") + "<i></i>" * 150_000,
        "<b>" * 50_000 + RED.format("Ana") + "</i>" * 50_000,
        "<br>".join(RED.format(f"Gil{number}") for number in range(201)),
    ],
    ids=["left out", "text", "markup", "nesting", "names"],
)
def test_a_post_past_a_limit_is_refused_whole(html):
    with pytest.raises(TooLong, match=r"\AThe post .*\.\Z"):
        read(html)


def test_a_post_that_was_left_out_still_shows():
    assert (marked_runs(LEFT_OUT), own_text(LEFT_OUT)) == ([], "[…]")


def test_a_vote_is_found_after_a_great_deal_of_emphasis():
    for tag, marker in ((RED, MARKERS[0]), ("<b>{}</b>", MARKERS[1])):
        talk = " y ".join(tag.format(f"cosa{number}") for number in range(600))
        assert read(f"{talk}. {tag.format('Voto a Luis')}", marker) == Voted("Luis")


@pytest.mark.parametrize("marker", MARKERS, ids=lambda marker: marker.kind)
@pytest.mark.parametrize("seed", range(3))
def test_only_the_authors_own_mark_makes_a_vote(marker, seed):
    for html in random_posts(seed):
        ballot = read(html, marker)
        assert not isinstance(ballot, Voted) or (ballot.target in NAMES and marked_runs(html, marker)), html
        assert read(f"<blockquote>{html}</blockquote>", marker) is None, html
