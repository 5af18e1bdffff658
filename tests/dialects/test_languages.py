"""Challenges in English and Spanish: each text means what its French twin does."""

from dataclasses import replace

import pytest

from conteur.dialects.challenges.storyteller.events import ConfirmationWanted, LineRefused
from conteur.rules.challenges import commands as do
from conteur.rules.challenges.options import ChallengesOptions
from tests.dialects.test_players import Chronicle, losing, throwing
from tests.dialects.test_storyteller import TOPIC, cast, one_request, read, tavern  # noqa: F401

LANGUAGES = ("en", "es")


def spoken_in(state, language):
    return replace(state, options=ChallengesOptions(language=language))


@pytest.mark.parametrize(
    ("french", "english", "spanish"),
    [
        ("Bonjour !\nOù en est-on ?\nMerci", "Hi!\nWhere are we?\nThanks", "¡Hola!\n¿Cómo vamos?\nGracias"),
        ("fiche de Luc", "Luc's sheet, please", "ficha de Luc, por favor"),
        ("fiche d'Ana", "show me the sheet for Ana", "ver la ficha de Ana"),
        (
            "fiche Max (Zoé) : physique 4, social 3, mental 5, célérité 1 et Bagarre 2, féminin",
            "sheet Max (Zoé): physical 4, social 3, mental 5, celerity 1 and Bagarre 2, female",
            "ficha Max (Zoé): físico 4, social 3, mental 5, celeridad 1 y Bagarre 2, mujer",
        ),
        (
            "fiche de Rat : 1 en physique, 2 en social, 3 en mental",
            "new sheet for Rat: 1 in physical, 2 in social, 3 in mental",
            "nueva ficha de Rat: 1 en físico, 2 en social, 3 en mental",
        ),
        ("reste Luc : physique 2", "remaining Luc: physical 2", "le quedan a Luc: físico 2"),
        ("recharge Luc et Garde", "refill Luc and Garde", "recarga a Luc y al Garde"),
        (
            f"scène Cave avec Luc et Garde {TOPIC}4",
            f"open a scene Cave with Luc and Garde {TOPIC}4",
            f"abre la escena Cave con Luc y Garde {TOPIC}4",
        ),
        ("scène Toits : Luc, difficulté 5", "scene Toits: Luc, difficulty 5", "escena Toits: Luc, dificultad 5"),
        ("entrée Le Baron dans Taverne", "add Le Baron to Taverne", "entra Le Baron en Taverne"),
        ("sortie Garde de la Taverne", "remove Garde from the Taverne", "saca a Garde de la Taverne"),
        ("Taverne : avance", "Taverne: move on", "Taverne: avanza"),
        ("prolonge", "more time", "más tiempo"),
        ("fin de scène Taverne", "close the scene Taverne", "cierra la escena Taverne"),
        ("difficulté 4 pour Luc : pierre", "difficulty 4 for Luc: rock", "dificultad 4 para Luc: piedra"),
        ("Luc : difficulté 4", "Luc: difficulty 4", "Luc: dificultad 4"),
        ("diff 3\nmaison papier, ciseaux", "diff 3\nhouse paper then scissors", "dif 3\ncasa papel y luego tijeras"),
        ("adversaire Garde pour Luc", "opponent Garde for Luc", "rival Garde para Luc"),
        ("sans challenge", "no challenge", "sin desafío"),
        ("nature Luc mental", "nature of Luc is mental", "naturaleza de Luc: mental"),
        (
            "autorise Bagarre et Esquive pour physique",
            "allow Bagarre and Esquive for physical challenges",
            "autoriza Bagarre y Esquive para desafíos físicos",
        ),
        ("interdis Bagarre pour social", "forbid Bagarre for social", "prohíbe Bagarre para social"),
        ("blessure Luc : K.O.", "wound Luc: K.O.", "herida a Luc: K.O."),
        ("guérison Luc", "heal Luc", "cura a Luc"),
        ("scénario Venezia", "scenario Venezia", "escenario Venezia"),
    ],
)
def test_her_commands(tavern, french, english, spanish):  # noqa: F811
    meant = read(tavern, french).commands
    assert meant
    assert read(spoken_in(tavern, "en"), english).commands == meant
    assert read(spoken_in(tavern, "es"), spanish).commands == meant


@pytest.mark.parametrize(
    "texts", [("oui", "yes", "sí"), ("Luc : non", "Luc: no", "Luc: no"), ("toujours", "yes, always", "siempre")]
)
def test_her_rulings(one_request, texts):  # noqa: F811
    meant = read(one_request, texts[0]).commands
    assert isinstance(meant[0], do.RuleOnAbility)
    for language, text in zip(LANGUAGES, texts[1:], strict=True):
        assert read(spoken_in(one_request, language), text).commands == meant


@pytest.mark.parametrize(
    ("language", "text"), [("en", "no idea, let me think"), ("en", "yes if he has it"), ("es", "si Luc insiste")]
)
def test_a_sentence_that_starts_like_a_ruling_is_none(one_request, language, text):  # noqa: F811
    understood = read(spoken_in(one_request, language), text)
    assert not understood.commands
    assert isinstance(understood.says[0], LineRefused)


@pytest.mark.parametrize(
    ("language", "ending", "agreed"), [("en", "end the scenario", "confirm"), ("es", "fin del escenario", "confirmo")]
)
def test_an_ending_is_confirmed_first(tavern, language, ending, agreed):  # noqa: F811
    state = spoken_in(tavern, language)
    asked = read(state, ending)
    assert not asked.commands
    assert isinstance(asked.says[0], ConfirmationWanted)
    assert read(state, agreed, asked).commands == (do.EndScenario(),)
    assert not read(state, "no", asked).commands


@pytest.mark.parametrize("text", ["sale Luc", "casa papel", "exit Garde", "cure Luc", "wait"])
def test_a_french_game_knows_no_keyword_of_another_language(tavern, text):  # noqa: F811
    assert read(tavern, text) is None


@pytest.mark.parametrize(
    ("game", "texts"),
    [
        (Chronicle, ("je passe. Si on m'attaque : papier", "I pass. If attacked: paper", "paso. Si me atacan: papel")),
        (Chronicle, ("je passe mon tour", "I skip my turn", "paso turno")),
        (Chronicle, ("pierre puis papier", "rock then paper", "piedra y luego papel")),
        (Chronicle, ("jamais de retest ni de contre", "no retests or counters ever", "nunca repito ni contrarresto")),
        (throwing, ("pierre, pas de retest", "rock, no retest if I lose", "piedra, si pierdo no repito")),
        (throwing, ("annule", "cancel", "anulo mi jugada")),
        (losing, ("retest Bagarre, ciseaux", "retest with Bagarre, scissors", "repito con Bagarre, tijeras")),
        (losing, ("pas de retest", "I won't retest", "no repito")),
    ],
)
def test_players_moves(game, texts):
    french, english, spanish = (game().commands(text) for text in texts)
    assert french
    assert english == spanish == french


@pytest.mark.parametrize("text", ["I punch Mina, physical, no retest", "Golpeo a Mina, físico, sin retest"])
def test_a_retest_is_declined_along_with_an_action(text):
    (declared,) = Chronicle().commands(text)
    assert (declared.deed.against, declared.no_retest) == ("Mina", True)
