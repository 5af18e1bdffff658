"""Players' messages, played against the real rules."""

import json
import random
from datetime import UTC, datetime
from functools import cache
from typing import get_args
from zoneinfo import ZoneInfo

import pytest

from conteur.dialects import Message, Setting, Understanding
from conteur.dialects.challenges import ChallengesDialect, events, storyteller
from conteur.dialects.challenges.intents import Act, Doubt, Intent
from conteur.game.commands import Begin
from conteur.game.events import Refusal
from conteur.game.values import MASTER
from conteur.reading.challenges.markers import Words
from conteur.reading.challenges.secrecy import deed_in
from conteur.rules.challenges import Challenges
from conteur.rules.challenges.commands import (
    ApprovePairs,
    AskRetest,
    AskSheet,
    CancelMove,
    CounterRetest,
    DeclareAction,
    Deed,
    LeaveSigns,
    MoveSceneOn,
    OpenScene,
    PassWindow,
    RuleOnAbility,
    SetSheets,
    SkipRound,
    StandingAnswer,
    ThrowSign,
)
from conteur.rules.challenges.events import ChallengeResult, MoveRefused
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.sheets import Ability, Pair, Sheet
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from conteur.story.stage import Person, Stage
from tests.story.kinds import events_in

NOW = datetime(2031, 3, 1, tzinfo=UTC)
ACCOUNTS = {"ana": "Ana", "luc": "Luc", "zoe": "Zoé"}
SETTING = Setting({seat: [name] for seat, name in ACCOUNTS.items()}, lambda link: link)
STAGE = Stage("nuit", ZoneInfo("UTC"), "seed", {seat: Person(name) for seat, name in ACCOUNTS.items()}, str, str, "url")
ABILITIES = (Ability("Bagarre", 2), Ability("Armes à feu", 1), Ability("Esquive", 1))
CAST = {"Vlad": "ana", "Mina": "luc", "Le Garde": MASTER, "Rat": MASTER}
TAVERN, STREET = "La Taverne", "Rue du Port"


@cache
def narrator():
    return Narrator("challenges", "fr")


def told(*said):
    return "\n".join(write(narrator().tell(event, STAGE), "plain") for event in said).replace("\N{NO-BREAK SPACE}", " ")


class Chronicle:
    """Carries out what is understood, as the service does. Every answer is also rendered."""

    def __init__(self, tavern=("Vlad", "Mina", "Le Garde"), street=()):
        self.rules, self.asked, self.events = Challenges(), {}, []
        self.state = self.rules.new_game(list(ACCOUNTS), None, ChallengesOptions(), "seed")
        self.do(Begin(), SetSheets(tuple(Sheet(name, seat, 4, 4, 4, 2, ABILITIES) for name, seat in CAST.items())))
        self.do(ApprovePairs(tuple(Pair(ability.name, "physical") for ability in ABILITIES)))
        self.do(*(OpenScene(name, None, cast) for name, cast in ((TAVERN, tavern), (STREET, street)) if cast))

    def do(self, *commands):
        for command in commands:
            self.events += self.rules.apply(self.state, command, NOW)

    def send(self, text, by="ana"):
        understood = ChallengesDialect().understand(self.state, Message(by, text, NOW, self.asked.get(by)), SETTING)
        if understood.commands or understood.asks or any(isinstance(each, Refusal) for each in understood.says):
            self.asked[by] = json.loads(json.dumps(understood.asks))
        self.answer = told(*understood.says)
        self.do(*understood.commands)
        return understood

    def commands(self, *texts, by="ana"):
        """Those of the last message. The others must make none."""
        *before, last = (self.send(text, by).commands for text in texts)
        assert not any(before)
        return list(last)

    @property
    def refusals(self):
        return [event.reason for event in self.events if isinstance(event, MoveRefused)]


def throwing(against="Mina", street=()):
    """Vlad strikes, and both signs are awaited."""
    game = Chronicle(("Vlad", against), street)
    game.do(DeclareAction("ana", "Vlad", Deed("physical", against=against), scene=TAVERN))
    game.do(SkipRound(CAST[against], against, TAVERN))
    return game


