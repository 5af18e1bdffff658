import pytest
from sqlalchemy import select

from conteur.errors import UserError
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.views import status
from conteur.store.season import Earning
from tests.rooms.village import Village
from tests.service.scene import HOUR, MINUTE
from tests.takeover.by_hand import ByHand


def day_two(scene, **more):
    game = ByHand(scene, **more)
    game.open_turn()
    return game


def test_she_checks_a_summary_first_and_may_take_her_time(scene):
    game = day_two(scene)
    offer = game.offer()
    summary = "\n".join(map(str, offer.lines))
    assert "• Bea: Doctora, has a card for a missed vote, protected Carlos last night" in summary
    assert "• Carlos: Justiciera, 1 bullet left" in summary
    assert status.game_reports(scene.context, True) == []

    scene.clock.advance_to(scene.now + 10 * MINUTE)
    assert game.offer(deadline="+7h", agreed=offer.to_agree).to_agree
    assert game.offer(agreed=offer.to_agree).to_agree is None
    assert game.report.stage == "preparing"


def test_day_two_carries_on_to_the_end(scene):
    game = ByHand(scene)
    game.vote("Gala", "Bea")
    game.open_turn()
    voted_at = scene.now
    game.vote("Bea", "Ana")
    scene.wait(HOUR)
    game.vote("Dani", "Ana")
    game.hand_over()

    assert game.votes == {"Bea": "Ana", "Dani": "Ana"}
    assert game.state.ballot.votes[0].sent_at == voted_at
    assert len(game.posts("La partida continúa")) == 1
    told = game.last("La partida continúa")
    assert "Dani (Espía)" in told and "Bea, por no votar" in told and "Sectaria" not in told
    assert [len(scene.messages(name)) for name in game.players] == [1, 1, 1, 0, 0, 1]
    news = scene.news("Ana")
    assert "escríbeme a mí" in news and "Tu rol: Sectaria" in news
    assert "anótalas" in scene.news("Marisa")
    assert "Carlos" in scene.ask("Bea", "protejo a Carlos") and game.state.orders == []

    game.all_vote("Ana", but=["Bea"])
    game.close()
    epilogue = game.last("Epílogo")
    assert "Gana el pasaje" in epilogue and "se llevaron a mano" in epilogue and "Recuento real: Ana" in epilogue


def test_nobody_is_carded_for_an_order_that_she_may_hold(scene):
    game = ByHand(scene).hand_over("noche 2", "+3h")
    game.close()
    assert (game.turn, game.cards) == ("day-2", [("Bea", "abstention")])


def test_a_misspelt_name_holds_the_game_and_a_dead_players_lost_account_does_not(scene):
    game = day_two(scene, missing=["Gala", "Eva"])
    game.post("Galatea", "[color=red]Ana[/color]")
    game.hand_over("day 2", "+30m")
    assert game.report.stage == "preparing" and not game.posts()
    assert "Gala" in scene.news("Marisa")

    scene.wait(HOUR)
    game.act("replace", player="Gala", newcomer="Galatea")
    assert game.votes == {"Gala": "Ana"}
    assert game.due > scene.now + HOUR and "lo he retrasado" in scene.news("Marisa")
    assert "Eva (Pasajero)" in game.last("La partida continúa")


def test_a_post_from_another_topic_starts_nothing(scene):
    game = day_two(scene).hand_over(link="999")
    assert game.report.stage == "preparing" and not game.posts()
    assert "no está en ese hilo" in scene.news("Marisa")


@pytest.mark.slow
def test_she_corrects_the_starting_post(scene):
    game = day_two(scene)
    game.vote("Bea", "Ana")
    game.hand_over(link="999")
    scene.wait(HOUR)
    assert "no está en ese hilo" in scene.news("Marisa")
    scene.write("Marisa", f"hilo {game.topic.url}#p998")
    scene.wait(10 * MINUTE)
    assert "998" in (news := scene.news("Marisa")) and "no está en ese hilo" in news
    scene.ask("Marisa", f"hilo {game.topic.url}#p{game.opening.id}")
    scene.wait(MINUTE)
    assert game.votes == {"Bea": "Ana"}


@pytest.mark.slow
def test_a_dead_player_may_have_joined_another_village(tmp_path):
    scene = Village(tmp_path, [])
    with scene.exits:
        game = day_two(scene, rules="loups-garous")
        others = ["Denis", *(f"Voisin{number}" for number in range(7))]
        for name in others:
            scene.member(name)
        topic = scene.board.new_topic(scene.member("Marisa"), "Ailleurs", "Hop.")
        create_game(scene.context, NewGame(topic.url, others, "loups-garous", "Ailleurs", "Marisa"))
        game.hand_over("jour 2", "+1h")
        assert "Denis" in game.last("La partie continue")


def test_a_village_gets_its_forums_and_its_experience(tmp_path):
    scene = Village(tmp_path, ["loups", "amoureux"])
    with scene.exits:
        game = day_two(scene, rules="loups-garous").hand_over("jour 2", "+1h")
        scene.wait()
        assert (scene.inside("loups"), scene.inside("amoureux")) == ({"Luc"}, {"Ana", "Emma"})
        assert "Chef du village\xa0: Ana" in game.last("La partie continue")
        news = scene.news("Ana")
        assert "Ton forum privé" in news and "Ta moitié\xa0: Emma" in news

        game.all_vote("Luc")
        game.close()
        assert "menés à la main" in game.last("Épilogue")
        with scene.context.database.transaction() as session:
            # Two dawns each for the winners, with the Chef's and the lovers' bonuses; one for the dead wolf.
            assert sorted(session.scalars(select(Earning.xp))) == [0, 10, 20, 40, 50, 60]


def test_a_night_whose_wolves_have_locked_needs_their_victim(scene):
    game = ByHand(scene, "loups-garous")
    with pytest.raises(UserError, match="the wolves' vote of night 2 closed"):
        game.offer("nuit 2", "+1h")
    game.written = game.written.replace("Luc; Loup-Garou", "Luc; Loup-Garou;;;;Bob")
    game.hand_over("nuit 2", "+1h")
    assert "cette nuit\xa0: Bob" in scene.news("Ana")
    game.close()
    assert game.dead == ["Bob", "Chloé", "Denis"]


def test_a_chronicle_keeps_its_spent_pools_and_wounds(scene):
    game = ByHand(scene, "challenges").hand_over("scénario 3", "")
    irene = game.state.characters["Irène"]
    assert (irene.pool("physical"), irene.sheet.physical, irene.points("Bagarre")) == (3, 5, 1)
    assert (game.state.scenario, game.state.characters["Le Prince"].seat) == (3, "master")
    assert "bras cassé" in scene.news("Ana") and "bras cassé" not in game.last("La partie continue")


def test_a_dead_player_who_is_found_later_gets_his_vote_back(scene):
    game = day_two(scene, missing=["Eva"]).hand_over()
    scene.member("Evita")
    game.act("replace", player="Eva", newcomer="Evita")
    game.vote("Evita", "Ana")
    scene.wait()
    assert game.votes == {"Eva": "Ana"}


def test_she_enters_an_order_that_was_sent_to_her(scene):
    game = ByHand(scene).hand_over("noche 3", "+3h")
    game.act("order", player="Ana", text="mato a Gala")
    game.close()
    assert "Gala" in game.dead
