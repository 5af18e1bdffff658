import pytest

from conteur.reading.votes.runs import marked_runs


def coloured(colour, html="Ana"):
    return f'<span style="color:{colour}">{html}</span>'


@pytest.mark.parametrize(
    "colour",
    ["red", "Red", "darkred", "crimson", "#F00", "#BF0000", "#FF4040", "#FF0000FF", "rgb(255 0 0)", "hsl(0,100%,50%)"],
)
def test_red_is_judged_by_hue(colour):
    assert marked_runs(coloured(colour)) == ["Ana"]


@pytest.mark.parametrize(
    "colour",
    [
        "pink",
        "hotpink",
        "deeppink",
        "#FF8080",
        "orange",
        "#FF8000",
        "#200",
        "rojo",
        "FF0000",
        "#FF000010",
        "lab(1 2 3)",
    ],
)
def test_other_colours_are_not_red(colour):
    assert marked_runs(coloured(colour)) == []


@pytest.mark.parametrize(
    ("html", "runs"),
    [
        ('<font color="FF0000">Ana</font>', ["Ana"]),
        ('<b style="font-weight:bold; COLOR: red !important">Ana</b>', ["Ana"]),
        ('<span style="background-color:red">Ana</span>', []),
        (coloured("red", "Voto " + coloured("blue", "no a Luis sino a") + " Ana"), ["Voto", "Ana"]),
        (coloured("blue", "a " + coloured("red")), ["Ana"]),
        (coloured("red", coloured("rojo")), ["Ana"]),
        (coloured("red", "A") + "<b>" + coloured("#F00", "na") + "</b>", ["Ana"]),
        (coloured("red", " Voto<br>\na&nbsp;Zoe\u0301 "), ["Voto a Zoé"]),
        (coloured("red", "<ul><li>Ana</li><li>Luis</li></ul>"), ["Ana", "Luis"]),
        (coloured("red", 'Ana <img class="emoji" alt="🐺"><img class="postimage" alt="Imagen">'), ["Ana 🐺"]),
        (f"<details><summary>Spoiler</summary>{coloured('red')}</details>", ["Ana"]),
        (f'<span style="font-size:85%">{coloured("red")}</span>', ["Ana"]),
    ],
)
def test_runs_are_what_a_reader_sees(html, runs):
    assert marked_runs(html) == runs


@pytest.mark.parametrize(
    "opening",
    [
        "<blockquote>",
        "<blockquote><blockquote>x</blockquote>",
        "<pre>",
        "<code>",
        "<del>",
        '<span style="text-decoration:line-through">',
        '<span style="font-size:1%">',
        '<span style="font-size:50%"><span style="font-size:50%">',
        '<span style="display:none">',
        '<span style="opacity:0">',
    ],
)
def test_quoted_struck_and_unreadable_text_is_left_out(opening):
    assert marked_runs(opening + coloured("red")) == []


def test_a_long_post_keeps_its_accents():
    assert marked_runs(coloured("red", "ñé" * 20_000)) == ["ñé" * 20_000]


def test_deep_nesting_is_read_to_the_end():
    html = "<b>" * 5000 + coloured("red") + "</b>" * 5000 + " y " + coloured("red", "Luis")
    assert marked_runs(html) == ["Ana", "Luis"]


@pytest.mark.parametrize(
    ("style", "runs"),
    [
        ("color: red !important; color: blue", ["Ana"]),
        ("/* pasted */ color: red", ["Ana"]),
        ("color: red; background: #fe0000", []),
        ("color: red; background: pink", ["Ana"]),
    ],
)
def test_a_style_is_read_as_a_browser_shows_it(style, runs):
    assert marked_runs(f'<span style="{style}">Ana</span>') == runs
