import pytest

from conteur.game.actions import CANCEL, PASS, Action, Menu
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, Talk, Unclear, VoteByMessage, WantsStatus, read_order, read_orders
from conteur.reading.vocabulary import load_vocabulary

SPANISH = load_vocabulary("es", "titanic")
ACTIONS = (
    *(Action(name) for name in ("block", "spy", "watch", "protect", "kill", "tiebreak")),
    Action("redirect", targets=2),
    Action("whisper", takes_text=True),
    Action("answer", targets=0, takes_text=True),
    PASS,
    CANCEL,
)


def menu(*own, implied=None):
    return Menu(ACTIONS, frozenset(own), implied)


DOCTORA = menu("protect", implied="protect")
ESPIA = menu("spy", implied="spy")
ERMITANO = menu("watch", implied="watch")
STRIPPER = menu("block", implied="block")
JUSTICIERA = menu("kill", "pass", implied="kill")
SECTARIA = menu("kill", "spy", "block")
POLITICO = menu("redirect", "tiebreak")
SUSURRANTE = menu("whisper", implied="whisper")
PASAJERO = menu()
WHISPERED_DOCTORA = menu("protect", "answer", implied="protect")

NAMES = ["Ana", "Luis", "Marco", "Marta", "Iñaki_88", "Fernando", "Sol", "El Capitán", "Carlos"]


def roster(*extra):
    return Roster({"yo": ["Berta", "Lady Violet"], "gm": ["Rosario"], **{name: [name] for name in (*NAMES, *extra)}})


def read(text, sender_menu, *extra_names):
    return read_order(text, sender_menu, roster(*extra_names), SPANISH, "yo")


@pytest.mark.parametrize(
    "text",
    [
        "hola! esta noche protejo a ana, gracias",
        "PROTEJO A ANA",
        "protejo ana",
        "Protejo a: Ana",
        "Proteger a Ana",
        "Voy a proteger a Ana, si no te importa",
        "Quiero curar a Anita",
        "A Ana la protejo yo",
        "Ana",
        "a ana",
        "Esta noche, Ana.",
        "Ana, por favor",
        "Hola Rosario, protejo a Ana. Un saludo, Berta",
        "Rosario, protejo a Ana",
        "Buenas\n\nProtejo a Ana\n\nGracias, Rosario\nBerta",
        "La doctora protege a Ana",
        "Lady Violet protege a Ana",
        "Cojo mi maletín, recorro la cubierta y cuido de Ana",
        "Protejo a Ana porque Luis va a por ella",
        "Protejo a Ana, que Luis la tiene enfilada",
        "Protejo a Ana porque si muere perdemos",
        "Luis me da mala espina. Protejo a Ana.",
        "Ana me cae bien, así que la protejo",
        "Anoche protegí a Luis, hoy a Ana",
        "anoche protegi a luis hoy protejo a ana",
        "No puedo repetir con Luis, así que protejo a Ana",
        "Protejo a Luis... no, espera, mejor a Ana",
        "Protejo a Luis. Cambio de idea: protejo a Ana",
        "Cancela lo anterior, protejo a Ana",
        "No protejo a Luis sino a Ana",
        "A Luis no, a Ana",
        "Protejo a Ana, no a Luis",
        "Protejo a Ana en vez de a Luis",
        "En lugar de a Luis, protejo a Ana",
        "Protejo a Ana hasta que salga el sol",
        "si, protejo a Ana",
        "Protejo a Ana, ¿vale?",
        "Protejo a Ana. ¿Cuándo cierra la noche?",
        "Te paso mi orden: proteger a Ana",
        "Elijo a Ana",
        "Mi objetivo es Ana",
        "Protejo a A\u200bna",
        "Voto a Luis y protejo a Ana",
        "Perdona si llego tarde. Protejo a Ana",
    ],
)
def test_plain_spanish_needs_no_syntax(text):
    assert read(text, DOCTORA) == Ordered("protect", ("Ana",))


