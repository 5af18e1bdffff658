import pytest

from conteur.errors import UserError
from conteur.service.people.masters import masters_of
from conteur.service.route.inbox import handle_inbox


def masters(game):
    with game.table() as table:
        return [master.name for master in masters_of(table.session, table.game)]


def test_a_second_master_has_rights_once_found_and_none_once_removed(scene, day):
    scene.member("Olga")
    asked = day.ask("add-master", name="Olga")
    assert "every role and order" in str(asked.lines[0])
    day.ask("add-master", asked.to_agree, name="Olga")
    assert masters(day) == ["Marisa"]
    scene.wait()
    assert masters(day) == ["Marisa", "Olga"]
    assert "dirige desde ahora" in scene.news("Olga")

    day.vote("Olga", "Ana")
    scene.ask("Dani", "¿Puedo cambiar mi personaje por un fogonero?")
    assert day.votes == {}
    assert "fogonero" in scene.news("Olga")

    scene.write("Dani", "¿Y por un camarero, se podría?")
    scene.rehearsal.daemon.workers[0].inbox.collect()
    handle_inbox(scene.context)
    day.act("remove-master", name="olga")
    assert (masters(day), scene.news("Olga")) == (["Marisa"], "")
    assert "camarero" in scene.news("Marisa")


def test_she_hands_the_game_over_and_leaves(scene, day):
    scene.member("Olga")
    with pytest.raises(UserError, match="Nobody else runs"):
        day.ask("remove-master", name="Marisa")
    day.act("add-master", name="Olga", lead=True)
    assert masters(day) == ["Olga", "Marisa"]
    with pytest.raises(UserError, match="Did you mean: Olga, Marisa"):
        day.ask("remove-master", name="Marissa")
    day.act("remove-master", name="Olga")
    assert masters(day) == ["Marisa"]


def test_a_name_that_the_board_lacks_is_reported_and_dropped(scene, day):
    for name, cause in (("Conteur", "own account"), ("marisa", "already runs")):
        with pytest.raises(UserError, match=cause):
            day.ask("add-master", name=name)
    day.act("add-master", name="Nadie", lead=True)
    assert "No he podido añadir a Nadie" in scene.news("Marisa")
    assert masters(day) == ["Marisa"]


def test_playing_and_running_the_same_game_draws_a_warning(day):
    for verb, arguments in (("add-master", {"name": "Eva"}), ("replace", {"player": "Eva", "newcomer": "Marisa"})):
        assert "shows her its secrets" in str(day.ask(verb, **arguments).lines[-1])


@pytest.mark.slow
def test_a_new_storyteller_gets_the_open_questions(chronicle):
    scene = chronicle.scene
    scene.member("Zoé")
    scene.ask("Ana", "Action mentale : je fouille le bureau. Papier")
    chronicle.act("add-master", name="Zoé", lead=True)
    news = scene.news("Zoé")
    assert "je fouille le bureau" in news
    assert "papier" not in news.lower()
    chronicle.act("add-master", name="Personne")
    assert "ne porte ce pseudo" in scene.news("Zoé")
