import re

import pytest

from conteur.story.markup import Draft, bold, inert, italic, join, link, quote, split, write

STYLED = Draft(f"{bold('Ana')} y {italic(link('Bea', 'https://foro.example/?p=1'))}\n{quote('uno' + chr(10) + 'dos')}")
BOTH = pytest.mark.parametrize("markup", ["bbcode", "plain"])


def test_bbcode_writes_each_style_as_a_tag():
    assert (
        write(STYLED, "bbcode")
        == "[b]Ana[/b] y [i][url=https://foro.example/?p=1]Bea[/url][/i]\n[quote]uno\ndos[/quote]"
    )


def test_plain_text_shows_the_url_and_indents_a_quotation():
    assert write(STYLED, "plain") == "Ana y Bea (https://foro.example/?p=1)\n    uno\n    dos"


def test_a_literal_bracket_opens_no_tag():
    assert write(Draft(bold("[/b][color=red]")), "bbcode") == "[b][\u200b/b][\u200bcolor=red][/b]"


def test_a_url_cannot_end_its_tag():
    written = write(Draft(link("aquí", 'https://foro.example/a] [b]"\x06')), "bbcode")
    assert written == "[url=https://foro.example/a%5D%20%5Bb%5D%22%06]aquí[/url]"


def test_inert_text_loses_its_styles_and_keeps_its_lines():
    assert inert(f"{bold('a')}\r\n\x1b\u202eb") == "a\nb"


def test_joined_drafts_are_paragraphs():
    assert write(join([Draft("uno"), Draft(""), Draft(bold("dos"))]), "bbcode") == "uno\n\n[b]dos[/b]"


@pytest.mark.parametrize(
    ("limit", "parts"),
    [
        (99, ["aa bb\n\ncc dd\nee ff"]),
        (14, ["aa bb", "cc dd\nee ff"]),
        (9, ["aa bb", "cc dd", "ee ff"]),
        (4, ["aa", "bb", "cc", "dd", "ee", "ff"]),
    ],
)
def test_a_text_is_cut_between_paragraphs_else_lines_else_words(limit, parts):
    assert split(Draft("aa bb\n\ncc dd\nee ff"), "plain", limit) == parts


def test_a_style_that_fits_in_a_part_is_kept_whole():
    draft = Draft(f"Dice: {quote('uno' + chr(10) * 2 + 'dos')}")
    assert split(draft, "bbcode", 25) == ["Dice:", "[quote]uno\n\ndos[/quote]"]


def test_a_style_longer_than_a_part_is_closed_and_opened_again():
    assert split(Draft(quote("uno dos tres")), "bbcode", 23) == ["[quote]uno dos[/quote]", "[quote]tres[/quote]"]


@BOTH
@pytest.mark.parametrize("limit", [45, 46, 60, 97, 200])
def test_parts_fit_and_lose_nothing(markup, limit):
    draft = join([STYLED, Draft(quote("[x] palabra " * 20)), Draft("[" * 150), STYLED])
    parts = split(draft, markup, limit)

    def letters(text):
        return re.sub(r"\[/?(b|i|quote|url[^]]*)]|\s", "", text)

    assert max(map(len, parts)) <= limit
    assert letters("".join(parts)) == letters(write(draft, markup))
    for part in parts:
        assert sorted(re.findall(r"\[(b|i|quote|url)", part)) == sorted(re.findall(r"\[/(b|i|quote|url)", part))


def test_a_limit_too_small_for_a_link_is_an_error():
    with pytest.raises(ValueError, match="no room"):
        split(Draft(link("aquí", "https://foro.example/")), "bbcode", 10)