@pytest.mark.parametrize(
    ("sender_menu", "text", "action", "targets"),
    [
        (ESPIA, "vigilo a Luis", "spy", ["Luis"]),
        (ERMITANO, "vigilo a Luis", "watch", ["Luis"]),
        (ERMITANO, "quiero ver quién visita a Luis", "watch", ["Luis"]),
        (ESPIA, "espio a inaki a ver que hace", "spy", ["Iñaki_88"]),
        (ESPIA, "Espío a Fernadno", "spy", ["Fernando"]),
        (ESPIA, "sigo a fer", "spy", ["Fernando"]),
        (ESPIA, "Espío al Capitán", "spy", ["El Capitán"]),
        (STRIPPER, "Paso la noche con Carlitos ;)", "block", ["Carlos"]),
        (SECTARIA, "me cargo a sol", "kill", ["Sol"]),
        (SECTARIA, "Ayer maté a Ana, hoy toca bloquear a Luis", "block", ["Luis"]),
        (SECTARIA, "Mato sin piedad a Luis", "kill", ["Luis"]),
        (SECTARIA, "No mato a Ana, mato a Luis", "kill", ["Luis"]),
        (DOCTORA, "me protejo", "protect", ["yo"]),
        (DOCTORA, "Me protejo a mí misma", "protect", ["yo"]),
        (DOCTORA, "protejo a Rosario", "protect", ["gm"]),
        (JUSTICIERA, "paso", "pass", []),
        (JUSTICIERA, "Hoy no mato a nadie", "pass", []),
        (JUSTICIERA, "no voy a disparar esta noche", "pass", []),
        (JUSTICIERA, "Me guardo la bala para otro día", "pass", []),
        (JUSTICIERA, "Cancelo lo de Ana, hoy paso", "pass", []),
        (JUSTICIERA, "anula mi orden, por favor", "cancel", []),
        (JUSTICIERA, "cancela el disparo a Ana", "cancel", []),
        (JUSTICIERA, "Te confirmo que mato a Ana", "kill", ["Ana"]),
        (JUSTICIERA, "Mato a Ana. Luis defiende mucho a Marta.", "kill", ["Ana"]),
        (JUSTICIERA, "No mates a Ana, sino a Luis", "kill", ["Luis"]),
        (POLITICO, "Redirijo el voto de Ana a Luis", "redirect", ["Ana", "Luis"]),
        (POLITICO, "redirijo a Luis el voto de Ana", "redirect", ["Ana", "Luis"]),
        (POLITICO, "Quiero que Ana vote a Luis", "redirect", ["Ana", "Luis"]),
        (POLITICO, "Mañana Ana votará a Luis", "redirect", ["Ana", "Luis"]),
        (POLITICO, "el voto de Ana va para Luis", "redirect", ["Ana", "Luis"]),
        (POLITICO, "que a Luis lo vote Ana", "redirect", ["Ana", "Luis"]),
        (POLITICO, "Ana -> Luis", "redirect", ["Ana", "Luis"]),
        (POLITICO, "Que Ana me vote a mí", "redirect", ["Ana", "yo"]),
        (POLITICO, "que Ana se vote a sí misma", "redirect", ["Ana", "Ana"]),
        (POLITICO, "En el empate elijo a Luis", "tiebreak", ["Luis"]),
        (POLITICO, "que linchen a Luis", "tiebreak", ["Luis"]),
    ],
)
def test_each_action_is_understood(sender_menu, text, action, targets):
    assert read(text, sender_menu) == Ordered(action, tuple(targets))


