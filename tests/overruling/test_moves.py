import pytest

from conteur.errors import UserError
from conteur.game.values import RuleError
from conteur.phrases import translate
from tests.chronicle.test_through_the_daemon import open_scene, told
from tests.service.scene import HOUR


def test_she_sets_a_vote_although_the_first_is_final(scene, day):
    day.vote("Dani", "Eva")
    scene.wait()
    day.vote("Dani", "Gala")
    scene.clock.advance_to(scene.now.replace(microsecond=0) + HOUR / 3600)
    day.act("vote", player="dani", target="Ana")
    count = day.posts("Recuento")[-1].text
    assert day.votes == {"Dani": "Ana"}
    assert "Dani (2, puesto por quien dirige)" in count
    assert "No cuentan" not in count
    assert "votas a Ana" in scene.news("Dani")
    day.vote("Dani", "Eva")
    scene.wait()
    assert day.votes == {"Dani": "Ana"}


def test_a_voided_vote_can_be_cast_again(scene, day):
    with pytest.raises(RuleError) as error:
        day.act("void", player="Dani")
    assert translate(error.value, "es") == "Ese jugador no tiene ningún voto que anular."
    day.vote("Dani", "Eva")
    scene.wait()
    day.act("void", player="Dani")
    assert "ha anulado el voto de Dani" in day.last("Recuento")
    assert "votar de nuevo" in scene.news("Dani")
    day.vote("Dani", "Gala")
    scene.wait()
    assert day.votes == {"Dani": "Gala"}
    assert "anulado" not in day.last("Recuento")


def test_a_vote_that_she_set_is_void_once_its_target_is_killed(scene, day):
    day.act("vote", player="Dani", target="Eva")
    day.act("kill", player="Eva")
    assert "tu voto queda anulado" in scene.news("Dani")
    with pytest.raises(RuleError, match="dead player"):
        day.act("vote", player="Dani", target="Eva")


def test_she_enters_an_order_in_his_words(scene, night):
    assert "Dani" not in night.act("order", player="Bea", text="esta noche protejo a Dani")
    receipt = scene.news("Bea")
    assert "proteger a Dani" in receipt
    assert "en tu nombre" in receipt


def test_an_order_that_is_unclear_or_refused_changes_nothing(scene, night):
    before = night.state
    for player, text, cause in [
        ("Bea", "protejo a Dani o a Eva", "Dani"),
        ("Dani", "protejo a Eva", "would have been told"),
        ("Carlos", "espío a Carlos", "would have been told"),
        ("Bea", "gracias", "No order can be read"),
    ]:
        with pytest.raises(UserError, match=cause):
            night.ask("order", player=player, text=text)
    with pytest.raises(RuleError, match="No vote is open"):
        night.ask("vote", player="Bea", target="Ana")
    scene.wait()
    assert night.state == before
    assert not any(scene.news(name) for name in night.players)


def test_a_card_that_kills_is_asked_about_first(scene, day):
    assert day.ask("card", player="Eva").to_agree is None
    second = day.ask("card", player="Eva", kind="abstención")
    assert "Eva dies" in str(second.lines[0])
    assert day.cards == [("Eva", "abstention")]
    with pytest.raises(UserError, match="inaction or for abstention"):
        day.ask("card", player="Eva", kind="roja")
    day.ask("card", second.to_agree, player="Eva", kind="abstención")
    day.all_vote("Dani")
    day.close()
    assert day.dead == ["Dani", "Eva"]


@pytest.mark.parametrize("clear", [True, False])
def test_she_decides_on_the_cards_of_a_seat_that_changes_hands(scene, day, clear):
    scene.member("Hugo")
    day.act("card", player="Eva")
    day.act("vote", player="Dani", target="Eva")
    day.act("replace", player="Eva", newcomer="Hugo", clear_cards=clear)
    assert "Hugo" in day.report.alive
    assert len(day.cards) == (0 if clear else 1)
    assert len(day.votes) == 1


@pytest.mark.slow
def test_in_the_village_she_enters_a_bite_and_a_vote(village):
    scene = village()
    game = scene.start_game()
    game.act("order", player="Luc", text="on mange Ana")
    assert "Ana" in scene.news("Rémi")
    scene.play_until(game, "day-1")
    scene.wait()
    game.act("vote", player="Bob", target="Luc")
    assert "fixé par le MJ" in game.last("Décompte")
    assert "Tu peux en changer" in scene.news("Bob")
    with pytest.raises(RuleError, match="no vote today"):
        game.act("vote", player="Ana", target="Luc")
    game.act("void", player="Bob")
    assert "annulé le vote de Bob" in game.last("Décompte")


@pytest.mark.slow
def test_a_move_that_she_enters_leaves_the_other_throw_sealed(chronicle):
    scene, topic = chronicle.scene, open_scene(chronicle, "Cellule", "Albin, Boris")
    scene.ask("Ana", "Action physique : je bouscule Boris. Ciseaux")
    said = chronicle.act("order", player="Luc", text="je passe mon tour")
    with pytest.raises(UserError) as unclear:
        chronicle.ask("order", player="Luc", text="pierre ou papier")
    assert "ciseaux" not in " ".join([said, scene.news("Salomé"), *told(topic)]).lower()
    assert "Luc" in str(unclear.value)
    assert "ciseaux" not in chronicle.act("order", player="Luc", text="pierre").lower()
    assert "en ton nom" in scene.news("Luc")
    assert "la pierre brise les ciseaux" in told(topic)[-1].lower()
    for verb, arguments in (("vote", {"target": "Ana"}), ("void", {}), ("card", {})):
        with pytest.raises(RuleError, match="Challenges has no votes, cards"):
            chronicle.ask(verb, player="Luc", **arguments)
