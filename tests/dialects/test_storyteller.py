"""What the storyteller writes, read against the real rules."""

import json
import re
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from typing import get_args
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

import pytest

from conteur.dialects import Message, Setting, Understanding
from conteur.dialects.challenges import ChallengesDialect, storyteller
from conteur.dialects.challenges.sheets import flaws
from conteur.dialects.challenges.storyteller import events
from conteur.dialects.challenges.storyteller.words import Verb
from conteur.game.commands import Begin, Command
from conteur.game.marker import RED
from conteur.game.ruleset import decide
from conteur.game.values import MASTER
from conteur.reading.text import own_text
from conteur.rules import find_rules
from conteur.rules.challenges import commands as do
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.queries import pending_requests
from conteur.rules.challenges.sheets import Ability, Pair, Sheet
from conteur.story import markup
from conteur.story.narrator import Narrator
from conteur.story.stage import Person, Stage
from tests.story.kinds import events_in

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)
RULES, NARRATOR = find_rules("challenges"), Narrator("challenges", "fr")
NAMES = {"1": ["Ana"], "2": ["Lulu_77"], "3": ["Zoé"]}
TOPIC = "https://forum.example/viewtopic.php?t=123"
BRAWL = (Ability("Bagarre", 2),)
LUCRECE, LUC = Sheet("Lucrèce", "1", 4, 3, 5, 1, BRAWL), Sheet("Luc", "2", 3, 3, 3, 0, BRAWL)
GUARD, BARON = Sheet("Garde", MASTER, 3, 2, 2, 0, BRAWL), Sheet("Le Baron", MASTER, 1, 5, 4)


def topic_link(written):
    address = urlsplit(written)
    topic = parse_qs(address.query).get("t")
    return (
        f"https://forum.example/viewtopic.php?t={topic[0]}"
        if topic and address.netloc in ("", "forum.example")
        else None
    )


SETTING = Setting(NAMES, topic_link)


def after(state, *commands):
    for command in commands:
        state, _ = decide(RULES, state, command, NOW)
    return state


def losing(state, seat, name, scene):
    """He loses to a difficulty, and asks for a retest that she has not approved."""
    deed = do.DeclareAction(seat, name, do.Deed("physical", sign="rock"), scene=scene)
    opposed = do.SetOpposition(name, 3, house_signs=("paper",), scene=scene)
    return after(state, deed, opposed, do.AskRetest(seat, name, "Bagarre", scene=scene))


@pytest.fixture(scope="module")
def cast():
    lobby = RULES.new_game(list(NAMES), None, ChallengesOptions(), "seed")
    return after(lobby, do.SetSheets((LUCRECE, LUC, GUARD, BARON)), Begin())


@pytest.fixture(scope="module")
def tavern(cast):
    """Luc has declared an action that has no opponent yet."""
    opened = do.OpenScene("Taverne", TOPIC, ("Luc", "Lucrèce", "Garde"))
    declared = do.DeclareAction("2", "Luc", do.Deed("physical", "force la porte", sign="scissors"))
    return after(cast, opened, declared, do.NoteWound("Luc", "main mordue"))


@pytest.fixture(scope="module")
def one_request(cast):
    state = after(cast, do.OpenScene("Cave", None, ("Luc",)), do.OpenScene("Toits", None, ("Lucrèce",)))
    return losing(state, "2", "Luc", "Cave")


@pytest.fixture(scope="module")
def two_requests(one_request):
    state = losing(one_request, "1", "Lucrèce", "Toits")
    assert len(pending_requests(state)) == 2
    return state


def read(state, text, answering=None, later=timedelta()):
    asked = json.loads(json.dumps(answering.asks)) if answering else None
    return storyteller.understand(state, Message(MASTER, text, NOW + later, asked), SETTING)


def told(*said):
    people = {seat: Person(names[0]) for seat, names in NAMES.items()} | {MASTER: Person("Odile")}
    stage = Stage(
        game="masques",
        zone=ZoneInfo("UTC"),
        seed="s",
        people=people,
        post_url=str,
        text_of=str,
        topic_url=TOPIC,
        marker=RED,
    )
    drafts = (NARRATOR.tell(event, stage) for event in said)
    return markup.write(markup.join(drafts), "plain").replace("\N{NO-BREAK SPACE}", " ")