def losing():
    game = throwing()
    game.do(ThrowSign("ana", "Vlad", "rock"), ThrowSign("luc", "Mina", "paper"))
    return game


def declared(text, nature="physical", against="Mina", sign=None, scene=TAVERN, **more):
    return DeclareAction("ana", "Vlad", Deed(nature, text, against, sign), scene=scene, **more)


def thrown(sign, scene=TAVERN, by="ana", character="Vlad"):
    return ThrowSign(by, character, sign, scene, NOW)


def retested(ability, sign=None):
    return AskRetest("ana", "Vlad", ability, sign, TAVERN, NOW)


PASSED = PassWindow("ana", "Vlad", TAVERN, NOW)
AT_THE_GUARD = Deed("physical", "je frappe le garde", "Le Garde")


@pytest.mark.parametrize(
    ("texts", "commands"),
    [
        (["Je frappe Mina, physique, pierre"], [declared("Je frappe Mina", sign="rock")]),
        (["Je frappe Mina physique pierre"], [declared("Je frappe Mina", sign="rock")]),
        (["Je mords Luc (action physique). Ciseaux !"], [declared("Je mords Luc", sign="scissors")]),
        (["Je frappe le garde en physique"], [declared("Je frappe le garde", against="Le Garde")]),
        (["Golpeo a Mina, acción física, piedra"], [declared("Golpeo a Mina", sign="rock")]),
        (["Je crochète la serrure, mental"], [declared("Je crochète la serrure", "mental", None)]),
        (["Je lance une pierre sur Mina, physique, papier"], [declared("", sign="paper")]),
        (["Je frappe Mina. Pierre", "physique"], [declared("Je frappe Mina", sign="rock")]),
        (["Je frappe Mina", "papier", "2"], [declared("Je frappe Mina", "social", sign="paper")]),
        (["Je danse sur la table", "social"], [declared("Je danse sur la table", "social", None)]),
        (["Je lui tire dessus", "physique contre Luc, papier"], [declared("Je lui tire dessus", sign="paper")]),
        (["Je frappe Zorg, physique", "Mina"], [declared("Je frappe Zorg")]),
        (["physique", "personne"], [declared("", against=None)]),
        (["Je frappe Mina", "non", "physique"], []),
        (["Je frappe Mina, physique, avec célérité"], [declared("Je frappe Mina", celerity=2)]),
        (
            ["Célérité 1 : je frappe Mina, physique, pierre, puis je frappe le garde"],
            [declared("je frappe Mina", sign="rock", celerity=1, extras=(AT_THE_GUARD,))],
        ),
        (
            ["Célérité 1\n1. Je domine Mina, mental\n2. je frappe le garde", "oui"],
            [declared("Je domine Mina", "mental", celerity=1, extras=(AT_THE_GUARD,))],
        ),
        (
            ["Je frappe Mina, physique, puis je frappe le garde, physique", "oui"],
            [declared("Je frappe Mina", celerity=1, extras=(AT_THE_GUARD,))],
        ),
        (
            ["I punch Mina, physical, rock then paper"],
            [LeaveSigns("ana", "Vlad", ("paper",), TAVERN), declared("I punch Mina", sign="rock")],
        ),
        (
            ["Défi rapide : j'intimide Mina, social, papier"],
            [declared("j'intimide Mina", "social", sign="paper", scene=None, quick=True)],
        ),
        (["Défi rapide contre Mina, pierre", "mental"], [declared("", "mental", sign="rock", scene=None, quick=True)]),
        (["je passe"], [SkipRound("ana", "Vlad", TAVERN)]),
        (["paso mi turno"], [SkipRound("ana", "Vlad", TAVERN)]),
        (["pierre, merci d'avance"], [LeaveSigns("ana", "Vlad", ("rock",), TAVERN)]),
        (["pierre, pierre puis ciseaux"], [LeaveSigns("ana", "Vlad", ("rock", "rock", "scissors"))]),
        (["pierre, papier, ciseaux", "oui"], [LeaveSigns("ana", "Vlad", ("rock", "paper", "scissors"))]),
        (["annule mes signes"], [LeaveSigns("ana", "Vlad", ())]),
        (["Jamais de retest"], [StandingAnswer("ana", "Vlad", True)]),
        (["jamais de retest ni de contre"], [StandingAnswer("ana", "Vlad", True, True)]),
        (["pas de retest", "oui"], [StandingAnswer("ana", "Vlad", True)]),
        (["Jamais de retest ?"], []),
        (["Il ne reteste jamais"], []),
        (["je réactive les retests"], [StandingAnswer("ana", "Vlad", False)]),
        (
            ["Je frappe Mina, physique. No retests from now on"],
            [StandingAnswer("ana", "Vlad", True), declared("Je frappe Mina")],
        ),
        (["Bonjour, peux-tu m'envoyer ma fiche ?"], [AskSheet("ana", "Vlad")]),
        (["statut"], [AskSheet("ana", "Vlad")]),
        (["Ma fiche est fausse"], []),
    ],
    ids=lambda value: " / ".join(value) if value and isinstance(value[0], str) else "",
)
def test_before_a_round(texts, commands):
    game = Chronicle()
    assert game.commands(*texts) == commands
    assert game.refusals == []


