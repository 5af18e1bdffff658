import pytest

from conteur.reading.names import Roster
from conteur.reading.vocabulary import load_vocabulary
from conteur.reading.votes import Spoiled, Voted, Withdrawn, read_vote

SPANISH = load_vocabulary("es", "titanic")
ROSTER = Roster(
    {name: [name] for name in ["Ana", "Marco", "Marta", "Malena", "[LG] Zoé", "Nadie", "Jean Pierre"]}
    | {"Luis": ["Luis", "Lord Byron"]}
)


def read(post):
    """Braces stand for red."""
    return read_vote(post.replace("{", '<span style="color:red">').replace("}", "</span>"), ROSTER, SPANISH)


@pytest.mark.parametrize(
    "post",
    [
        "{Luis}",
        "{¡¡LUIS!!}",
        "{Lord Byron}",
        "{Lius}",
        "Ana me convence, así que voto a {<b>Lu</b>is}.",
        '{<a href="/memberlist.php">@Luis</a>}',
        "{Voto a Luis}",
        "{VOTO: Luis}",
        "{Mi voto es para Luis}",
        "{Voto a Luis porque Ana miente}",
        "{Ana parece sincera. Voto a Luis.}",
        "{No voto a Ana, voto a Luis}",
        "{No voto a Ana sino a Luis}",
        "{Luis, porque Ana me cae bien}",
        "{Luis, por mentiroso}",
        "{Luis}<br>y tú qué opinas, Ana?",
        "{Luis}, y repito: {Luis}",
        "{OJO}: voto a {Luis}",
        "Si no me equivoco, es {Luis}",
        "Creo que voy a votar a {Luis}",
        "No me queda otra que votar a {Luis}",
        "<s>{Ana}</s> {Luis}",
        "<blockquote>{Ana}</blockquote>No. {Luis}",
        "Retiro mi voto a Ana y voto a {Luis}",
        "Ayer voté a Ana, hoy {Luis}",
        "{Ana --> Luis}",
        "{Ana} → {Luis}",
        "Cambio mi voto de {Ana} a {Luis}",
        "Desvoto a {Ana}. {Luis}",
        "{Desvoto: Ana}<br>{Voto: Luis}",
        "{Voto a Ana}<br>{desvoto}<br>{Voto a Luis}",
        "{Voto a Luis y retiro mi voto a Ana}",
        "No voto a {Ana}, voto a {Luis}",
        "No me fío de {Luis}",
        "Confío en Ana, así que {Luis}",
        "No me gusta nada lo que dice {Luis}",
        "{Luis} no ha dicho nada en todo el día.",
        "{Luis} defiende a Ana sin motivo",
        "{Luis}. ¿Por qué? Porque miente.",
        "¿Quién mintió ayer? {Luis}",
        "Voto a {Luis}, ¿qué opináis?",
        "Gracias por el recuento. Me quedo con {Luis}",
        "{LB}",
    ],
)
def test_a_name_in_red_is_a_vote(post):
    assert read(post) == Voted("Luis")


def test_odd_handles_can_be_voted_for():
    assert read("{[\u200bLG] Zoé}") == read("{zoe}") == Voted("[LG] Zoé")
    assert read("{Nadie}") == Voted("Nadie")
    assert read("{Jean Piere}") == Voted("Jean Pierre")


@pytest.mark.parametrize(
    "post",
    [
        "Luis miente y Ana también",
        "Esto es {MUY IMPORTANTE}, leedlo",
        "Lo veo muy {mal}, la verdad",
        "{¡Cuidado!}",
        "{Aquí nadie dice la verdad}",
        "Ayer voté a Luis",
        "¿Por qué votáis a Luis?",
        "Si no habla, voto a Luis",
        "No entiendo tu voto a Luis",
        "Votar a Luis sería un error",
        "<blockquote>{Luis}</blockquote>No estoy de acuerdo",
        "<blockquote>voto a {Luis}",
        "<pre><code>[color=red]Luis[/color]</code></pre>",
        '<span style="font-size:1%">{Luis}</span>',
        '<span style="color:blue">Luis</span> dijo otra cosa',
        "No retiro mi voto",
        "",
    ],
)
def test_talk_is_no_vote(post):
    assert read(post) is None