MEANINGS = [
    ("état", do.AskSheet(MASTER)),
    ("Bonjour !\nOù en est-on ?\nMerci", do.AskSheet(MASTER)),
    ("FICHE LUC", do.AskSheet(MASTER, "Luc")),
    ("fiche d'Ana stp", do.AskSheet(MASTER, "Lucrèce")),
    ("fiche du baron", do.AskSheet(MASTER, "Le Baron")),
    (
        "fiche Max (zoe) : physique 4, social 3, mental 5, célérité 1, Bagarre 2, Armes à feu 1",
        do.SetSheets((Sheet("Max", "3", 4, 3, 5, 1, (*BRAWL, Ability("Armes à feu", 1))),)),
    ),
    ("Fiche Garde 2 physique 1 social 2 mental 3.", do.SetSheets((Sheet("Garde 2", MASTER, 1, 2, 3),))),
    ("fiche Ève :\nPhysique : 1\nSocial : 2\nMental : 3", do.SetSheets((Sheet("Ève", MASTER, 1, 2, 3),))),
    (
        "fiche Ève (PNJ) 1 en physique, 2 en social et 3 en mental, féminin",
        do.SetSheets((Sheet("Ève", MASTER, 1, 2, 3, gender="f"),)),
    ),
    ("fiche luc : mental 6, bagarre 0", do.SetSheets((Sheet("Luc", "2", 3, 3, 6),))),
    ("fiche D'Artagnan : physique 1/social 2/mental 3", do.SetSheets((Sheet("D'Artagnan", MASTER, 1, 2, 3),))),
    ("fiche de Garde A : physique 1, social 2, mental 3", do.SetSheets((Sheet("Garde A", MASTER, 1, 2, 3),))),
    ("fiche du baron : mental 2", do.SetSheets((Sheet("Le Baron", MASTER, 1, 5, 2),))),
    (f"scène Cave :\nAna\nLuc\n{TOPIC}", do.OpenScene("Cave", TOPIC, ("Lucrèce", "Luc"))),
    ("Scène Cave, Ana, Luc", do.OpenScene("Cave", None, ("Lucrèce", "Luc"))),
    ("scène Cave avec Ana, Luc", do.OpenScene("Cave", None, ("Lucrèce", "Luc"))),
    ("scène Cave (Ana, Luc)", do.OpenScene("Cave", None, ("Lucrèce", "Luc"))),
    ("scène Cave (nuit), Luc", do.OpenScene("Cave (nuit)", None, ("Luc",))),
    ("Luc : difficulté 4", do.SetOpposition("Luc", 4)),
    ("Luc : blessure nez cassé", do.NoteWound("Luc", "nez cassé")),
    ("On avance !", do.MoveSceneOn()),
    ("on attend", do.GiveSceneTime()),
    ("reste Luc : physique 2", do.SetRemaining("Luc", 2, "physical")),
    ("reste luc bagarre 1", do.SetRemaining("Luc", 1, ability="Bagarre")),
    ("recharge Luc", do.SetSheets((LUC,), refill=True)),
    (f"scène Cave : Ana, Luc, Garde {TOPIC}", do.OpenScene("Cave", TOPIC, ("Lucrèce", "Luc", "Garde"))),
    (f"Scene « La cave »: luc et le baron.\n{TOPIC}#p9", do.OpenScene("La cave", TOPIC, ("Luc", "Le Baron"))),
    (f"scène Cave ({TOPIC}) : Luc (difficulté 5)", do.OpenScene("Cave", TOPIC, ("Luc",), 5)),
    ("scène Cave : lulu_77", do.OpenScene("Cave", None, ("Luc",))),
    ("fin de scène Taverne", do.CloseScene("Taverne")),
    ("Fin de la scène.", do.CloseScene()),
    ("ajoute le Baron à la taverne", do.EnterScene("Le Baron", "Taverne")),
    ("sortie Garde", do.LeaveScene("Garde")),
    ("Difficulte : 4", do.SetOpposition(difficulty=4)),
    ("4", do.SetOpposition(difficulty=4)),
    ("Taverne : diff 4 pour Luc", do.SetOpposition("Luc", 4, scene="Taverne")),
    ("difficulté 4 : pierre, ciseau", do.SetOpposition(difficulty=4, house_signs=("rock", "scissors"))),
    ("adversaire Garde pour Luc", do.SetOpposition("Luc", defender="Garde")),
    ("pas de challenge", do.SetOpposition(unopposed=True)),
    ("nature Luc mental", do.CorrectNature("Luc", "mental")),
    ("nature de l'action de Luc : sociale", do.CorrectNature("Luc", "social")),
    ("j’autorise bagarre pour physique", do.ApprovePairs((Pair("Bagarre", "physical"),))),
    (
        "interdis Armes à feu et Esquive en physique",
        do.ApprovePairs((Pair("Armes à feu", "physical"), Pair("Esquive", "physical")), approved=False),
    ),
    ("blessure Luc : œil : poché", do.NoteWound("Luc", "œil : poché")),
    ("Blessure de Luc, nez cassé.", do.NoteWound("Luc", "nez cassé")),
    ("guérison Luc", do.HealWound("Luc")),
    ("soigne Luc dans Taverne : main", do.HealWound("Luc", "main", "Taverne")),
    ("avance", do.MoveSceneOn()),
    ("prolonge Taverne", do.GiveSceneTime("Taverne")),
    ("scénario : La nuit des masques", do.OpenScenario("La nuit des masques")),
]