@pytest.mark.parametrize(
    ("texts", "commands"),
    [
        (["non"], [PASSED]),
        (["je passe"], [PASSED]),
        (["tant pis", "oui"], [PASSED]),
        (["ok"], []),
        (["oui", "1"], [retested("Bagarre")]),
        (["Bagarre"], [retested("Bagarre")]),
        (["bagarre, pierre"], [retested("Bagarre", "rock")]),
        (["retest armes a feu, papier"], [retested("Armes à feu", "paper")]),
        (["retest, pierre", "Esquive"], [retested("Esquive", "rock")]),
        (["ciseaux", "Bagarre"], [retested("Bagarre", "scissors")]),
        (["je dépense un point de Bagarre"], [retested("Bagarre")]),
        (["je dépense un point de Bagarre ?"], []),
        (["mon dernier point de Bagarre..."], []),
        (["pas de retest. Je frappe Mina, physique"], [PASSED, declared("Je frappe Mina")]),
        (["pas de retest, pierre"], [PASSED, LeaveSigns("ana", "Vlad", ("rock",), TAVERN)]),
    ],
)
def test_an_offered_retest_settles_a_short_answer(texts, commands):
    game = losing()
    assert game.commands(*texts) == commands
    assert game.refusals == []


def test_an_ability_alone_counters_when_a_counter_is_offered():
    game = losing()
    game.send("Bagarre")
    assert game.commands("Esquive", by="luc") == [CounterRetest("luc", "Mina", "Esquive", None, TAVERN, NOW)]


@pytest.mark.parametrize(("text", "name"), [("Je reteste avec Sciences occultes", "Sciences occultes"), ("Tir", "Tir")])
def test_an_unknown_ability_is_named_with_those_of_the_sheet(text, name):
    game = losing()
    assert game.commands(text) == []
    assert f"« {name} » n'est pas sur ta fiche" in game.answer
    assert "Bagarre (2 points), Armes à feu (1 point), Esquive (1 point)" in game.answer
    assert game.commands("2") == [retested("Armes à feu")]


def test_a_fight_takes_one_message_from_each_side():
    game = Chronicle(("Vlad", "Mina"))
    game.send("Je frappe Mina, physique, pierre")
    game.send("Je passe mon tour, ciseaux. Jamais de retest", by="luc")
    (result,) = (event for event in game.events if isinstance(event, ChallengeResult))
    assert (result.outcome, result.final, result.action.text) == ("success", True, "Je frappe Mina")


@pytest.mark.parametrize(
    "text", ["pierre, pas de retest", "pierre pas de retest", "Pierre. Si je perds je ne reteste pas"]
)
def test_a_sign_can_waive_the_retest_beforehand(text):
    assert throwing().commands(text) == [PASSED, thrown("rock")]


@pytest.mark.parametrize("text", ["pierre, pas de retest en Bagarre", "Je frappe Mina, physique, pas de retest"])
def test_no_retest_may_be_about_something_else_than_the_offer(text):
    assert PASSED not in losing().commands(text)


