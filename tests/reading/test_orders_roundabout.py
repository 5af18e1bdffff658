"""Orders that are wrapped, turned round or corrected, and what only resembles them."""

import pytest

from conteur.reading.menus import casts, menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, Talk, Unclear, WantsStatus, read_in_any_language

ROSTER = Roster(
    {name: [name] for name in ["Berta", "Ana", "Luis", "Marco", "Sol", "Chloé", "Rose", "[TT] Zoë", "La Fouine"]}
)


def read(role, text):
    rules = next(rules for rules, cast in casts().items() if role in cast.roles)
    return read_in_any_language(text, menu_for(rules, role), ROSTER, rules, "Berta")[1][0]


@pytest.mark.parametrize(
    ("role", "text", "meant"),
    [
        ("salvateur", "c'est Rose qu'il faut protéger", "protect Rose"),
        ("salvateur", "It's Ana I want protected", "protect Ana"),
        ("salvateur", "Can I protect Ana, please?", "protect Ana"),
        ("salvateur", "Protect Ana, will you?", "protect Ana"),
        ("voyante", "je m'en vais sonder Marco", "see Marco"),
        ("voyante", "sonde plutôt Ana que Luis", "see Ana"),
        ("salvateur", "Je protège Luis. Ah non, il est mort. Je protège Ana", "protect Ana"),
        ("salvateur", "Protéger Luis ne sert à rien. Je protège Ana", "protect Ana"),
        ("doctora", "en lugar de a Luis quiero proteger a Ana", "protect Ana"),
        ("doctora", "Protejo a Ana, no quiero que la maten", "protect Ana"),
        ("asesino", "Luis no molesta. El listo es Marco, así que lo mato", "kill Marco"),
        ("institutrice", "Pour demain : Rose", "silence Rose"),
        ("salvateur", "je ne protège aucun habitant cette nuit", "pass"),
        ("sorciere", "je me soigne, merci", "heal Berta"),
        ("asesino", "mato a Ana para protegerme", "kill Ana"),
        ("loup-garou", "Je vote Rose, et vous ?", "devour Rose"),
        ("cupidon", "Rose avec Luis", "link Rose Luis"),
    ],
)
def test_a_clear_order_is_taken_however_it_is_turned(role, text, meant):
    action, *targets = meant.split()
    assert read(role, text) == Ordered(action, tuple(targets))


def test_a_name_keeps_its_tag_and_its_article():
    assert read("ermitano", "Tonight I watch [TT] Zoë") == Ordered("watch", ("[TT] Zoë",))
    assert read("institutrice", "Je prive La Fouine de vote") == Ordered("silence", ("La Fouine",))
    assert read("institutrice", "Je punis la fouine de Marco") == Ordered("silence", ("Marco",))


def test_how_it_should_look_is_no_second_thought():
    assert read("asesino", "I shoot Ana. Make it look like an accident") == Ordered("kill", ("Ana",))
    assert read("asesino", "I shoot Ana. Make it Luis") == Ordered("kill", ("Luis",))


@pytest.mark.parametrize("text", ["je m'y perds, quel est mon rôle ?", "I've lost track, what is my role?"])
def test_a_lost_player_gets_the_status(text):
    assert read("voyante", text) == WantsStatus()


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("loup-garou", "Rose ou Luis au menu"),
        ("loup-garou", "oui Marco"),
        ("asesino", "van a apuñalar a Marco"),
        ("espia", "Saludos a Luis y Marco"),
        ("sorciere", "Au cas où Rose mentirait, poison sur elle"),
        ("sorciere", "bon je me sauve, à demain"),
        ("sorciere", "je soigne Ana. Pas de pitié. J'empoisonne Luis"),
        ("asesino", "La justiciera va a disparar a Luis"),
        ("salvateur", "c'est pas Ana qu'il faut protéger"),
        ("salvateur", "it's Ana they want protected"),
        ("doctora", "Ana está en peligro. Luis miente, así que la protejo"),
        ("doctora", "Ana miente. Ha votado contra Luis, así que la protejo"),
        ("doctora", "protejo a Ana. Si no, protejo a Luis"),
    ],
)
def test_what_only_resembles_an_order_is_not_acted_on(role, text):
    assert not isinstance(read(role, text), Ordered)


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("asesino", "Marco criará crisantemos"),
        ("loup-garou", "Luis mijotera dans la cocotte"),
        ("doctora", "ay no, invalídese aquello"),
        ("voyante", "Can I check Rose? Thanks"),
    ],
)
def test_what_may_be_an_order_in_unknown_words_is_asked_about(role, text):
    assert isinstance(read(role, text), Unclear)


def test_a_long_question_with_a_name_in_it_is_about_the_rules():
    text = "Would protecting Rose also shelter her lover from grief in any weird edge case?"
    assert isinstance(read("salvateur", text), Talk)
