import pytest

from conteur.errors import UserError
from tests.chronicle.test_through_the_daemon import open_scene
from tests.service.scene import DAY, MADRID


def date_of(moment):
    return f"{moment.astimezone(MADRID):%d/%m}"


def test_a_player_on_holiday_gets_no_reminder_and_no_card(scene, day):
    day.act("excuse", player="Eva", until=date_of(day.due))
    day.act("excuse", player="Fermín")
    day.act("excuse", player="Gala", until="+6 días")
    day.act("excuse", player="Gala", cancel=True)
    assert "ambos incluidos" in scene.news("Eva")
    assert "en este turno" in scene.news("Fermín")
    assert "anulado tu ausencia" in scene.news("Gala")
    day.all_vote("Dani", but=("Eva", "Fermín", "Gala"))
    day.close()
    assert day.cards == [("Gala", "abstention")]
    assert (scene.news("Eva"), scene.news("Fermín")) == ("", "")


def test_the_table_skips_dates(scene, day):
    due = day.due
    day.act("excuse", since=date_of(due), until=date_of(due + DAY))
    assert day.due == due + 2 * DAY
    assert day.posts("Días de descanso")
    assert day.posts("Cambio de plazo")
    day.act("excuse", since=date_of(due), until=date_of(due + 2 * DAY))
    assert day.due == due + 3 * DAY
    day.act("deadline", time=f"{date_of(due)} 20:00")
    assert date_of(day.due) == date_of(due)
    day.act("excuse", cancel=True)
    assert day.posts("Se anula el descanso")


def test_bad_dates_change_nothing(scene, day):
    for arguments, cause in [
        ({}, "Name a player"),
        ({"until": "01/04"}, "has passed"),
        ({"since": "20/04", "until": "18/04"}, "before it begins"),
        ({"until": "20/12"}, "three months"),
        ({"player": "Eva", "until": "viernse"}, "viernes"),
        ({"player": "Eva", "cancel": True}, "no such absence"),
    ]:
        with pytest.raises(UserError, match=cause):
            day.ask("excuse", **arguments)


@pytest.mark.slow
def test_a_later_turn_steps_over_the_dates_too(scene, night):
    holiday = night.due + DAY
    night.act("excuse", since=date_of(holiday))
    opened = night.due
    night.quiet_first_night()
    assert night.due == opened + night.timer.length + DAY


@pytest.mark.slow
def test_a_village_night_steps_over_whole_and_an_excused_wolf_has_no_card(village):
    scene = village()
    game = scene.start_game(cards="both")
    before = {name: timer.due for name, timer in game.state.timers.items()}
    game.act("excuse", until="demain")
    assert {name: timer.due - 2 * DAY for name, timer in game.state.timers.items()} == before
    assert "inclus" in game.last("Relâche")
    game.close()
    assert len(game.state.idle_wolves) == 2
    game.act("excuse", player="Luc")
    assert "pour ce tour" in scene.news("Luc")
    scene.play_until(game, "day-1")
    assert game.cards == [("Rémi", "inaction")]


@pytest.mark.slow
def test_only_the_scenes_of_a_player_who_is_away_wait(chronicle):
    open_scene(chronicle, "Cave", "Albin")
    open_scene(chronicle, "Toit", "Boris")
    before = [timer.due for timer in chronicle.state.timers.values()]
    with pytest.raises(UserError, match="until when"):
        chronicle.ask("excuse", player="Ana")
    chronicle.act("excuse", player="Ana", until="+4 jours")
    assert [timer.due for timer in chronicle.state.timers.values()] == [before[0] + 5 * DAY, before[1]]
    assert "t'attendront" in chronicle.scene.news("Ana")
