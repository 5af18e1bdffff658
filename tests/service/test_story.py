"""The chapters as the table reads them, over a whole game."""

from conteur.service.actions.cards import pardon
from conteur.service.actions.clock import close_turn
from conteur.service.actions.players import remove_player, replace_player
from conteur.service.context import ACTIVE
from tests.service.scene import DAY


def story_of(chapter):
    return chapter.split("En claro")[0]


def play_round(game, lynched, abstainers, **orders):
    game.all_vote(lynched, but=abstainers)
    game.order(**orders)
    game.close()
    game.close()


def test_a_public_card_shows_in_each_chapter_until_it_is_pardoned(stage, snapshots):
    games, chapters = {fate: stage().restore(snapshots["day"]) for fate in ("voted", "carded")}, {}
    for game, abstainers in zip(games.values(), ([], ["Gala"]), strict=True):
        play_round(game, "Dani", abstainers, Ana="mato a Eva", Bea="protejo a Eva", Carlos="espío a Eva")
    carded = games["carded"]
    games["pardoned"] = stage().restore(carded.scene.snapshot(carded))
    carded.scene.restart()
    games["pardoned"].master(pardon, "Gala", None)
    assert games["pardoned"].posts("Se le retira a Gala")
    for fate, game in games.items():
        play_round(game, "Eva", [], Ana="espío a Bea", Bea="protejo a Ana", Carlos="espío a Bea")
        stories = [story_of(game.last(f"Capítulo {number}")) for number in (2, 3)]
        chapters[fate] = ["Gala" in story and ("escorbuto" in story.lower() or "encías" in story) for story in stories]
    assert chapters == {"voted": [False, False], "carded": [True, True], "pardoned": [True, False]}


def test_a_game_runs_from_the_deal_to_the_epilogue(scene, day, monkeypatch):
    play_round(day, "Dani", ["Gala"], Ana="mato a Eva", Bea="protejo a Fermín", Carlos="espío a Ana")
    facts = day.last("Capítulo 2").split("En claro")[1]
    for fact in ("Dani (Pasajero)", "Eva (Pasajero)", "Ana, Bea, Carlos, Fermín y Gala", "miércoles 15 de abril"):
        assert fact in facts
    assert "Tarjetas amarillas: Gala" in facts

    day.all_vote("Ana", but=["Gala"])
    day.close()
    assert "morirás de escorbuto" in scene.news("Gala")
    assert day.dead == ["Ana", "Dani", "Eva", "Gala"]
    assert (day.report.winner, day.report.stage in ACTIVE) == ("green", False)
    epilogue = day.last("Epílogo")
    for fact in ("Sectaria", "Doctora", "Espía", "matar a Eva", "proteger a Fermín", "escorbuto"):
        assert fact in epilogue

    # Only the inbox is still read, for what a game master may write.
    asked, respond = [], scene.board.respond
    monkeypatch.setattr(scene.board, "respond", lambda *request: asked.append(str(request)) or respond(*request))
    scene.wait(DAY)
    assert asked
    assert not any("viewtopic" in request for request in asked)


def test_the_story_remembers_what_the_master_did_and_nothing_that_she_did_not(scene, night):
    scene.member("Hugo")
    night.master(remove_player, "Eva")
    night.master(replace_player, "Gala", "Hugo")
    night.order(Ana="espío a Dani", Bea="protejo a Dani", Carlos="espío a Ana o a Bea")
    night.close()
    assert "Ha dejado la partida Eva (Pasajero)" in night.last("Capítulo 1")
    scene.answer("yes")
    night.all_vote("Ana", but=["Ana", "Dani"])
    night.master(close_turn, False)
    epilogue = night.last("Epílogo")
    assert "Muertes: Eva (Pasajero)" in epilogue
    assert [line.split(": ")[1] for line in epilogue.split("Correcciones")[1].splitlines()[1:]] == [
        "dio de baja a Eva.",
        "cedió el puesto de Gala a Hugo.",
        "puso una tarjeta a Carlos.",
        "libró de una tarjeta a Dani.",
    ]