@pytest.mark.parametrize(("text", "command"), MEANINGS)
def test_a_line_is_read_as_she_means_it(tavern, text, command):
    assert read(tavern, text) == Understanding((command,), only_looks=isinstance(command, do.AskSheet))


def test_a_line_builds_on_those_above_and_reading_changes_nothing(tavern):
    before = deepcopy(tavern)
    understood = read(tavern, "fiche Rat : physique 1, social 0, mental 1\nscène Cave : Rat\nentrée Luc dans Cave")
    assert after(tavern, *understood.commands).scenes["Cave"].cast == ["Rat", "Luc"]
    assert tavern == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dificulté 4", "ne commence par aucune commande"),
        ("Garde : je frappe Luc", "Je ne peux pas noter tel quel ce que fait Garde"),
        ("difficulté", "Il manque quelque chose"),
        ("difficulté 4,5", "Il manque quelque chose"),
        ("nature Lu mental", "Je ne comprends pas « Lu »"),
        ("blessure Lucc : bosse", "Je ne reconnais pas de personnage dans « Lucc »"),
        ("blessure Garde 2 : bosse", "Je ne comprends pas « 2 »"),
        ("blessure Garde A : bosse", "Je ne comprends pas « A »"),
        ("fiche Luc : mental5 Bagarre 2", "à « mental5 Bagarre », il faut un nom puis un nombre"),
        ("fiche Zoé : physique 1, social 1, mental 1", "« (Zoé) » ou « (PNJ) »"),
        ("scène Cave : Zoé", "Zoé n'a pas encore de personnage"),
        ("fin de scène Tavern", "Aucune scène ouverte ne s'appelle « Tavern »"),
        ("autorise Bagare pour physique", "Pensais-tu à Bagarre"),
        ("scène Cave : Luc https://elsewhere.example/viewtopic.php?t=3", "ne mène à aucun sujet"),
        ("scène Cave : Luc www.elsewhere.example/viewtopic.php?t=3", "ne mène à aucun sujet"),
        ("fiche Max : physique 4, mental 2", "Fiche de Max : il manque « social »"),
        ("fiche Luc : physique -1", "Fiche de Luc : pour « physique », « -1 » est négatif"),
        ("fiche Luc : physique 4,5", "« 4,5 » n'est pas un nombre entier"),
        ("fiche Luc : physique quatre", "à « physique quatre », il faut un nom puis un nombre"),
        ("fiche Max (Anna) : physique 4, social 1, mental 2", "« Anna » n'est pas à cette table"),
        ("fiche Max (Ana) : physique 4, social 1, mental 2", "Ana joue déjà Lucrèce"),
    ],
)
def test_one_bad_line_stops_the_message_and_is_named(tavern, line, cause):
    understood = read(tavern, f"blessure Luc : bosse\n{line}\nétat")
    assert understood.commands == ()
    assert "à cause de la ligne 2" in told(*understood.says)
    assert cause in told(*understood.says)


def test_a_first_name_will_do_except_in_a_sheet(cast):
    marius = Sheet("Marius de Valombre", MASTER, 1, 1, 1)
    state = after(cast, do.SetSheets((marius,)))
    assert read(state, "blessure Marius : bosse").commands == (do.NoteWound(marius.name, "bosse"),)
    (entered,) = read(state, "fiche Marius : physique 2, social 2, mental 2").commands
    assert entered.sheets[0].name == "Marius"
    state = after(state, do.SetSheets((Sheet("Marius le Jeune", MASTER, 1, 1, 1),)))
    assert read(state, "blessure Marius : bosse").commands == ()


