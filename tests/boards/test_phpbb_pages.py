from datetime import UTC, datetime

import pytest

from conteur.boards.board import BoardError, Member, Post
from conteur.boards.engines import read_saved_page

AUTHOR = '<a class="username-coloured" style="color:red" href="memberlist.php?u=61&amp;sid=a1">Íñigo &amp; Co</a>'
TIME = '<time datetime="2027-04-10T22:00:05+02:00">Hoy</time>'


def post(body="Hola", *, number=7, classes="", byline=AUTHOR + TIME, beside=""):
    return (
        f'<div id="p{number}" class="post {classes}"><p class="author">{byline}</p>'
        f'<div class="content">{body}</div>{beside}</div>'
    )


def read(*posts):
    return read_saved_page("phpbb", f"<html><body>{''.join(posts)}</body></html>".encode())


def test_a_post_is_read_without_its_signature():
    beside = '<div class="notice">Editado</div><div class="signature">Firma</div>'
    sent_at = datetime(2027, 4, 10, 20, 0, 5, tzinfo=UTC)
    assert read(post(beside=beside)) == [Post("7", Member("61", "Íñigo & Co"), sent_at, "Hola", edit_marked=True)]


def test_a_deleted_members_post_is_the_guests():
    assert read(post(byline=f'<span class="username">Antiguo</span>{TIME}'))[0].author == Member("1", "Antiguo")


def test_what_only_a_moderator_or_the_author_sees_is_left_out():
    held = post(number=8, beside='<p class="post-notice unapproved">En espera</p>')
    assert [p.id for p in read(post(number=10), post(number=9, classes="deleted"), held, post())] == ["7", "10"]


def test_a_body_cannot_pass_for_a_part_of_the_page():
    (found,) = read(post('<div class="notice">Editado</div><p class="post-notice unapproved">En espera</p>'))
    assert not found.edit_marked


@pytest.mark.parametrize(
    ("served", "kept"),
    [
        (
            '<blockquote cite="t.php?sid=a1"><cite>Ana escribió: <span>Ayer</span></cite>Luis</blockquote>',
            "<blockquote>Luis</blockquote>",
        ),
        (
            '<div class="codebox"><p>Código: <a href="#">Todo</a></p><pre><code>[b]</code></pre></div>',
            "<pre><code>[b]</code></pre>",
        ),
        ('<a href="t.php?sid=a1&amp;p=2" onclick="go()">a</a>', '<a href="t.php?p=2">a</a>'),
        ('<a href="t.php?p=2&amp;sid=a1#p2">a</a>', '<a href="t.php?p=2#p2">a</a>'),
        ('<img class="smilies" src="s.gif" alt=":)" title="Sonrisa">', '<img alt=":)" class="smilies"/>'),
        ('<img class="postimage" src="a.png" alt="Imagen">', '<img class="postimage" src="a.png"/>'),
        ('a<div class="inline-attachment">Visto 3 veces</div><!-- 0.2 s -->', "a"),
        ('<span style="color:red" id="r91">Ana</span>', '<span style="color:red">Ana</span>'),
    ],
)
def test_a_body_keeps_only_what_is_the_same_at_every_reading(served, kept):
    assert read(post(served))[0].html == kept


@pytest.mark.parametrize(
    ("page", "missing"),
    [
        ("", "div.post"),
        ('<html><form id="login"></form></html>', "div.post"),
        ('<html><div id="p7" class="post"></div></html>', "div.content"),
        (f"<html>{post(byline=TIME)}</html>", "author's name"),
        (f"<html>{post(byline=AUTHOR)}</html>", "time"),
        (f"<html>{post(byline=AUTHOR + TIME.replace('+02:00', ''))}</html>", "zone"),
        (f"<html>{post()}", "cut short"),
    ],
)
def test_another_page_is_an_error_that_names_the_missing_piece(page, missing):
    with pytest.raises(BoardError, match=missing):
        read_saved_page("phpbb", page.encode())
