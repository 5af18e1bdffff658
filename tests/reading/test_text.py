import pytest

from conteur.errors import UserError
from conteur.reading.text import count_words, mentions, own_text, without_code, without_mention
from conteur.reading.vocabulary import load_vocabulary

SPANISH = load_vocabulary("es", "titanic")


def test_own_text_keeps_lines_and_code_and_drops_quotes():
    html = (
        "<blockquote><cite>Ana escribió:</cite>mato a Luis</blockquote>Hola &amp; adiós<br>\n<b>pro</b>tejo"
        '<div class="codebox"><p>Código: <a href="#">Seleccionar todo</a></p><pre><code>a\n[b]</code></pre></div>'
    )
    assert own_text(html) == "Hola & adiós\nprotejo\na\n[b]"


def test_own_text_drops_what_was_struck_out():
    assert own_text("protejo a <s>Luis</s> Ana") == "protejo a Ana"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("no sé nada", 3),
        ("¡fue él!", 2),
        ("no_sé-nada/de.eso,tío", 6),
        ("fue\u200bLuis", 2),
        ("se\u0301 algo", 2),
        ("", 0),
    ],
)
def test_glued_words_count_apart(text, count):
    assert count_words(text) == count


def test_a_mention_is_of_whole_words():
    assert mentions("en TITÁNIC 2, paso", "Titanic-2")
    assert mentions("titanic2", "Titanic-2")
    assert not mentions("titanic 21", "Titanic-2")
    assert not mentions("titanic 2 1", "Titanic-21")
    assert not mentions("titanic", "Titanic-2")
    assert not mentions("lo que sea", "")


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("En la partida titanic-2: protejo a Ana", "protejo a Ana"),
        ("[Titanic 2] protejo a Ana", "protejo a Ana"),
        ("protejo a Ana en titanic 2", "protejo a Ana"),
        ("Partida: titanic-2\nprotejo a Ana", "protejo a Ana"),
        ("susurro a Ana en el Titanic-2: hola", "susurro a Ana: hola"),
        ("protejo a Ana", "protejo a Ana"),
    ],
)
def test_a_mention_goes_with_its_label(text, rest):
    assert without_mention(text, "Titanic-2", SPANISH) == rest


@pytest.mark.parametrize(("language", "rules"), [("xx", "titanic"), ("es", "parchis"), ("es", "../es/titanic")])
def test_a_missing_vocabulary_names_its_file(language, rules):
    with pytest.raises(UserError, match=f"config/vocabulary/{language}/"):
        load_vocabulary(language, rules)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("The code is 123456", ""),
        ("Bonjour, voici mon code : 123456. Merci", "Bonjour, . Merci"),
        ("Protejo a Ana. El código es 123456", "Protejo a Ana. "),
        ("The code is secret, I protect Ana 123456", "The code is secret, I protect Ana "),
        ("The code is", "The code is"),
    ],
)
def test_a_code_goes_with_the_words_that_bring_it_in(text, left):
    assert without_code(text, "123456", [load_vocabulary(language, None) for language in ("es", "fr", "en")]) == left
