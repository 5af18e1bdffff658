import random

import pytest

from conteur.reading.menus import casts, menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, Talk, Unclear, VoteByMessage, parse, read_in_any_language

NAMES = ["Berta", "Ana", "Luis", "Marco", "Marta", "Chloé", "Will", "Rose", "Fernando"]
ROSTER = Roster({name: [name] for name in NAMES})


def read_with_language(role, text, preferred=None, extra=None):
    rules = next(rules for rules, cast in casts().items() if role in cast.roles)
    return read_in_any_language(text, menu_for(rules, role), ROSTER, rules, "Berta", preferred, extra)


def read(role, text):
    return read_with_language(role, text)[1][0]


def order(words):
    action, *targets = words.split()
    return Ordered(action, tuple(targets))


@pytest.mark.parametrize(
    ("role", "text", "meant"),
    [
        ("doctora", "hello, protejo a Ana", "protect Ana"),
        ("doctora", "me autoprotejo", "protect Berta"),
        ("doctora", "¿Puedes proteger a Marco?", "protect Marco"),
        ("doctora", "protjeo a Ana", "protect Ana"),
        ("doctora", "I’m gonna protect Ana, she seems fine", "protect Ana"),
        ("justiciera", "nel, hoy nada", "pass"),
        ("justiciera", "ya no quiero hacer nada, borra eso", "cancel"),
        ("sectaria", "Que Dagón se lleve a Marco esta noche", "kill Marco"),
        ("sectaria", "Marco dies tonight", "kill Marco"),
        ("politico", "Make Ana vote for Luis", "redirect Ana Luis"),
        ("politico", "Cambio el voto de Ana y se lo pongo a Luis", "redirect Ana Luis"),
        ("loup-garou", "je vote chloe", "devour Chloé"),
        ("loup-garou", "C'est Chloé qu'on croque", "devour Chloé"),
        ("loup-garou", "Je retire mon vote", "cancel"),
        ("voyante", "I will check Will", "see Will"),
        ("voyante", "j espionne Rose finalement", "see Rose"),
        ("salvateur", "Hier Luis, aujourd'hui Rose", "protect Rose"),
        ("salvateur", "je protège Rose pas Luis", "protect Rose"),
        ("sorciere", "je la soigne", "heal"),
        ("sorciere", "si les loups m'attaquent je me soigne", "heal Berta"),
        ("sorciere", "Pas de potion de vie. Je tue Luis", "poison Luis"),
        ("sorciere", "je ne sauve personne et je n'empoisonne personne", "pass"),
        ("institutrice", "Luis ne votera pas demain", "silence Luis"),
        ("cupidon", "Luis et moi", "link Luis Berta"),
        ("cupidon", "Une flèche pour Rose, une autre pour Luis", "link Rose Luis"),
    ],
)
def test_an_order_is_understood_in_any_language(role, text, meant):
    assert read(role, text) == order(meant)


@pytest.mark.parametrize(
    ("role", "text", "options"),
    [
        ("doctora", "protejo a Ana o a Luis", ["protect Ana", "protect Luis"]),
        ("doctora", "protejo a Mar", ["protect Marco", "protect Marta"]),
        ("doctora", "hoy amurallo a Ana", ["protect Ana"]),
        ("doctora", "maybe I'll protect Ana", ["protect Ana"]),
        ("doctora", "poor Ana", ["protect Ana"]),
        ("sectaria", "I want Ana dead", ["block Ana", "spy Ana", "kill Ana"]),
        ("loup-garou", "Ana est là", ["devour Ana"]),
        ("loup-garou", "d'accord avec Ana", ["devour Ana"]),
        ("doctora", "mismo que ayer", []),
        ("doctora", "no protejo a Ana", []),
        ("doctora", "protejo a Ana if she lives", []),
        ("sectaria", "Ana", ["block Ana", "spy Ana", "kill Ana"]),
        ("sectaria", "mato a Ana o espío a Luis", ["kill Ana", "spy Luis"]),
        ("sectaria", "A Ana ni se te ocurra matarla", []),
        ("politico", "que Mar vote a Luis", ["redirect Marco Luis", "redirect Marta Luis"]),
        ("cupidon", "je lie Ana et Mar", ["link Ana Marco", "link Ana Marta"]),
        ("cupidon", "je lie Ana et Fernadno", ["link Ana Fernando"]),
        ("cupidon", "je lie Ana et Luis ou Rose", ["link Ana Luis", "link Ana Rose"]),
        ("sorciere", "potion sur Luis", ["heal Luis", "poison Luis"]),
        ("sorciere", "Je sauve la victime sauf si c'est Luis", []),
        ("sorciere", "je ne sauve personne", []),
        ("voyante", "je tue Luis", []),
    ],
)
def test_a_question_back_lists_what_may_have_been_meant(role, text, options):
    reading = read(role, text)
    assert isinstance(reading, Unclear)
    assert reading.options == tuple(map(order, options))


