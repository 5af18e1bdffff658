import pytest

from conteur.game.marker import COLOURS, Marker, parse_marker
from conteur.reading.names import Roster
from conteur.reading.votes import Spoiled, Voted, Withdrawn, read_vote_in_any_language
from conteur.reading.votes.runs import marked_runs

ROSTER = Roster({name: [name] for name in ["Dan", "Olivia", "Grey Heron"]})
ASKED = Spoiled("ambiguous_name", "Dan", ("Dan",))


def read(html, marker):
    return read_vote_in_any_language(html, ROSTER, None, parse_marker(marker), "en")


def coloured(colour):
    return f'<span style="color:{colour}">Dan</span>'


@pytest.mark.parametrize(
    ("written", "marker"),
    [
        (" Red ", Marker("colour", "red")),
        ("#0080FF", Marker("colour", "#0080ff")),
        ("BOLD", Marker("bold", "bold")),
        ("##vote", Marker("prefix", "##vote")),
        ("VOTE:", Marker("prefix", "VOTE:")),
    ],
)
def test_a_marker_is_read_as_typed(written, marker):
    assert parse_marker(written) == marker == parse_marker(marker.value)


@pytest.mark.parametrize("written", ["", "rde", "#ff00", "#000000", "black"])
def test_a_wrong_marker_names_the_choices(written):
    with pytest.raises(ValueError, match=r"blue.*bold.*##vote"):
        parse_marker(written)


@pytest.mark.parametrize("marker", [name for name in COLOURS if name != "brown"])
def test_named_colours_are_told_apart(marker):
    assert [name for name in COLOURS if name != "brown" and marked_runs(coloured(name), parse_marker(marker))] == [
        marker
    ]


@pytest.mark.parametrize(
    ("marker", "colour"), [("blue", "navy"), ("blue", "#0080FF"), ("green", "#00BF00"), ("#0040ff", "blue")]
)
def test_a_colour_is_judged_by_its_hue(marker, colour):
    assert read(coloured(colour), marker) == Voted("Dan")
    assert read(coloured("red"), marker) is None


@pytest.mark.parametrize(
    ("html", "ballot"),
    [
        ("<b>Vote: Dan</b>", Voted("Dan")),
        ("<strong>Dan</strong>", Voted("Dan")),
        ('<span style="font-weight: bold;">vote GH</span>', Voted("Grey Heron")),
        ("<b>Olivia</b> is <b>so</b> wrong. I vote <b>Dan</b>", Voted("Dan")),
        ("He has lied twice.<br><b>Dan</b>", Voted("Dan")),
        ("<b>Unvote</b>", Withdrawn()),
        ("<b>Vote: Dan?</b>", ASKED),
        ("<b>Dan or Olivia</b>", Spoiled("several_names", "Dan, Olivia", ("Dan", "Olivia"))),
        ("<b>Vote: Quentin</b>", Spoiled("unknown_name", "Quentin")),
        ("Vote: Dan", Spoiled("not_red", "Dan", ("Dan",))),
        ("[b]Vote: Dan[/b", Spoiled("broken_tag", "Dan", ("Dan",))),
        ("<b>Dan</b> has been quiet", None),
        ("<b>Dan</b>: quiet<br><b>Olivia</b>: loud", None),
        ("I want to hear from <b>Dan</b>", None),
        ("<b>Important</b>", None),
        ("<b>Vote Count</b>", None),
        ("<b>Dan is lying</b>", None),
        ("<blockquote><b>Vote: Dan</b></blockquote>Why?", None),
    ],
)
def test_bold_is_a_vote_only_where_it_is_no_emphasis(html, ballot):
    assert read(html, "bold") == ballot


@pytest.mark.parametrize(
    ("marker", "html", "ballot"),
    [
        ("##vote", "He lied.<br><b>##Vote: Dan</b><br>Olivia is fine", Voted("Dan")),
        ("##vote", "I don't buy it, ##vote dan because Olivia said so", Voted("Dan")),
        ("##vote", "##vote Dan. " + "It is a long story. " * 30, Voted("Dan")),
        ("##vote", "##unvote Olivia ##vote Dan", Voted("Dan")),
        ("##vote", "##vote Olivia --> Dan", Voted("Dan")),
        ("##vote", "##vote Dan<br>##unvote", Withdrawn()),
        ("##vote", "I will not ##vote Dan", ASKED),
        ("##vote", "If he lies again, ##vote Dan", ASKED),
        ("##vote", "##vote Quentin Blake", Spoiled("unknown_name", "Quentin Blake")),
        ("##vote", "##vote Dan<br>##vote Olivia", Spoiled("several_names", "Dan, Olivia", ("Dan", "Olivia"))),
        ("##vote", "I vote Dan", Spoiled("not_red", "Dan", ("Dan",))),
        ("##vote", "##votecount", None),
        ("##vote", "<blockquote>##vote Dan</blockquote><s>##vote Olivia</s>", None),
        ("##vote", coloured("red"), None),
        ("VOTE:", "vote : GH", Voted("Grey Heron")),
        ("VOTE:", "UNVOTE: Dan", Withdrawn()),
        ("VOTE:", "UNVOTE", Withdrawn()),
        ("VOTE:", "Olivia's vote: Dan", ASKED),
        (">>", ">> Dan", Voted("Dan")),
    ],
)
def test_a_prefix_marks_the_rest_of_its_line(marker, html, ballot):
    assert read(html, marker) == ballot


def test_the_runs_of_a_prefix_are_its_targets():
    assert marked_runs("##unvote Olivia<br>so ##vote Dan<br>bye", parse_marker("##vote")) == ["Dan"]


@pytest.mark.parametrize(
    ("opening", "runs"),
    [
        ('<div class="spoiler"><div style="display:none">', ["Dan"]),
        ("<details><summary>Spoiler</summary>", ["Dan"]),
        ('<span style="background-color:#f00">', []),
        ('<span class="phpcode">', []),
        ('<div class="codeblock">', []),
        ('<span class="mycode_me">', []),
    ],
)
def test_red_counts_where_a_reader_takes_it_for_the_authors(opening, runs):
    assert marked_runs(opening + coloured("red")) == runs


def test_a_bold_mention_is_no_vote():
    roster = Roster({"Dan": ["Dan"]})
    assert read_vote_in_any_language("<b>@Dan</b>", roster, None, Marker("bold", "")) is None
