"""A game master who does anything at all, at any time, in games of each rule set."""

import inspect
import itertools
import random
import re
import sqlite3
from contextlib import closing, suppress

import pytest

from conteur.errors import UserError
from conteur.game.values import RuleError
from conteur.service.actions.perform import WITHOUT_ASKING
from conteur.service.actions.verbs import VERBS
from conteur.service.context import ACTIVE
from conteur.service.views import unsent
from conteur.service.views.drafts import waiting_chapters
from conteur.service.views.forecast import forecast
from conteur.service.views.history import history
from tests.chronicle.test_through_the_daemon import open_scene
from tests.modes.by_hand import chronicle, view
from tests.rooms.village import CAST as VILLAGERS
from tests.rooms.village import Village
from tests.service.quick import quick_databases  # noqa: F401
from tests.service.scene import CAST, HOUR, MINUTE, Scene, plain

pytestmark = pytest.mark.slow

SEEDS = range(2)
STEPS = 90
JUNK = ["", " ", "?", "0", "-1", "9" * 30, "Nadie", "[b]x", "a\x00b", "\udc80", "%s {x}", "9999-12-31 23:59", "+99999d"]
VILLAGE = VILLAGERS | {"Eve": "voyante", "Fanny": "sorciere", "Guy": "villageois"}
TEXTS = {
    "titanic": ["mato a {}", "protejo a {}", "espío a {}", "estado", "gracias"],
    "loups-garous": ["je dévore {}", "je sonde {}", "j'empoisonne {}", "statut"],
    "challenges": [
        *("Action physique : je frappe Boris", "Action mentale : je domine Albin. Ciseaux", "je passe mon tour"),
        *("pierre", "papier", "pas de retest", "état", "blessure Albin : la main mordue"),
    ],
}
COMMON = ["close", "undo"] * 4 + ["mode", "order", "received", "approve", "answer", "resume"] * 2
FINAL = ("end", "cancel")


def titanic(folder):
    return Scene(folder).resume_game(), CAST


def loups_garous(folder):
    return Village(folder, []).start_game(VILLAGE), VILLAGE


def challenges(folder):
    game = chronicle(Scene(folder), "live")
    open_scene(game, "Cellule", "Albin, Boris")
    return game, {}


def rows(game):
    with closing(sqlite3.connect(game.scene.config.database)) as database:
        tables = [name for (name,) in database.execute("select name from sqlite_master where type = 'table'")]
        return {name: database.execute(f"select * from {name}").fetchall() for name in tables}


def parameters(verb):
    return dict(list(inspect.signature(VERBS[verb]).parameters.items())[1:])


def required(verb):
    return [name for name, parameter in parameters(verb).items() if parameter.default is parameter.empty]


def good_values(verb, name, game, dice):
    def waiting(which):
        return [each.number for each in view(game, which)] or [1]

    player = dice.choice(game.players)
    numbers = {
        "answer": lambda: [each.number for each in game.scene.questions()] or [1],
        "pasted": lambda: waiting(unsent.to_paste),
        "resend": lambda: waiting(unsent.to_paste),
    }
    match name:
        case "player" | "target":
            return [player]
        case "number":
            return numbers.get(verb, lambda: waiting(waiting_chapters))()
        case "text":
            return [text.format(player) for text in TEXTS[game.report.rules]]
        case "choice":
            return [choice for each in game.scene.questions() for choice in each.choices] or ["yes"]
    return {
        "names": [[player], ["Zoe"]],
        "roles": [["espia"]],
        "given": [{player: "espia"}],
        "link": ["", game.topic.url],
        "time": ["+3h", "+30h", "22:00"],
        "until": ["+30h"],
        "since": [""],
        "sent": ["", "21:00"],
        "nickname": ["Peque", player],
        "newcomer": ["Zoe", "Yago", player],
        "name": ["Odile", "Marisa", "Margaux", "Salomé"],
        "kind": ["vote", "order", None],
        "mode": ["live", "shadow", "paste"],
        "step": [None, dice.randrange(40)],
        "winner": [None],
    }.get(name, [True, False])


def arguments_for(verb, game, dice):
    names = [name for name in parameters(verb) if dice.random() < (0.97 if name in required(verb) else 0.6)]
    return {name: dice.choice(JUNK if dice.random() < 0.15 else good_values(verb, name, game, dice)) for name in names}


def errors_in(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]


