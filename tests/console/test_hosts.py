"""A host whom the bot has never met."""

import pytest

from tests.console.guest import Guest, let_create
from tests.service.scene import HOUR

pytestmark = pytest.mark.slow


def ask_for_a_link(scene):
    Guest(scene, None).open("/login").press("Send me", name="olga")
    scene.wait()
    return scene.news("Olga")


def test_she_gets_a_link_before_her_first_game(scene):
    let_create(scene, scene.member("Olga").name)
    scene.wait()
    assert "/login/" in ask_for_a_link(scene)


def test_one_who_registers_later_is_missed_in_the_log_and_then_found(scene, caplog):
    let_create(scene, "Olga")
    scene.wait()
    scene.wait()
    assert caplog.text.count("no member is named Olga") == 1
    scene.member("Olga")
    scene.wait(2 * HOUR)
    assert "/login/" in ask_for_a_link(scene)