@pytest.mark.parametrize(
    ("text", "then"), [("j'annule", []), ("J'annule mon retest", []), ("finalement pas de retest", [PASSED])]
)
def test_a_retest_that_awaits_approval_can_be_withdrawn(text, then):
    game = losing()
    game.do(ApprovePairs((Pair("Bagarre", "physical"),), approved=False), retested("Bagarre"))
    assert game.commands(text) == [CancelMove("ana", "Vlad", TAVERN), *then]
    assert game.refusals == []
    assert game.state.characters["Vlad"].points("Bagarre") == 2


@pytest.mark.parametrize(("text", "approved"), [("Non, rien à voir, désolée", False), ("oui vas-y", True)])
def test_she_rules_on_an_ability_in_her_own_words(text, approved):
    game = losing()
    game.do(ApprovePairs((Pair("Bagarre", "physical"),), approved=False), retested("Bagarre"))
    assert game.commands("Valdo : oui", by=MASTER) == []
    assert "Je ne reconnais pas de personnage dans « Valdo »" in game.answer
    assert game.commands(text, by=MASTER) == [RuleOnAbility(approved)]


@pytest.mark.parametrize(
    "signs",
    [
        "Pierre en attaque, papier en défense",
        "Papier en défense, pierre en attaque",
        "Pierre. Si on m'attaque, je joue papier",
    ],
)
def test_the_sign_for_a_defence_is_left_and_not_thrown_for_the_attack(signs):
    left = LeaveSigns("ana", "Vlad", ("paper",), TAVERN)
    assert Chronicle().commands(f"Je frappe Mina, physique. {signs}") == [left, declared("Je frappe Mina", sign="rock")]


def test_a_sign_for_a_defence_alone_is_not_given_to_the_attack():
    assert Chronicle().commands("Je frappe Mina, physique. Papier en défense", "oui") == [declared("Je frappe Mina")]


def test_a_round_is_skipped_in_the_players_own_words():
    skipped = SkipRound("ana", "Vlad", TAVERN)
    assert Chronicle().commands("je regarde Mina faire, je passe mon tour") == [skipped]
    assert Chronicle().commands("Je passe mon tour, si on m'attaque pierre")[1:] == [skipped]
    assert Chronicle().commands("Je passe par la fenêtre") == []
    assert Chronicle().commands("le garde ne fait rien", by=MASTER) == [SkipRound(MASTER, "Le Garde", TAVERN)]


@pytest.mark.parametrize("sign", ["C", "pap", "pi erre", "pierre2", "papeir"])
def test_a_mangled_sign_is_not_published(sign):
    (declaration,) = Chronicle().commands(f"Je frappe Mina, physique, {sign}")
    assert declaration.deed.text == "Je frappe Mina"


def test_a_stone_thrown_in_self_defence_is_no_sign():
    (declaration,) = Chronicle().commands("Je lance une pierre pour me défendre, physique, papier")
    assert declaration.deed.sign == "paper"


def test_her_quick_challenge_is_for_the_character_that_she_names():
    (declaration,) = Chronicle().commands("défi rapide Rat : je mords Vlad, physique", by=MASTER)
    assert (declaration.character, declaration.quick, declaration.deed.text) == ("Rat", True, "je mords Vlad")


def test_a_declaration_can_waive_the_retest_for_that_action_only():
    game = Chronicle(("Vlad", "Mina"))
    assert game.send("Je frappe Mina, physique, pierre, pas de retest").says == ()
    assert "je ne te proposerai pas de retest" in told(game.events[-1])
    game.send("Je passe mon tour, papier", by="luc")
    game.send("Je frappe Mina, physique, pierre")
    game.send("Je passe mon tour, papier", by="luc")
    results = [(event.outcome, event.final) for event in game.events if isinstance(event, ChallengeResult)]
    assert results == [("failure", True), ("failure", False)]


def test_a_declaration_can_be_taken_back():
    game = Chronicle()
    game.send("Je frappe Mina, physique")
    assert game.commands("annule") == [CancelMove("ana", "Vlad", TAVERN)]