def test_a_difficulty_under_a_new_scene_is_that_scenes(cast):
    assert read(cast, "scène Cave : Luc\ndifficulté 4").commands == (do.OpenScene("Cave", None, ("Luc",), 4),)


def test_her_characters_move_among_her_commands(cast):
    understood = read(cast, "scène Cave : Luc, Garde\nle garde : je frappe Luc, physique, pierre")
    (action,) = after(cast, *understood.commands).scenes["Cave"].declared["Garde"]
    assert (action.defender, action.nature, action.sign) == ("Luc", "physical", "rock")


def test_a_line_that_the_rules_refuse_stops_the_message_too(tavern):
    understood = read(tavern, "blessure Luc : bosse\nscène taverne : Luc")
    line, refusal = understood.says
    assert (understood.commands, line.number, refusal.reason) == ((), 2, "scene_exists")


def test_a_message_cannot_try_a_sign_against_a_sealed_one_and_be_undone(cast):
    declared = do.DeclareAction("2", "Luc", do.Deed("physical", sign="scissors"))
    state = after(cast, do.OpenScene("Cave", None, ("Luc",)), do.StandingAnswer("2", "Luc", no_retest=True), declared)
    understood = read(state, "difficulté 3 : pierre\nnature Luc mental")
    assert [type(command) for command in understood.commands] == [do.SetOpposition, do.CorrectNature]


@pytest.mark.parametrize(
    ("shown", "topic"),
    [
        ("viewtopic.php?t=123", TOPIC),
        ("viewtopic.php?f=2&amp;t=123&amp;sid=0123456789a ... 9abcdef#p4", TOPIC),
        ("https://forum.example/viewtopic.php?t=12 ... lit=taverne", None),
        ("https://forum.example/a/long/path/viewt ... php?t=123", None),
    ],
)
def test_a_link_as_the_board_shows_it_is_never_misread(cast, shown, topic):
    understood = read(cast, own_text(f'scène Cave : Luc <a href="#" class="postlink-local">{shown}</a>').strip())
    assert understood.commands == ((do.OpenScene("Cave", topic, ("Luc",)),) if topic else ())
    assert topic or understood.says[0].cause == "short_link"


def test_a_character_named_pierre_is_told_from_the_sign(cast):
    state = after(cast, do.SetSheets((Sheet("Pierre", "3", 1, 1, 1),)), do.OpenScene("Cave", None, ("Pierre", "Luc")))
    state = after(state, do.DeclareAction("3", "Pierre", do.Deed("mental")))
    assert read(state, "difficulté 4 Pierre").says[0].cause == "name_or_sign"
    assert read(state, "difficulté 4 pour Pierre : pierre").commands == (
        do.SetOpposition("Pierre", 4, house_signs=("rock",)),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Garde : pierre",
        "pierre",
        "non",
        "merci !",
        "aide Luc à se relever",
        "le garde : je frappe Luc\nreste calme",
        "",
    ],
)
def test_the_rest_is_left_for_her_characters(tavern, text):
    assert read(tavern, text) is None


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Oui !", do.RuleOnAbility(True)),
        ("Luc : oui", do.RuleOnAbility(True, "Luc")),
        ("non Luc", do.RuleOnAbility(False, "Luc")),
        ("oui, toujours", do.RuleOnAbility(True, remember=True)),
    ],
)
def test_she_rules_on_the_only_request(one_request, text, command):
    assert read(one_request, text).commands == (command,)


@pytest.mark.parametrize("name", ["Ana", "toits", "Lucrèce dans Toits"])
def test_of_several_requests_she_is_asked_which(two_requests, name):
    question = read(two_requests, "oui")
    assert question.commands == ()
    assert "Lucrèce, dans « Toits » : retest avec Bagarre" in told(*question.says)
    left = pending_requests(after(two_requests, *read(two_requests, name, question).commands))
    assert [request.who.name for request in left] == ["Luc"]


def test_of_several_scenes_she_is_asked_which(one_request):
    question = read(one_request, "blessure Garde : bosse\nfin de scène")
    assert "dans quelle scène ?" in told(*question.says)
    assert read(one_request, "Cave", question).commands == (do.NoteWound("Garde", "bosse"), do.CloseScene("Cave"))