@pytest.mark.parametrize(
    ("sender_menu", "text", "reason"),
    [
        (JUSTICIERA, "No mato a Ana", "negation"),
        (JUSTICIERA, "A Ana no la mato", "negation"),
        (JUSTICIERA, "lo he estado hablando y esta noche no\nmato a Ana", "negation"),
        (JUSTICIERA, "Mato a Ana. Bueno, no.", "negation"),
        (JUSTICIERA, "Mato a Ana. No, a Ana no.", "negation"),
        (JUSTICIERA, "Mato a Ana, no, mejor a Pepe", "negation"),
        (SECTARIA, "Hoy no mato a nadie", "negation"),
        (ESPIA, "si linchan a Ana, espío a Luis", "condition"),
        (ESPIA, "Espío a Luis si sigue vivo", "condition"),
        (ESPIA, "Espío a Luis. Si lo linchan, a Ana.", "condition"),
        (ESPIA, "Espío a Luis, a menos que hable", "condition"),
        (ESPIA, "Quizá espíe a Luis, o igual espío a Ana", "condition"),
        (ESPIA, "¿Espío a Luis?", "condition"),
        (JUSTICIERA, "Mato a Ana... es broma", "condition"),
        (JUSTICIERA, "Matar a Ana fue un error", "condition"),
        (JUSTICIERA, "Mañana mato a Ana", "condition"),
        (JUSTICIERA, 'Luis me dijo: "mato a Ana"', "condition"),
        (POLITICO, "Creo que Ana votará a Luis", "condition"),
        (DOCTORA, "protejo a Pepe", "unknown_name"),
        (DOCTORA, "protejo a Luisa", "unknown_name"),
        (DOCTORA, "protejo a Ana Belén", "unknown_name"),
        (DOCTORA, "protejo a mi amiga", "unknown_name"),
        (DOCTORA, "protejo a la novia de Luis", "unknown_name"),
        (JUSTICIERA, "mato a la sectaria", "unknown_name"),
        (DOCTORA, "protejo a Mar", "ambiguous_name"),
        (DOCTORA, "protejo a Ana o a Luis", "several_targets"),
        (DOCTORA, "protejo a Ana y Luis", "several_targets"),
        (DOCTORA, "protejo a Ana y a Pepe", "several_targets"),
        (DOCTORA, "Protejo a Ana. Protejo a Luis.", "several_targets"),
        (DOCTORA, "Protejo a Ana. Ponme a Luis, anda", "several_targets"),
        (DOCTORA, "esta noche protejo", "missing_target"),
        (POLITICO, "redirijo el voto de Ana", "missing_target"),
        (SECTARIA, "mato a Ana y espío a Luis", "several_actions"),
        (JUSTICIERA, "Mato a Ana. Cancela mi orden", "several_actions"),
        (JUSTICIERA, "Mato a Ana. Lo retiro.", "several_actions"),
        (JUSTICIERA, "Mato a Marco\n\nups, tecleé fatal, ponía Marta", "several_targets"),
        (JUSTICIERA, "Mato a Ana. Mejor la otra", "negation"),
        (JUSTICIERA, "Imagínate que mato a Ana", "condition"),
        (JUSTICIERA, "Si Ana sale linchada.\nMato a Luis", "condition"),
        (POLITICO, "Redirijo hacia Luis a Ana", "several_targets"),
        (POLITICO, "Entre Ana y Luis elijo a Ana", "no_action"),
        (POLITICO, "que lo de Ana acabe yendo a Luis", "no_action"),
        (SUSURRANTE, "susurro a Ana hola, que tal", "missing_text"),
        (DOCTORA, "hoy amurallo a Ana", "no_action"),
        (SECTARIA, "Ana", "no_action"),
        (SECTARIA, "voy a por Ana", "no_action"),
        (DOCTORA, "Ana, qué pesada", "no_action"),
        (DOCTORA, "mato a Ana", "not_your_action"),
        (DOCTORA, "paso", "not_your_action"),
        (PASAJERO, "espío a Ana", "not_your_action"),
        (DOCTORA, "susurro a Ana: protejo a Luis", "not_your_action"),
        (SUSURRANTE, "susurro a Ana", "missing_text"),
        (SUSURRANTE, "No susurro a Ana: es peligrosa", "negation"),
        (SUSURRANTE, "susurro a Pepe: hola Ana", "unknown_name"),
        (SUSURRANTE, "susurro a Ana y a Luis: hola", "several_targets"),
    ],
)
def test_nothing_is_guessed(sender_menu, text, reason):
    reading = read(text, sender_menu)
    assert isinstance(reading, Unclear)
    assert reading.reason == reason


def test_a_question_back_can_name_the_candidates_and_the_action():
    assert read("protejo a Mar", DOCTORA) == Unclear("ambiguous_name", ("Marco", "Marta"), "protect")


def test_a_handle_that_is_also_a_word_is_told_by_its_place():
    assert read("mato a Paso", JUSTICIERA, "Paso") == Ordered("kill", ("Paso",))
    assert read("mato a Nadie", JUSTICIERA, "Nadie") == Ordered("kill", ("Nadie",))
    assert read("esta noche mato a Ana", JUSTICIERA, "Noche", "Mato") == Ordered("kill", ("Ana",))
    assert read("paso", JUSTICIERA, "Paso").reason == "ambiguous_name"
    assert read("no mato a nadie", JUSTICIERA, "Nadie").reason == "ambiguous_name"


@pytest.mark.parametrize("text", ["voto a Luis", "Hola, mi voto es para Luis", "quiero votar a Luis"])
@pytest.mark.parametrize("sender_menu", [DOCTORA, POLITICO, PASAJERO])
def test_a_vote_by_message_is_no_order(text, sender_menu):
    assert read(text, sender_menu) == VoteByMessage()


@pytest.mark.parametrize(
    "text",
    ["¿cuál es mi rol?", "estado", "Hola, me he perdido", "¿qué orden tengo?", "cuando cierra?", "AYUDA"],
)
def test_a_lost_player_asks_for_his_status(text):
    assert read(text, DOCTORA) == WantsStatus()


