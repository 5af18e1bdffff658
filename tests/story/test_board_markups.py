import pytest

from conteur.story import markup
from conteur.story.markup import Draft, bold, italic, link, quote, source, write
from conteur.story.posted import read_back

HOSTILE = "[color=red]Ana[/color] **Ana** [x] [/nobbc] @Ana <b>\n/me vota (c) &#91;b]\n- uno\n1. dos\n> tres \\"


@pytest.mark.parametrize(
    ("name", "typed", "written"),
    [
        ("mycode", "[b]x\n/me vota (c) &#91;", "[·b]x\n/·me vota (·c) &·#91;"),
        ("smf", "[x]\n/me @Ana a@b.org", "[nobbc][[/nobbc]x]\n[nobbc]/[/nobbc]me [nobbc]@[/nobbc]Ana a@b.org"),
        ("forumotion", '[b]<b> @"Ana" a@b.org', '[·b]<·b> @·"Ana" a@b.org'),
        ("markdown", "**Ana** @Ana a@b.org\n- a\n2. b\n# c", "\\*\\*Ana\\*\\* @·Ana a@b.org\n\\- a\n2\\. b\n\\# c"),
        ("markdown", "en https://a.org/t_1?x=2.", "en <https://a.org/t_1?x=2>."),
    ],
)
def test_a_players_text_is_inert(name, typed, written):
    assert write(Draft(typed), name) == written.replace("·", "\u200b")


@pytest.mark.parametrize("name", ["bbcode", "mycode", "smf", "forumotion", "markdown"])
def test_what_is_written_reads_back_and_can_be_handed_over_to_copy(name):
    draft = Draft(f"{bold('Hola')}, {italic('dice')}: {HOSTILE}")
    written = write(draft, name)
    assert read_back(written, name) == draft
    assert written in write(Draft(source(written)), name)


def test_markdown_styles_touch_their_text_and_a_quote_stands_apart():
    draft = Draft(bold(" a\nb ") + "¡ya!" + link("aquí", "https://a.org/(1)") + quote("c\n\nd") + "fin")
    assert write(draft, "markdown") == " **a**\n**b** ¡ya\\![aquí](https://a.org/%281%29)\n\n> c\n> \n> d\n\nfin"


def test_a_text_is_split_by_the_boards_own_measure():
    parts = markup.split(Draft("éééé éééé"), "mycode", 10, lambda text: len(text.encode()))
    assert parts == ["éééé", "éééé"]
