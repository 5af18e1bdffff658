"""The sentence of a vote's post that a chapter may quote."""

import pytest

from conteur.game.marker import BOLD, RED, parse_marker
from conteur.reading.arguments import argument_of
from conteur.reading.names import Roster
from conteur.reading.vocabulary import LANGUAGES, load_vocabulary

ROSTER = Roster({"1": ["Ana"], "2": ["Dani"], "3": ["Éloïse"]})
VOTE = '<br><span style="color:red">Dani</span>'
LINE = "Dani lleva todo el día sin abrir la boca."


def argument(html, marker=RED, rules="titanic"):
    return argument_of(html, ROSTER, [load_vocabulary(language, rules) for language in LANGUAGES], marker)


@pytest.mark.parametrize(
    ("html", "line"),
    [
        (LINE, LINE),
        (f"Buenas. Llego tardísimo porque el tren venía con muchísimo retraso. {LINE} En fin.", LINE),
        ("Hola.<br>Lleva <i>todo</i> el día   sin abrir la boca", "Lleva todo el día sin abrir la boca"),
        (f"<blockquote>Ana miente más que habla, y lo sabéis todos de sobra.</blockquote>{LINE}", LINE),
        ("¿Por qué Dani no ha dicho nada? Raro.", "¿Por qué Dani no ha dicho nada?"),
        ("Bon. Qu’a donc fait Éloïse de sa soirée ? Mystère.", "Qu’a donc fait Éloïse de sa soirée ?"),
        ("Dani lleva todo el día<br>sin abrir la boca.", LINE),
        ("Dani hasn't said one word since day 2 :)<br>That is far too quiet for me!", "That is far too quiet for me!"),
    ],
)
def test_one_whole_sentence_is_taken_and_first_one_that_names_a_player(html, line):
    assert argument(html + VOTE) == line


@pytest.mark.parametrize(
    "wrapped",
    [
        "<blockquote>{}</blockquote>",
        "<q>{}</q>",
        "<details><summary>Spoiler</summary>{}</details>",
        '<div class="spoiler_content">{}</div>',
        '<span class="bbCodeInlineSpoiler">{}</span>',
        '<dl class="codebox hidecode"><dd>{}</dd></dl>',
        '<div class="signature">{}</div>',
        '<span style="display:none">{}</span>',
        '<span style="font-size:1px">{}</span>',
        "<s>{}</s>",
        "<code>{}</code>",
        '<a href="https://example.org">{}</a>',
        "Ana dijo «Ojo. {} Ojo».",
        "Ana dijo:<br>{}",
        "&gt; Ojo. {}",
        "[quote=Ana]Ojo.<br>{}",
        "Hola.<br>--<br>{}",
    ],
)
def test_nothing_is_taken_from_what_he_did_not_say_in_the_open(wrapped):
    assert argument(wrapped.format(LINE) + VOTE) == ""


@pytest.mark.parametrize(
    "html",
    [
        "Dani <s>no</s> me parece una persona de fiar.",
        "Lo dijo el Sr. López y Dani no lo ha negado nunca.",
        "Dani lo ha contado todo en example.org esta mañana.",
        "Dani me ha escrito desde dani@example esta mañana.",
        "Dani me ha llamado desde el 612 34 56 78 esta mañana.",
        "Dani lleva [b]todo[/b] el día sin abrir la boca.",
        "Dani lleva **todo** el día sin abrir la boca.",
        "Dani miente mucho.",
        f"Dani habla {'y habla ' * 12}sin parar.",
        "Hola. " * 2000 + LINE,
    ],
    ids=lambda html: html[:40],
)
def test_a_sentence_is_never_cut_or_cleaned_to_fit(html):
    assert argument(html + VOTE) == ""


@pytest.mark.parametrize(
    ("html", "rules"),
    [
        ("Dani tiene toda la pinta de ser la doctora.", "titanic"),
        ("Dani anda siempre con los sectarios del barco.", "titanic"),
        (f"Soy la espía. {LINE}", "titanic"),
        (f"Anoche espié a Dani. {LINE}", "titanic"),
        ("Éloïse défend un peu trop les sorcières du coin.", "loups-garous"),
        ("Dani talks exactly like a wolf today.", "loups-garous"),
    ],
)
def test_no_role_is_named_and_no_claim_is_echoed(html, rules):
    assert argument(html + VOTE, rules=rules) == ""


@pytest.mark.parametrize(
    ("html", "marker"),
    [
        ('Hoy me toca señalar a <span style="color:red">Dani</span> sin más.', RED),
        ("Hoy me toca señalar a <b>Dani</b> sin más.", BOLD),
        ("Pues yo voto a Dani por estar tan callado.", RED),
        ("Retiro mi voto hasta que Dani se explique.", RED),
        ("Je vote contre Éloïse sans hésiter une seconde.", RED),
        ("Hoy toca ¡fuera Dani y que sea leve!", parse_marker("¡fuera")),
    ],
)
def test_nothing_is_taken_that_is_the_vote_or_could_be_read_as_one(html, marker):
    assert argument(html, marker) == ""
    assert argument(f"{html}<br>{LINE}", marker) == LINE