def test_a_second_sign_in_advance_does_not_silently_replace_the_first():
    game = Chronicle()
    game.send("pierre")
    assert game.commands("papier", "1") == [LeaveSigns("ana", "Vlad", ("rock", "paper"), TAVERN)]


@pytest.mark.parametrize(
    ("texts", "commands"),
    [
        (["Taverne : pierre"], [thrown("rock")]),
        (["pierre dans la taverne"], [thrown("rock")]),
        (["pierre", "Taverne"], [thrown("rock")]),
        (["pierre", "oui", "1"], [thrown("rock")]),
        (["pierre", "Taverne : papier"], [thrown("paper")]),
        (["pierre", "dans la rue"], [LeaveSigns("ana", "Vlad", ("rock",), STREET)]),
        (["Je frappe le rat, physique"], [declared("Je frappe le rat", against="Rat", scene=STREET)]),
        (["Je cours à la taverne, physique", "port"], [declared("Je cours à la taverne", against=None, scene=STREET)]),
        (["Taverne : pierre\nRue : je passe"], [thrown("rock"), SkipRound("ana", "Vlad", STREET)]),
    ],
)
def test_in_two_scenes(texts, commands):
    assert throwing(street=("Vlad", "Rat")).commands(*texts) == commands


def test_the_question_about_a_scene_names_both():
    game = throwing(street=("Vlad", "Rat"))
    game.send("pierre")
    assert f"1. {TAVERN}\n2. {STREET}" in game.answer


@pytest.mark.parametrize("answer", ["1", "Taverne"])
def test_an_answer_lapses_with_its_step_and_not_before(answer):
    game = throwing(street=("Vlad", "Rat"))
    game.send("pierre")
    game.do(MoveSceneOn(TAVERN))
    understood = game.send(answer)
    assert (understood.commands, type(understood.says[0])) == ((), events.AnswerLapsed)

    game = throwing(street=("Vlad", "Rat"))
    game.send("pierre")
    game.send("papier", by="luc")
    assert game.commands(answer) == [thrown("rock")]


def test_a_nature_that_comes_a_round_late_declares_nothing():
    game = Chronicle(("Vlad", "Mina"))
    game.send("Je frappe Mina")
    game.send("Je frappe Vlad, physique", by="luc")
    game.do(MoveSceneOn())
    assert [type(event) for event in game.send("physique").says] == [events.AnswerLapsed]


def test_a_no_that_fits_a_question_and_a_later_offer_is_asked_about():
    game = throwing(street=("Vlad", "Rat"))
    game.send("Taverne : pierre")
    game.send("Je frappe le rat")
    game.send("papier", by="luc")
    assert game.commands("non", "4") == [PASSED]


@pytest.mark.parametrize(
    ("text", "deed"),
    [
        ("Bonsoir,\nJe frappe Mina au ventre, action physique. Je joue ciseaux. Merci !", "Je frappe Mina au ventre"),
        ("Je frappe Mina en physique et je joue pierre", "Je frappe Mina"),
        ("Nature : social\nCible : Mina\nAction : la convaincre\nSigne : papier", "la convaincre"),
        ("Je crie « Donne ! », mental, ✌", "Je crie « Donne ! »"),
        ("Je frappe Mina, physique, [s]pierre[/s] [b]papier[/b]", "Je frappe Mina"),
        ("Je frappe Mina, physique. Si je perds, retest Bagarre", "Je frappe Mina"),
        ("Je frappe Mina, physique\nPS : je pars demain", "Je frappe Mina"),
        ("Je frappe Mina physique papeir", ""),
        ("Je frappe Mina, tijeras en main", ""),
        ("Je frappe Mina, physique, le même signe que la dernière fois", ""),
        ("Je ramasse une pi[b]er[/b]re", ""),
    ],
)
def test_a_deed_is_published_without_its_sign(text, deed):
    assert deed_in(text, Words()) == deed


