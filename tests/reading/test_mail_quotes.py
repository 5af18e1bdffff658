import pytest

from conteur.reading.mail import mail_words
from conteur.reading.mail.html import html_as_text
from conteur.reading.mail.quoted import typed_text

ATTRIBUTIONS = [
    "El lun, 2 mar 2026 a las 21:00, Conteur (<gm@example.org>) escribió:",
    "El lun, 2 mar 2026 a las 21:00, El Capitán del Titanic (<\ngm@example.org>)\nescribió:",
    "El lun, 2 mar 2026 a las 21:00, Conteur (<gm@example.org\n>) escribió:",
    "El 2/3/26 a las 21:00, Conteur escribió:",
    "En lunes, 2 de marzo de 2026, 21:00:00 CET, Conteur escribió:",
    "Le lun. 2 mars 2026 à 21:00, Conteur <gm@example.org> a\nécrit\u00a0:",
    "On Monday, March 2nd, 2026 at 9:00 PM, Conteur wrote:",
    "---- El lun, 02 mar 2026 21:00:00 +0100 Conteur escribió ----",
    "2026-03-02 21:00 GMT+01:00 Conteur <\ngm@example.org>:",
    "Am 02.03.2026 um 21:00 schrieb Conteur <gm@example.org>:",
    "Conteur <gm@example.org> escribió:",
    "-----Mensaje original-----",
    "-------- Message d’origine --------",
    "________________________________\nDe: Conteur\nEnviado: lunes, 2 de marzo\nPara: Ana\nAsunto: Noche 1",
    "*De :* Conteur <gm@example.org>\n*Objet :* Nuit 1",
    "Date: Mon, 2 Mar 2026\nSubject: Noche 1\nFrom: Conteur",
]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
@pytest.mark.parametrize("mark", ["> ", ""])
def test_only_the_line_above_the_quote_is_read(attribution, mark):
    text = f"Le salvateur protège Ana\n{attribution}\n\n{mark}Le salvateur protège Luis\n{mark}Bonne nuit"
    assert typed_text(text, mail_words()) == "Le salvateur protège Ana"


@pytest.mark.parametrize("attribution", [*ATTRIBUTIONS, "Conteur escribió:"])
def test_answers_between_and_below_quotes_are_kept(attribution):
    text = f"{attribution}\n> ¿A quién matas?\nA Luis\n> ¿Seguro?\n>> mato a Bea\nSí"
    assert typed_text(text, mail_words()) == "A Luis\nSí"


def test_an_attribution_may_share_its_line():
    text = "El objetivo es Luis El 2 mar 2026 21:00, Conteur <gm@example.org> escribió: mato a Bea\nmato a Eva"
    assert typed_text(text, mail_words()) == "El objetivo es Luis"


@pytest.mark.parametrize(
    "text",
    [
        "Hola\n\n- voto a Luis",
        "El capitán escribió:\nmato a Luis",
        "El 14 de abril de 1912 el capitán escribió:\nmato a Luis",
        "El 2 de marzo de 2026 estaré fuera\nprotejo a Ana",
        "Susurro\nDe: un amigo\nPara: Luis\nCuidado con Bea",
        "Mi correo es ana@example.org\nprotejo a Ana",
        "Hola\n-----\nmato a Luis",
    ],
)
def test_typed_lines_that_resemble_a_quote_are_kept(text):
    assert typed_text(text, mail_words()) == text


def test_an_order_that_introduces_a_quote_is_kept():
    assert (
        typed_text("Mato a Luis por lo que escribió:\n> soy el capitán", mail_words())
        == "Mato a Luis por lo que escribió:"
    )


@pytest.mark.parametrize(
    "text",
    [
        "mato a Luis\n-- \nAna\nmato a Bea, decía mi abuela",
        "mato a Luis\n\nEnviado desde mi iPhone",
        "Envoyé de mon iPad\n\n> ¿A quién?\n\nmato a Luis",
        "-- \nAna\n> ¿A quién?\nmato a Luis",
    ],
)
def test_signatures_are_dropped(text):
    assert typed_text(text, mail_words()) == "mato a Luis"


@pytest.mark.parametrize(
    ("html", "typed"),
    [
        ("<div>mato\n a <b>Lu</b>is</div><div>adi&oacute;s<br>Ana</div>", "mato a Luis\nadiós\nAna"),
        ("arriba<blockquote>uno<blockquote><p>dos</blockquote>tres<br>cuatro</blockquote>abajo", "arriba\nabajo"),
        ("<p>mato a Luis</p><hr><b>De:</b> Conteur<p>mato a Bea", "mato a Luis"),
        ("<style>p {}</style><!-- uno --><p style='display: none'>dos</p><script>tres</script>sí", "sí"),
        ("<pre>mato a Luis\n&gt; mato a Bea</pre>", "mato a Luis"),
        ("<table><tr><td>mato</td><td>a Luis</td></tr></table>", "mato a Luis"),
        ("<html><body><p>uno</p></body></html><p>dos</p>", "uno\ndos"),
    ],
)
def test_html_is_read_as_it_is_shown(html, typed):
    assert typed_text(html_as_text(html), mail_words()) == typed
