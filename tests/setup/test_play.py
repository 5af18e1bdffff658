"""A practice game with a person at the table, on the real clock."""

import shutil
import signal
import subprocess
import sys
from datetime import timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from conteur.practice.playground import open_playground
from conteur.service.actions.perform import WITHOUT_ASKING, perform
from conteur.service.actions.request import Actor, Request
from conteur.service.table import open_table

pytestmark = pytest.mark.slow


def overrule(game, verb, **arguments):
    with open_table(game.context, game.game().id) as table:
        perform(table, Request(verb, arguments), Actor(game.master.name, "console"), WITHOUT_ASKING)
    game.catch_up()


def overview(game):
    return game.extras.rules.overview(game.performance.state())


def go_on_until(game, reached, most=12):
    for _ in range(most):
        if reached():
            return
        game.advance(None)
    assert reached()


def voters(game):
    state = game.performance.state()
    return {name for seat, name in game.performance.names.items() if game.extras.rules.standing_vote(state, seat)}


def others_alive(game):
    return [game.performance.names[seat] for seat in overview(game).alive if seat != game.extras.her_seat]


def written_by_players(game):
    texts = [post.author for topic in game.board.topics.values() for post in topic.posts]
    texts += [message.sender for message in game.board.messages.values()]
    return [member.name for member in texts if member is not game.performance.bot]


@pytest.mark.parametrize(("rules", "language"), [("titanic", "es"), ("loups-garous", "fr")])
def test_the_scripted_players_put_up_with_her_overrules_to_the_end(rules, language):
    with open_playground(rules, language, 1) as game:
        hers = written_by_players(game).count(game.player.name)
        go_on_until(game, lambda: overview(game).turn.kind == "day")
        assert game.extras.her_seat in overview(game).alive
        assert voters(game), "the first wave votes without the clock moving"

        overrule(game, "pause")
        before = written_by_players(game)
        game.advance(timedelta(days=3))
        assert written_by_players(game) == before
        overrule(game, "resume")

        # A killer, whose substitute will have an order to give that very night.
        roles, names = game.extras.rules.roles(game.performance.state()), game.performance.names
        leaver = next(names[seat] for seat in overview(game).alive if roles[seat] in ("sectaria", "loup-garou"))
        killed = next(name for name in others_alive(game) if name != leaver)
        overrule(game, "kill", player=killed)
        assert killed not in others_alive(game)
        overrule(game, "undo")
        assert killed in others_alive(game)
        overrule(game, "replace", player=leaver, newcomer=game.performance.script["substitute"])
        day, before = overview(game).turn, written_by_players(game).count(leaver)
        overrule(game, "review")
        go_on_until(game, lambda: game.game().next_due is None)
        assert overview(game).turn != day
        assert written_by_players(game).count(leaver) == before

        overrule(game, "approve")
        overrule(game, "review", on=False)
        go_on_until(game, lambda: game.game().stage == "ended", most=80)
        assert game.performance.script["substitute"] in written_by_players(game)
        assert written_by_players(game).count(game.player.name) == hers


def test_in_challenges_her_opponent_answers_without_the_clock_moving():
    with open_playground("challenges", "fr", 1) as game:
        bot, quay = game.performance.bot, next(each for each in game.board.topics.values() if each.title == "Le Quai")
        before, start = len(quay.posts), game.clock.now()
        for text in ("Action physique : je tire sur Octave. Pierre.", *["pierre", "pas de retest"] * 3):
            game.board.send_message(game.player, bot, "Re: Nuit blanche", text)
            game.catch_up()
        assert any("je tire sur Octave" in post.text for post in quay.posts[before:])
        assert game.clock.now() - start < timedelta(minutes=10)


def test_the_terminal_moves_the_clock_and_ctrl_c_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("LANGUAGE", "fr")
    command = [sys.executable, "-m", "conteur", "demo", "--play", "--language", "es", "--seed", "1"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes, encoding="utf-8") as demo:
        try:
            demo.stdin.write("mañana\n\nlink\n")
            demo.stdin.flush()
            said = ""
            while said.count("/login/") < 2 and (line := demo.stdout.readline()):
                said += line
            assert list(tmp_path.iterdir())
        finally:
            demo.send_signal(signal.SIGINT)
        _, errors = demo.communicate(timeout=30)
    deadlines = [line.partition("Próximo plazo")[2] for line in said.splitlines() if "Próximo plazo" in line]
    assert (len(set(deadlines)), "El reloj no se ha movido" in said) == (2, True)
    assert (demo.returncode, errors, list(tmp_path.iterdir())) == (0, "", [])


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_she_plays_a_night_and_a_day_from_a_phone():
    with open_playground("titanic", "en", 1) as game, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phone = browser.new_context(viewport={"width": 375, "height": 700}, locale="fr")
        forum, console = phone.new_page(), phone.new_page()
        console.goto(game.console_link())
        console.get_by_role("button", name="Open my desk").click()

        forum.goto(game.board_url)
        forum.get_by_role("button", name=game.player.name).click()
        forum.get_by_role("link", name="Private messages").click()
        forum.locator(".topictitle").first.click()
        expect(forum.locator(".content")).to_contain_text("Spy")
        forum.get_by_role("link", name="Reply to Conteur").click()
        forum.locator("textarea").fill("Tonight I spy on Lewis")
        forum.get_by_role("button", name="Send it").click()
        # The page goes on to the inbox by itself, and the receipt is there by then.
        forum.locator(".unread .topictitle").first.click()
        expect(forum.locator(".content")).to_contain_text("Lewis")

        with console.expect_navigation():
            console.get_by_role("button", name="Next deadline").click()
        suspect = others_alive(game)[0]
        forum.get_by_role("link", name="Practice forum").click()
        forum.get_by_role("link", name=game.performance.topic.title).click()
        forum.get_by_role("link", name="Post a reply").first.click()
        forum.locator("textarea").fill(suspect)
        forum.locator("textarea").select_text()
        forum.get_by_role("button", name="Red").click()
        forum.get_by_role("button", name="Send it").click()
        expect(forum.locator(".post:target .content span")).to_have_css("color", "rgb(255, 0, 0)")
        assert forum.evaluate("document.documentElement.scrollWidth") <= 375
        game.catch_up()
        assert game.player.name in voters(game)

        day = overview(game).turn
        with console.expect_navigation():
            console.get_by_role("button", name="Next deadline").click()
        assert game.performance.state().next_timer().turn != day
