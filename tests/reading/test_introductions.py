import re

import pytest

from conteur.reading.introductions import Introduction, offered_address, read_introduction
from conteur.reading.vocabulary import load_vocabulary
from conteur.resources import shipped_folder

SPANISH = load_vocabulary("es", "titanic")


@pytest.mark.parametrize(
    ("text", "character", "gender", "address"),
    [
        ("Personaje: Lady Margaret\nGénero: mujer\nCorreo: Ana@Example.org", "Lady Margaret", "f", "ana@example.org"),
        ("Personaje: el viejo O'Malley / Género: hombre / Correo: a@b.es", "el viejo O'Malley", "m", "a@b.es"),
        ("hola! seré Lady Margaret, mujer, mi correo es a@b.es", "Lady Margaret", "f", "a@b.es"),
        ("Mi personaje se llama Dr. Watson y es un hombre", "Dr. Watson", "m", None),
        ("Soy el capitán Haddock", "el capitán Haddock", None, None),
        ("Rose DeWitt, mujer, rose@b.es.", "Rose DeWitt", "f", "rose@b.es"),
        ("Personaje: Hombre Lobo", "Hombre Lobo", None, None),
        ("Personaje: La mujer del fogonero", "La mujer del fogonero", None, None),
        ("Personaje: Ortega y Gasset Género: hombre", "Ortega y Gasset", "m", None),
        ("Personaje:\nLady Mary\nGénero: mujer", "Lady Mary", "f", None),
        ("Hola, soy Ana. Mi personaje será Rose", "Rose", None, None),
        ("soy mujer", None, "f", None),
        ("no soy mujer", None, None, None),
        ("Hombre, claro que juego", None, None, None),
        ("aquí estoy", None, None, None),
        ("soy nuevo en esto", None, None, None),
        ("Soy de Madrid", None, None, None),
        ("Personaje: ...\nGénero: mujer u hombre\nCorreo: ...", None, None, None),
        ("Personaje:\nGénero: M", None, None, None),
        ("Personaje: el que quieras", None, None, None),
        ("Personaje: [b]{{ x }}[/b]", None, None, None),
        ("Personaje: " + "Larguísimo " * 5, None, None, None),
        ("a@b.es o c@d.es", None, None, None),
    ],
)
def test_only_what_is_stated_is_taken(text, character, gender, address):
    assert read_introduction(text, SPANISH) == Introduction(character, gender, address)


@pytest.mark.parametrize(
    "address", ["a@b", "ñu@b.es", "\u212a@b.es", "a..b@c.es", "a@b.es%0ABcc", "a@b@c.es", "a@-b.es", "a" * 65 + "@b.es"]
)
def test_a_doubtful_address_is_refused(address):
    assert read_introduction(f"Correo: {address}", SPANISH).address is None


@pytest.mark.parametrize("text", ["X@y.es", "correo: x@y.es", "Hola, mi nuevo correo es <x@y.es>. Gracias"])
def test_an_address_can_be_given_later(text):
    assert offered_address(text, SPANISH) == "x@y.es"


@pytest.mark.parametrize(
    "text", ["el correo de Luis es x@y.es", "susurro a Ana: x@y.es", "mi correo ya no es x@y.es", "¿x@y.es?", "hola"]
)
def test_an_address_in_passing_is_not_an_offer(text):
    assert offered_address(text, SPANISH) is None


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_the_greetings_lines_sent_back_as_they_came_say_nothing(language):
    greeting = (shipped_folder("templates") / "common" / language / "private/greeting.j2").read_text("utf-8")
    lines = [line for line in greeting.splitlines() if re.match(r"\w+ ?: ", line)]
    assert len(lines) == 2
    assert read_introduction("\n".join(lines), load_vocabulary(language, "titanic")) == Introduction()
