import pytest

from conteur.service.forgetting.quotations import ERASED, Quotations
from conteur.story import markup
from conteur.story.markup import Draft

MARKUPS = ["bbcode", "mycode", "smf", "forumotion", "markdown", "plain", "html"]


@pytest.mark.parametrize("written", MARKUPS)
@pytest.mark.parametrize(
    "said", ["zarzal", "l'été *zarzal* & @Bob [x]\n\n- 2 < 3", "[b]zarzal[/b] /me <i>oui</i>", "🦈!"]
)
def test_a_quotation_goes_and_its_frame_stays(written, said):
    text = markup.write(Draft(f"Gala dit :\n{markup.quote(said)}\nFin."), written)
    erased = Quotations([f"Loups : {said}", said], ()).erase(text, blocks_only=True)
    assert erased == markup.write(Draft(f"Gala dit :\n{markup.quote('X')}\nFin."), written).replace("X", ERASED)


@pytest.mark.parametrize("frame", ["«{}»", "“{}”"])
def test_a_short_line_goes_from_between_quotation_marks(frame):
    words, his, hers = Quotations(["I kill Dan"], ()), frame.format("I kill Dan"), frame.format("I kill Eve")
    assert words.erase(f"Gala wrote {his}, not {hers}.") == f"Gala wrote {frame.format(ERASED)}, not {hers}."
    assert words.erase(his, blocks_only=True) == his


def test_what_others_said_stays():
    text = "Mato a Dani. [quote]mato a Eva[/quote]"
    assert Quotations(["mato a Dani"], ()).erase(text) == text


def test_a_long_line_goes_even_unmarked():
    words = Quotations(["Hola\nno me fío nada del capitán"], ())
    assert words.erase("Dijo que <b>no me fío</b> nada del\ncapitán. Hola.") == f"Dijo que <b>{ERASED}. Hola."


def test_an_address_goes_but_not_a_longer_one():
    words, others = Quotations((), ["ana_b@example.org"]), "diana_b@example.org ana_b@example.org.es"
    assert words.erase(f"<Ana\\_B@example.org>. {others}") == f"<{ERASED}>. {others}"