@pytest.mark.parametrize("text", ["gracias!", "Ok, entendido", "Hola Rosario", "vale 👍", "Gracias por la ayuda", ""])
def test_mere_manners_trouble_nobody(text):
    assert read(text, DOCTORA) == Talk(for_master=False)


@pytest.mark.parametrize(
    "text",
    [
        "¿Puedo proteger a Ana dos noches seguidas?",
        "¿puedo protegerme a mí misma?",
        "Si protejo a alguien y me bloquean, ¿cuenta?",
        "El recuento está mal, no es justo",
        "He estado fuera toda la semana",
        "Anoche protegí a Ana",
        "Creo que Luis protege a Ana",
        "Luis mato a Ana seguro",
        "¿Qué pasó anoche?",
        "Rosario, ¿me has leído?",
        "Ana está muy callada",
        "Saludos a Luis y a todos los demás",
        "Quítale la tarjeta a Ana",
        "Rosario, el recuento está mal",
        "si protejo a Ana y me bloquean, ¿la he gastado?",
        "Me he perdido, ¿la doctora puede repetir?",
        "protejo a Ana " + "bla " * 3000,
    ],
)
def test_questions_and_complaints_go_to_the_game_master(text):
    assert read(text, DOCTORA) == Talk(for_master=True)


@pytest.mark.parametrize(
    ("text", "whispered"),
    [
        ("Susurro a Ana: mato a Luis", "mato a Luis"),
        ("susurro a ana: [b]{{ secreto }}[/b] <i>no</i>, si acaso", "[b]{{ secreto }}[/b] <i>no</i>, si acaso"),
        ('Hola! Susurro a Ana "No te fíes de Luis". Gracias', "No te fíes de Luis"),
        ("Susurra «soy el Susurrante» a Ana", "soy el Susurrante"),
        ("Susurro a Ana lo siguiente:\nUna línea.\nY otra: cancela.", "Una línea.\nY otra: cancela."),
        ("Dile a Ana que vote a Luis", "vote a Luis"),
        ("Susurro a Ana que linchen a Luis", "linchen a Luis"),
        ('Susurro a Ana: "Luis dijo "mato", ojo"', 'Luis dijo "mato", ojo'),
        ("Para Ana: ¿eres la doctora?", "¿eres la doctora?"),
        ('Susurro a Ana: "Luis" es un nombre falso', '"Luis" es un nombre falso'),
        ("A Ana le susurro: respondo yo por ti", "respondo yo por ti"),
        ("Susurro a Ana\nMensaje: hola", "hola"),
    ],
)
def test_a_whisper_is_kept_verbatim_and_never_obeyed(text, whispered):
    assert read(text, SUSURRANTE) == Ordered("whisper", ("Ana",), whispered)


def test_a_second_thought_after_the_closing_quote_counts():
    assert isinstance(read('Susurro a Ana: "hola". Bueno, no.', SUSURRANTE), Unclear)


def answer(text):
    return Ordered("answer", (), text)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("respondo: no sé nada", [answer("no sé nada")]),
        ("Respondo al susurro: protejo a Luis", [answer("protejo a Luis")]),
        ("Mi respuesta: vale\nGracias", [answer("vale")]),
        ("respondo: esto son cuatro palabras", [answer("esto son cuatro palabras")]),
        ("respondo: sospecho mucho de\nLuis", [answer("sospecho mucho de\nLuis")]),
        ("Respondo: no sé nada\nProtejo a Ana", [answer("no sé nada"), Ordered("protect", ("Ana",))]),
        ("Protejo a Ana\nRespondo: no sé nada", [answer("no sé nada"), Ordered("protect", ("Ana",))]),
        ('Contesto "fue Luis" y protejo a Ana', [answer("fue Luis"), Ordered("protect", ("Ana",))]),
        ("Respondo a tu mensaje: protejo a Ana", [Ordered("protect", ("Ana",))]),
        ("respondo sí", [answer("sí")]),
        ("respondo vale, ya lo miro", [answer("vale, ya lo miro")]),
        ("respondo", [Unclear("missing_text", (), "answer")]),
        ("¿Cómo respondo al susurro?", [Talk(for_master=True)]),
    ],
)
def test_an_answer_is_never_cut_and_may_come_with_an_order(text, readings):
    assert read_orders(text, WHISPERED_DOCTORA, roster(), SPANISH, "yo") == readings