def test_no_word_for_a_sign_survives_in_a_deed():
    lots = random.Random(5)
    signs = ["pierre", "PAPIER", "ciseaux", "cizo", "feuille", "tijeras", "rock", "✊", "caillou"]
    others = ["Je frappe Mina", "physique", "je joue", "avec", "et", "une", "ma", "(", ")", ",", ".", ":", "\n", "puis"]
    for _ in range(150):
        sign = lots.choice(signs)
        parts = [sign, *lots.choices(others, k=6)]
        lots.shuffle(parts)
        assert sign not in deed_in(" ".join(parts), Words())


@pytest.mark.parametrize("text", ["Il ramasse une pierre", "Est-ce que pierre bat ciseaux ?", "Joli, sur le papier !"])
def test_talk_with_a_sign_is_kept_from_a_storyteller_who_may_throw(text):
    for game in (throwing("Le Garde"), Chronicle()):
        understood = game.send(text)
        assert (understood.commands, understood.for_master) == ((), False)
        assert "Je ne transmets pas ton message" in game.answer
    understood = throwing("Mina").send(text)
    assert (understood.commands, understood.for_master) == ((), True)


def test_other_talk_is_passed_on_and_manners_are_not():
    assert throwing("Le Garde").send("Super scène, je serai absent demain").for_master
    assert throwing("Le Garde").send("Merci !") == Understanding()


def test_a_question_shows_no_character_whom_he_has_yet_to_meet():
    game = Chronicle(tavern=())
    game.send("Je frappe Zorg, physique")
    assert "Mina" in game.answer
    assert "Garde" not in game.answer


def test_a_player_with_no_sheet_is_told_so_and_can_still_talk():
    game = Chronicle()

    def understood(text):
        return ChallengesDialect().understand(game.state, Message("zoe", text, NOW), SETTING)

    assert understood("Je frappe Mina, physique").says == (MoveRefused("zoe", "no_character"),)
    assert understood("Quand est-ce que je commence ?").for_master


def test_the_storyteller_plays_her_characters():
    guard = thrown("rock", by=MASTER, character="Le Garde")
    assert throwing("Le Garde").commands("pierre", by=MASTER) == [guard]

    def two_awaited():
        return throwing("Le Garde", street=("Mina", "Rat"))

    assert two_awaited().commands("pierre", "garde", by=MASTER) == [guard]
    assert two_awaited().commands("Taverne : pierre", by=MASTER) == [guard]
    game = two_awaited()
    assert game.commands("Garde : pierre\nRat : je mords Mina", by=MASTER) == [guard]
    bite = DeclareAction(MASTER, "Rat", Deed("physical", "je mords Mina", "Mina"), scene=STREET)
    assert game.commands("physique", by=MASTER) == [bite]


def test_the_storyteller_throws_for_nobody_else_and_gets_help():
    def says(text):
        understood = ChallengesDialect().understand(throwing("Le Garde").state, Message(MASTER, text, NOW), SETTING)
        assert not understood.commands
        return understood.says[0]

    assert says("Vlad : pierre").reason == "not_your_character"
    assert says("Zorg : pierre").reason == "unknown_character"
    assert says("bla bla truc") == storyteller.help()


def test_every_answer_has_a_text():
    awaited = losing().send("aide").says[0].awaited
    act = Act("je saute", "physical", "Le Garde", "rock")
    kinds = get_args(Intent.__annotations__["kind"])
    options = tuple(Intent("Vlad", kind, "#2", (act,), 1, True, "Tir", "rock", ("paper",), True) for kind in kinds)
    samples = [
        *(
            kind("ana", awaited)
            for kind in (events.AnswerLapsed, events.NoMoveNoted, events.TalkWithheld, events.PlayerHelp)
        ),
        events.PartNotNoted("ana", TAVERN),
        events.ReadingsDeclined("ana", awaited),
        *(
            events.MoveUnclear(to, "Vlad", doubt, some, awaited=awaited)
            for doubt in get_args(Doubt)
            for to, some in (("ana", ()), ("ana", options), (MASTER, options[:1]))
        ),
    ]
    assert {type(sample) for sample in samples} == events_in(events)
    for text in map(told, samples):
        assert text.endswith(".")
        assert not {"None", "rock", "physical", "{"} & set(text.split())
