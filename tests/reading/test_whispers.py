import pytest

from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, Talk, Unclear, read_in_any_language

ROSTER = Roster({name: [name] for name in ("Berta", "Ana", "Luis", "Marco", "Marta")})
TEXTS = ["hola", "No votes a Luis si puedes", "cancela, mejor dile a Marco: adiós", "Tell Luis I won't kill him, ok?"]


def read(text):
    return read_in_any_language(text, menu_for("titanic", "susurrante"), ROSTER, "titanic", "Berta")[1][0]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(
    "frame",
    [
        '"{}" para Ana',
        "«{}» se lo mandas a Ana",
        "Ana -> „{}“",
        'Hazle saber a Ana: "{}"',
        "Susurro a Ana, con mucho cariño: “{}”",
        'Me acerco al oído de Ana y susurro "{}"',
        'Hola! Para Ana, "{}". Un saludo, Berta',
        'Pass this on to Ana please: "{}"',
        'A Luis no, mejor a Ana: "{}"',
        "Destinatario: Ana\nMensaje: {}",
        "Objetivo: Ana. Texto: {}",
        "Mensaje: {}\nPara: Ana",
        "Cible : Ana\nMessage : {}",
        'Message: "{}"\nTarget: Ana',
    ],
)
def test_the_frame_gives_the_target_whatever_the_text_says(frame, text):
    assert read(frame.format(text)) == Ordered("whisper", ("Ana",), text)


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(
    "frame",
    [
        'No le hagas saber a Ana: "{}"',
        '"{}" para Ana si sigue viva',
        '"{}" para Ana o Luis',
        '"{}" para Ana y Pepe',
        'Hazle saber a Mar: "{}"',
        'Hazle saber a Ana Belén: "{}"',
        'Susurro a Ana: "{}". No lo mandes',
        "Mensaje: {}",
        'Ana debe oír esto: "{}"',
    ],
)
def test_a_doubtful_frame_is_asked_about(frame, text):
    assert isinstance(read(frame.format(text)), Unclear)


@pytest.mark.parametrize("lead", ["Susurro a Ana:", "Susurro a Ana que", "Para Ana. Mensaje:"])
@pytest.mark.parametrize("text", ['Luis dijo: "yo mato"', 'ojo con el "doctor"', "lea mi mensaje: hola"])
def test_a_quotation_or_a_label_inside_the_text_stays_in_it(lead, text):
    assert read(f"{lead} {text}") == Ordered("whisper", ("Ana",), text)


@pytest.mark.parametrize(
    "text",
    [
        'Ana dijo "soy la doctora"',
        'Ana es una "santa"',
        'Qué risa lo de Ana: "soy la doctora"',
        'Anoche le mandé a Ana "hola", ¿llegó?',
        '¿Puedo susurrar a Ana "hola"?',
    ],
)
def test_a_quotation_in_talk_is_no_whisper(text):
    assert read(text) in (Talk(for_master=True), Unclear("unsure"))