@pytest.mark.parametrize(
    ("post", "spoiled"),
    [
        ("{Gonzalo}", Spoiled("unknown_name", "Gonzalo")),
        ("voto a {gonzalo}", Spoiled("unknown_name", "gonzalo")),
        ("{Anabel}", Spoiled("unknown_name", "Anabel")),
        ("{Lu}", Spoiled("unknown_name", "Lu", ("Luis",))),
        ("{xX_gonzalo_Xx}", Spoiled("unknown_name", "xX_gonzalo_Xx")),
        ("Lo tengo claro. {Gonzalo de Berceo!}", Spoiled("unknown_name", "Gonzalo de Berceo!")),
        ("{Voto a Gonzalo el Grande porque sí}", Spoiled("unknown_name", "Gonzalo el Grande")),
        ("{Ana --> Gonzalo}", Spoiled("unknown_name", "Gonzalo")),
        ("{Ana o Gonzalo}", Spoiled("several_names", "Ana, Gonzalo", ("Ana",))),
        ("{Gonzalo o Ana}", Spoiled("several_names", "Gonzalo, Ana", ("Ana",))),
        ("Marco → {Ana}<br>Marta → {Ana}", Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ("{Ana} --> Luis", Spoiled("not_red", "Luis", ("Luis",))),
        ("{Ana Belén}", Spoiled("unknown_name", "Ana Belén", ("Ana",))),
        ("{Mar}", Spoiled("ambiguous_name", "Mar", ("Marco", "Marta"))),
        ("{Ana miente}", Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ("¿Por qué votáis a {Ana}?", Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ("{Si no habla, voto a Ana}", Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ("{Salvad a Ana}", Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ("{Gracias, Ana}", Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ("{Voto a Ana... es broma}", Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ("Luis vota a {Ana}", Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ('Luis dice: "{voto a Ana}"', Spoiled("ambiguous_name", "Ana", ("Ana",))),
        ("{me voto a mí mismo}", Spoiled("unknown_name", "mí mismo")),
        ("Mi voto va para... Ana", Spoiled("not_red", "Ana", ("Ana",))),
        ("{Ana o Luis}", Spoiled("several_names", "Ana, Luis", ("Ana", "Luis"))),
        ("{Ana} y {Luis}", Spoiled("several_names", "Ana, Luis", ("Ana", "Luis"))),
        ("{Voto a Ana y a Luis}", Spoiled("several_names", "Ana, Luis", ("Ana", "Luis"))),
        ("Voto a Luis porque {Ana} miente", Spoiled("several_names", "Ana, Luis", ("Ana", "Luis"))),
        ("voto a Luis", Spoiled("not_red", "Luis", ("Luis",))),
        ("{Voto a} Luis", Spoiled("not_red", "Luis", ("Luis",))),
        ('Voto a <span style="color:blue">Luis</span>', Spoiled("not_red", "Luis", ("Luis",))),
        ('<span style="color:orange">Luis</span>', Spoiled("not_red", "Luis", ("Luis",))),
        ('<span style="color:rojo">Luis</span>', Spoiled("broken_tag", "Luis", ("Luis",))),
        ("[color=FF0000]Luis[/color]", Spoiled("broken_tag", "Luis", ("Luis",))),
        ("voto a [color= red]Luis[/color]", Spoiled("broken_tag", "Luis", ("Luis",))),
        ("[rojo]Luis[/rojo]", Spoiled("broken_tag", "Luis", ("Luis",))),
        ("color=red]Luis[/color]", Spoiled("broken_tag", "Luis", ("Luis",))),
    ],
)
def test_a_likely_vote_that_fails_says_why(post, spoiled):
    assert read(post) == spoiled


@pytest.mark.parametrize("post", ["retiro mi voto", "{Retiro mi voto a Luis}", "Quito mi voto a {Luis}", "{desvoto}"])
def test_a_vote_is_withdrawn(post):
    assert read(post) == Withdrawn()


def test_what_was_written_is_kept_short():
    assert len(read("{" + "A" + "bc" * 100 + "}").written) == 80


@pytest.mark.parametrize(
    "post",
    [
        "{no voto a Ana}",
        "No voy a votar a {Ana} todavía",
        "Yo confío en {Ana}",
        "{Ana} es inocente",
        "No creo que sea {Ana}",
        "No sospecho de {Ana}",
        "Estoy de acuerdo con {Ana}",
        "Gracias, {Ana}",
        "{Ana}, confío en ti",
        "{Ana}, ¿por qué votaste a Luis?",
        "¿Por qué votaste a Luis, {Ana}?",
        "Mañana voto a {Ana}",
        "¿Voto a {Ana}, chicos?",
        "{Voto a Ana}<br>{desvoto}",
    ],
)
def test_a_red_name_that_may_be_no_vote_is_asked_about(post):
    assert read(post) == Spoiled("ambiguous_name", "Ana", ("Ana",))


@pytest.mark.parametrize(
    "written", ["JP", "jeanpierre", "Pierre", "Mal", "Lu", "Marrta", "Byron", "Zoe!!", "Ana Belén"]
)
def test_a_red_name_gets_the_answer_of_the_roster(written):
    ballot = read("{" + written + "}")
    assert (ballot.target if isinstance(ballot, Voted) else None) == ROSTER.match_vote(written).key
