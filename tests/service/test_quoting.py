"""Whose posts the story may quote."""

import pytest

from conteur.service.actions.players import replace_player
from conteur.service.forgetting.erasing import erase
from conteur.service.forgetting.traces import find_member
from conteur.store.tables import SeenPost
from tests.service.scene import HOUR

pytestmark = pytest.mark.slow

LINE = "Dani lleva todo el día sin abrir la boca."
OTHER_LINE = "Dani cambia de cuento cada dos por tres."


def argue(game, name, line=LINE):
    post = game.post(name, f"{line}\n[color=red]Dani[/color]")
    game.scene.wait()
    return post


def quoted(game, post):
    with game.table() as table:
        return table.narration().stage.argument_in(post.id)


def test_a_post_is_quoted_as_it_now_stands(scene, day):
    edited, deleted, private = (argue(day, name) for name in ("Ana", "Bea", "Gala"))
    assert [quoted(day, post) for post in (edited, deleted, private)] == [LINE] * 3
    scene.board.edit_post(edited, f"{OTHER_LINE}\n[color=red]Dani[/color]")
    scene.board.delete_post(deleted)
    scene.wait(HOUR)
    with day.table() as table:
        table.session.get_one(SeenPost, (table.game.id, private.id)).room = "wolves"
    assert [quoted(day, post) for post in (edited, deleted, private)] == [OTHER_LINE, "", ""]


def test_nobody_is_quoted_once_he_is_replaced_or_forgotten(scene, day):
    posts = [argue(day, name) for name in ("Ana", "Bea", "Gala")]
    scene.member("Hugo")
    day.master(replace_player, "Gala", "Hugo")
    with scene.context.database.transaction() as session:
        erase(scene.context, session, find_member(session, "Bea"))
    assert [quoted(day, post) for post in posts] == [LINE, "", ""]
    assert quoted(day, argue(day, "Bea", OTHER_LINE)) == ""


def test_the_next_chapter_quotes_a_voter_under_her_name_and_no_echo_of_her_is_quoted(day):
    argue(day, "Ana")
    day.all_vote("Dani", but=["Ana"])
    day.order(Ana="espío a Eva", Bea="protejo a Eva", Carlos="espío a Eva")
    day.close()
    day.close()
    (paragraph,) = (line for line in day.last("Capítulo 2").splitlines() if LINE.rstrip(".") in line)
    assert "Ana" in paragraph
    assert [quoted(day, argue(day, "Bea", line)) for line in (LINE, OTHER_LINE)] == ["", OTHER_LINE]
