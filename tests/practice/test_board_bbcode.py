import pytest

from conteur.practice.board.bbcode import render

RED = '<span style="color:red">'
QUOTE = '<blockquote class="uncited"><div>'
BOLD = '<strong class="text-strong">'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[COLOR=red]Ana[/Color]", f"{RED}Ana</span>"),
        ('[color="red"]Ana', f"{RED}Ana</span>"),
        ("[color=rouge]Ana[/color]", '<span style="color:rouge">Ana</span>'),
        ("[color=FF0000]Ana[/color]", "[color=FF0000]Ana[/color]"),
        ("[color=#FF00F]Ana[/color]", "[color=#FF00F]Ana[/color]"),
        ("a\n\n[quote]\nb\n[/quote]\n\nc", f"a<br>\n\n{QUOTE}\nb\n</div></blockquote>\n\nc"),
        ("[color= red]Ana[/color]", "[color= red]Ana[/color]"),
        ("[b][color=red]A[/b]na[/color]", f"{BOLD}{RED}A</span></strong>{RED}na</span>"),
        (
            "[color=red]a[quote]b[/quote]c[/color]",
            f"{RED}a</span>{QUOTE}{RED}b</span></div></blockquote>{RED}c</span>",
        ),
        ('[quote="[TT] Zoé" post_id=3]Hola', "<blockquote><div><cite>[TT] Zoé wrote:</cite>Hola</div></blockquote>"),
        ("[s][color=red]Ana[/color][/s]", f"[s]{RED}Ana</span>[/s]"),
        ("[size=1]Ana[/size]", '<span style="font-size:1%;line-height:116%">Ana</span>'),
        ("[url=https://a.example/?b&c]d[/url]", '<a href="https://a.example/?b&amp;c" class="postlink">d</a>'),
        ("[url=javascript:go()]d[/url]", "[url=javascript:go()]d[/url]"),
        ("[\u200bb]<i>\n&amp;", "[\u200bb]&lt;i&gt;<br>\n&amp;amp;"),
    ],
)
def test_rendering(text, html):
    assert render(text) == html


def test_tags_in_code_stay_text():
    assert "<pre><code>[color=red]&lt;Ana&gt;[/color]</code></pre>" in render("[code][color=red]<Ana>[/color][/code]")


def test_code_ends_the_colour_around_it():
    html = render("[color=red]a[code]b[/code]c[/color]")
    assert html.startswith(f"{RED}a</span><div")
    assert html.endswith("</div>c[/color]")