def try_action(game, verb, dice):
    arguments, agreed = arguments_for(verb, game, dice), WITHOUT_ASKING if dice.random() < 0.85 else None
    before = rows(game)
    print(verb, ascii(arguments), agreed)
    with suppress(UserError, RuleError):
        if not game.ask(verb, agreed, **arguments).to_agree:
            return True
    assert rows(game) == before
    return False


def look_at_everything(table):
    history(table, secrets=True)
    with suppress(UserError):
        forecast(table)


def check_no_role_shows(game, cast, seen, ever_dead):
    """A role that only living players hold is never named in one sentence with one of them."""
    report = game.report
    ever_dead.update(set(cast) - set(report.alive))
    stage = view(game, lambda table: table.game.stage)
    if stage not in ACTIVE:
        ever_dead.update(cast)
    told = {cast[name] for name in ever_dead}
    texts = {post.text for post in game.posts()} | {e.text for e in view(game, unsent.to_paste) if e.kind == "post"}
    for text in texts - seen:
        for sentence in re.split(r"[.\n]", plain(text).casefold().translate(str.maketrans("íè", "ie"))):
            for name, role in cast.items():
                is_named = re.search(rf"\b{name.casefold()}\b", sentence) and re.search(rf"\b{role}\b", sentence)
                assert role in told or not is_named, sentence
    seen |= texts


def check_it_goes_on(game):
    """Once she has handed it back and answered everything, the open turn closes."""
    scene = game.scene
    for verb, arguments in (("mode", {"mode": "live"}), ("resume", {}), ("review", {"on": False})):
        with suppress(UserError):
            game.ask(verb, WITHOUT_ASKING, **arguments)
    for draft in view(game, waiting_chapters):
        game.ask("approve", WITHOUT_ASKING, number=draft.number)
    scene.wait(10 * MINUTE)
    if game.report.stage not in ACTIVE or game.timer is None:
        assert game.report.stage not in ACTIVE or game.report.rules == "challenges"
        return
    timer = game.timer
    scene.wait(max(timer.due - scene.now, MINUTE) + 10 * MINUTE)
    for _ in range(5):
        for question in scene.questions()[:1]:
            game.ask("answer", WITHOUT_ASKING, number=question.number, choice=question.choices[0])
            scene.wait()
    assert game.report.stage not in ACTIVE or game.timer != timer


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", [titanic, loups_garous, challenges])
def test_nothing_that_she_does_breaks_a_game(tmp_path, caplog, start, seed):
    (game, cast), dice = start(tmp_path), random.Random(f"{start.__name__} {seed}")
    scene, seen, ever_dead, carried_out = game.scene, set(), set(), 0
    verbs = [verb for verb in VERBS if verb not in FINAL]
    verbs += dice.choices(COMMON, k=STEPS - len(verbs))
    dice.shuffle(verbs)
    with scene.exits:
        for name in ("Zoe", "Yago", "Odile"):
            scene.member(name)
        for verb in verbs:
            carried_out += try_action(game, verb, dice)
            chance = dice.random()
            if chance < 0.05:
                scene.restart()
            elif chance < 0.2:
                game.vote(dice.choice(game.players), dice.choice(game.players))
            if chance < 0.6:
                scene.wait(dice.choice([MINUTE] * 9 + [7 * HOUR]))
                view(game, look_at_everything)
            check_no_role_shows(game, cast, seen, ever_dead)
            if game.report.stage == "ended":
                try_action(game, "undo", dice)
        assert carried_out >= 10, "a run of refusals alone would prove little"
        check_it_goes_on(game)
        assert not [problem for problem in game.report.problems if problem.startswith("stuck")]
        for verb in (dice.choice(FINAL), "undo", "export", *FINAL):
            try_action(game, verb, dice)
            scene.wait()
    assert errors_in(caplog) == []


@pytest.mark.parametrize("start", [titanic, loups_garous, challenges])
def test_nonsense_in_any_one_argument_breaks_nothing(tmp_path, caplog, start):
    (game, _), dice, raised = start(tmp_path), random.Random(0), []
    with game.scene.exits:
        for verb in VERBS:
            for name, junk in itertools.product(parameters(verb), JUNK):
                arguments = {each: dice.choice(good_values(verb, each, game, dice)) for each in required(verb)}
                try:
                    game.ask(verb, **arguments | {name: junk})
                except (UserError, RuleError):
                    pass
                except Exception as error:
                    raised.append(f"{verb}, {name}={junk!a}: {type(error).__name__}")
        game.scene.wait()
    assert raised == []
    assert errors_in(caplog) == []