def test_the_options_keep_a_whispers_text():
    whispers = tuple(Ordered("whisper", (name,), "ojo con Luis") for name in ("Marco", "Marta"))
    assert read("susurrante", "susurro a Mar: ojo con Luis").options == whispers


@pytest.mark.parametrize(
    ("role", "text", "whispered"),
    [
        ("susurrante", "decile a Luis que no confíe en Marco", "no confíe en Marco"),
        ("susurrante", "Je chuchote à Luis qu'il se méfie", "il se méfie"),
        ("susurrante", "Tell Luis: kill Ana", "kill Ana"),
        (
            "susurrante",
            "Susurro a Luis: I will kill you if you do not vote for me",
            "I will kill you if you do not vote for me",
        ),
    ],
)
def test_a_whisper_is_cut_out_in_any_language(role, text, whispered):
    assert read(role, text) == Ordered("whisper", ("Luis",), whispered)


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("voyante", "I see, thanks"),
        ("asesino", "Ana is dead"),
        ("voyante", "je vois que Luis est mort"),
        ("loup-garou", "Luis est vraiment naïf mdr"),
        ("salvateur", "Est-ce que je peux me protéger ?"),
        ("sectaria", "I killed Ana last night"),
    ],
)
def test_talk_is_no_order(role, text):
    rules = next(rules for rules, cast in casts().items() if role in cast.roles)
    assert isinstance(parse(text, menu_for(rules, role), ROSTER, rules, "Berta")[1][0], Talk)
    assert not isinstance(read(role, text), Ordered)


def test_a_wolfs_vote_for_the_council_belongs_in_the_topic():
    assert read("loup-garou", "Je vote contre Luis au conseil") == VoteByMessage()


def test_the_words_tell_the_language_and_the_preferred_one_settles_a_tie():
    assert read_with_language("doctora", "je protège Ana", preferred="es")[0] == "fr"
    assert read_with_language("doctora", "Ana", preferred="en")[0] == "en"
    assert read_with_language("salvateur", "Ana")[0] == "fr"


def test_languages_that_are_as_likely_and_disagree_give_a_question(tmp_path):
    for language, action in (("es", "kill"), ("fr", "spy")):
        (tmp_path / language).mkdir()
        (tmp_path / language / "titanic.toml").write_text(f'[actions.{action}]\nfirm = ["zork"]')
    _, (reading,) = read_with_language("sectaria", "zork Ana", "es", tmp_path)
    assert reading.options == (order("kill Ana"), order("spy Ana"))


WORDS = [
    *("je", "ne", "pas", "si", "c'est", "moi", "et", "ou", "lie", "sauve", "vote", "tue", "potion", "la victime"),
    *("peux-tu", "I", "see", "dies", "'s", "not", "if", "me", "and", "tell", "a", "y", "que", "no", "paso", "mato"),
    *("protegerme", "susurro", "el voto de", "mejor", "hoy", "porque", "Ana", "Mar", "Will", "Berta", "Zork", "->"),
    *",.?¿:\"'\n🐺",
]


def test_any_jumble_gives_only_orders_of_the_right_shape():
    dice = random.Random(7)
    roles = [(rules, role) for rules, cast in casts().items() for role in cast.roles]
    for _ in range(400):
        rules, role = dice.choice(roles)
        text = " ".join(dice.choices(WORDS, k=dice.randint(1, 10)))
        reading, menu = read(role, text), menu_for(rules, role)
        for each in [reading] if isinstance(reading, Ordered) else getattr(reading, "options", ()):
            action = next(action for action in menu.known if action.name == each.action)
            assert each.action in {*menu.own, "cancel"}, text
            assert len(each.targets) == action.targets or (action.target_is_optional and not each.targets), text
            assert set(each.targets) <= set(NAMES), text
            assert bool(each.text) == action.takes_text, text