@pytest.mark.parametrize(
    ("text", "asked", "commands"),
    [
        ("fin du scénario\nscénario", "sera fermée : Taverne", (do.EndScenario(), do.OpenScenario())),
        ("fin de la chronique", "Terminer la chronique ?", (do.EndChronicle(),)),
        ("supprime la fiche du Baron", "Supprimer la fiche du Baron ?", (do.DropSheet("Le Baron"),)),
    ],
)
def test_what_cannot_be_undone_asks_first(tavern, text, asked, commands):
    question = read(tavern, text)
    assert question.commands == ()
    assert asked in told(*question.says)
    assert read(tavern, "Je confirme, merci", question).commands == read(tavern, "oui", question).commands == commands
    assert told(*read(tavern, "non", question).says) == "Entendu, rien ne change."
    assert read(tavern, "confirme", question, timedelta(days=2)).says[0].cause == "nothing_to_confirm"


def test_a_yes_that_may_be_for_a_request_ends_no_scenario(one_request):
    question = read(one_request, "fin du scénario")
    unclear = read(one_request, "oui", question)
    assert unclear.commands == ()
    assert "« oui Luc »" in told(*unclear.says)
    assert read(one_request, "confirme", question).commands == (do.EndScenario(),)


def test_every_command_of_hers_can_be_written(tavern):
    written = {type(command) for _, command in MEANINGS}
    written |= {do.RuleOnAbility, do.EndScenario, do.EndChronicle, do.DropSheet}
    defined = {kind for kind in Command.__subclasses__() if kind.__module__ == do.__name__}
    assert {kind for kind in defined if "by" not in kind.__dataclass_fields__} <= written


def test_nothing_that_she_can_ask_for_shows_a_sealed_sign(tavern):
    state = after(tavern, do.LeaveSigns("2", "Luc", ("paper",)))
    for text in ("état", "fiche Luc", "fiche Luc : social 4", "nature Luc mental", "difficulté 4", "recharge Luc"):
        (command,) = read(state, text).commands
        hers = [event for event in decide(RULES, state, command, NOW)[1] if getattr(event, "to", MASTER) == MASTER]
        assert hers
        assert not re.search("scissors|paper", repr(hers))
    own = read(after(state, do.LeaveSigns(MASTER, "Garde", ("paper",))), "fiche Garde")
    assert (own.commands, own.says[0].sheet.who.name, own.says[0].sheet.sealed) == ((), "Garde", ())


def test_every_example_that_she_is_shown_is_understood(tavern, one_request):
    reminders = (events.LineRefused(MASTER, None, "état", "incomplete", verb) for verb in get_args(Verb))
    examples = set(re.findall("« (.+?) »", told(storyteller.help(), *reminders))) - {"confirme"}
    static = after(tavern, do.SetOpposition(difficulty=2), do.LeaveScene("Garde"))
    against = do.DeclareAction("2", "Luc", do.Deed("physical", against="Garde"), quick=True)
    states = (tavern, one_request, static, after(one_request, do.CloseScene("Cave"), against))

    def is_understood(state, text):
        understood = ChallengesDialect().understand(state, Message(MASTER, text, NOW), SETTING)
        return understood.commands or understood.if_agreed or text == "aide"

    assert len(examples) > 30
    assert {text for text in examples if not any(is_understood(state, text) for state in states)} == set()


def test_every_event_and_every_cause_has_its_text(tavern):
    def refused(cause, *broken):
        return events.LineRefused(MASTER, 2, "ligne", cause, "sheet", "[b]mot", ("Luc", "Ana"), broken)

    samples = [
        *(refused(cause) for cause in get_args(events.Cause) if cause != "broken_sheet"),
        *(refused("broken_sheet", flaws.Flaw(cause, "Luc", "social", "x")) for cause in get_args(flaws.Cause)),
        *(events.WhichMeant(MASTER, "oui", what, ("Luc", "Ana")) for what in ("scene", "action", "request")),
        events.ConfirmationWanted(MASTER, True, False, (), ()),
        events.NotConfirmed(MASTER),
        *read(tavern, "aide").says,
    ]
    texts = {told(sample) for sample in samples}
    assert set(map(type, samples)) == events_in(events)
    assert len(texts) == len(samples)
    assert not any(text.endswith(":") for text in texts)


def test_a_community_adds_its_own_keywords(tavern, tmp_path):
    (tmp_path / "storyteller.toml").write_text('[commands]\nclose_scene = ["rideau"]')
    understood = storyteller.understand(tavern, Message(MASTER, "Rideau !", NOW), Setting(NAMES, topic_link, tmp_path))
    assert understood.commands == (do.CloseScene(),)
