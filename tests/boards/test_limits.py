import random

import pytest

from conteur.boards import limits
from conteur.boards.board import BoardError
from conteur.boards.engines import read_saved_page
from conteur.oversize import LEFT_OUT

EMOJI = '<img alt="🐺" class="emoji smilies" draggable="false" src="//cdn.example/twemoji@latest/assets/svg/1f43a.svg">'


def post(number, body):
    return (
        f'<div id="p{number}" class="post"><p class="author"><a href="m.php?u=7" class="username">Ana</a>'
        f'<time datetime="2026-01-05T20:00:00+00:00"></time></p><div class="content">{body}</div></div>'
    )


def page(*bodies, footer=""):
    posts = "".join(post(number, body) for number, body in enumerate(bodies, start=1))
    return f"<html><body>{posts}{footer}</body></html>".encode()


def bodies_of(content):
    return [each.html for each in read_saved_page("phpbb", content)]


FLOODS = {
    "emoji": lambda: EMOJI * 60_000,
    "line breaks": lambda: "<br>\n" * 60_000,
    "bold": lambda: "<b>" * 20_000 + "</b>" * 20_000,
    "quotes": lambda: "<blockquote><div>" * 8_500 + "</div></blockquote>" * 8_500,
}


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_costs_only_its_own_post(flood):
    body = FLOODS[flood]()
    assert bodies_of(page("before", body, body, "after")) == ["before", LEFT_OUT, LEFT_OUT, "after"]


def test_a_long_post_is_kept_whole():
    body = "<b>palabra</b> " * 3_000
    assert bodies_of(page(body)) == [body]


def test_the_reply_forms_copy_of_a_post_is_dropped():
    copy = '<div id="message_3" style="display: none;">{}</div>'
    assert limits.within_limits(copy.format("<br>" * 7_000).encode()) == copy.format("").encode()


@pytest.mark.parametrize(
    ("piece", "times", "reason"),
    [
        (" ", limits.MAX_PAGE_BYTES, "larger than 8 MiB"),
        ("<br>", limits.MAX_PAGE_TAGS, "tags"),
        ("<!---->", limits.MAX_PAGE_TAGS, "tags"),
        ("</i>", 4 * limits.MAX_PAGE_TAGS, "tags"),
        ("<div>", limits.MAX_PAGE_DEPTH, "deep"),
        ("<b></i>", limits.MAX_PAGE_DEPTH, "deep"),
        ('<div class="content"></div>', limits.MAX_PAGE_POSTS, "posts"),
    ],
)
def test_a_page_past_a_limit_is_refused_in_one_line(piece, times, reason):
    with pytest.raises(BoardError, match=rf"\AThe page .*{reason}\.\Z"):
        bodies_of(page("hola", footer=piece * times))


def test_a_post_drawn_inside_another_is_none():
    assert len(bodies_of(page(post(9, "forged"), "hola"))) == 2


def test_an_unclosed_tag_does_not_lend_a_post_the_marks_of_the_next():
    content = page("uno", "dos").replace(b"uno</div></div>", b"uno</div>")
    content = content.replace(b"dos</div>", b'dos</div><p class="unapproved"></p>')
    assert bodies_of(content) == ["uno"]


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_page_is_read_or_refused(seed):
    lots = random.Random(seed)
    whole = page('<span style="color:red">Ana</span>', '<div class="codebox"><code>x</code></div>', EMOJI)
    scraps = [b"<div>", b"</div>", b"<!--", b"\0", b"\xff", b'"', b"<", b"9" * 5000, b'<div class="content"', b"<?x"]
    for _ in range(60):
        damaged = bytearray(whole)
        for _ in range(lots.randint(1, 4)):
            start = lots.randrange(len(damaged))
            damaged[start : start + lots.choice((0, 1, 30))] = lots.choice(scraps)
        try:
            assert len(bodies_of(bytes(damaged))) <= 3
        except BoardError as error:
            assert "\n" not in str(error)
