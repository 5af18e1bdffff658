import pytest

from conteur.errors import UserError
from tests.chronicle.test_through_the_daemon import open_scene, told
from tests.service.scene import DAY, HOUR, MADRID, MINUTE


def test_a_pause_outlasts_the_deadline_and_votes_still_count(scene, day):
    left = day.due - scene.now
    day.act("pause")
    assert day.posts("en pausa")
    scene.wait(5 * DAY)
    assert (day.turn, day.cards, day.queued("Reminder"), scene.questions()) == ("day-1", [], [], [])
    day.all_vote("Ana")
    assert len(day.votes) == 7
    for verb, arguments in (("pause", {}), ("close", {}), ("deadline", {"time": "+1h"})):
        with pytest.raises(UserError, match="paused"):
            day.ask(verb, **arguments)
    resumed_at = scene.now
    day.act("resume")
    assert abs(day.due - resumed_at - left) <= MINUTE
    hour = f"{day.due.astimezone(MADRID):%H:%M}"
    assert hour in day.last("Se reanuda")
    assert hour in day.last("Recuento")
    day.close()
    assert (day.dead, day.posts("Cambio de plazo")) == (["Ana"], [])


def test_an_order_is_taken_after_the_old_deadline(scene, night):
    night.act("pause")
    scene.wait(4 * DAY)
    receipt = scene.ask("Bea", "protejo a Dani")
    assert "proteger a Dani" in receipt
    assert "en pausa" in receipt
    with pytest.raises(UserError, match="Did you mean"):
        night.ask("resume", time="mañama 22:00")
    night.act("resume", time="mañana a las 22:00")
    assert f"{night.due.astimezone(MADRID):%d %H:%M}" == f"{(scene.now + DAY).astimezone(MADRID):%d} 22:00"
    with pytest.raises(UserError, match="not paused"):
        night.ask("resume")


@pytest.mark.slow
def test_a_question_keeps_its_wait_and_the_last_minutes_grow_to_two_hours(scene, day):
    day.close()
    (question,) = scene.questions()
    day.act("pause")
    scene.wait(3 * DAY)
    assert [each.number for each in scene.questions()] == [question.number]
    day.act("resume")
    assert (scene.questions(), day.turn) == ([], "day-1")
    assert day.due - scene.now > 2 * HOUR - 5 * MINUTE


@pytest.mark.slow
@pytest.mark.parametrize("time", ["", "+10 min"])
def test_the_witch_keeps_her_time_after_a_pause(village, time):
    scene = village()
    game = scene.start_game()
    lock, dawn = (game.state.timers[name].due for name in ("wolves-1", "night-1"))
    game.act("pause")
    scene.wait(2 * DAY if not time else MINUTE)
    game.act("resume", time=time)
    timers = game.state.timers
    assert timers["night-1"].due - timers["wolves-1"].due == dawn - lock
    assert timers["wolves-1"].due > scene.now
    assert game.last("La partie reprend").count("prend fin") == 2


@pytest.mark.slow
def test_no_scene_times_out_in_a_pause(chronicle):
    scene, topics = chronicle.scene, [open_scene(chronicle, "Cave", "Albin"), open_scene(chronicle, "Toit", "Boris")]
    before = dict(chronicle.state.timers)
    chronicle.act("pause")
    scene.wait(5 * DAY)
    assert (chronicle.state.timers, scene.news("Ana")) == (before, "")
    chronicle.act("resume")
    assert all(timer.due - before[name].due >= 5 * DAY for name, timer in chronicle.state.timers.items())
    assert all("avril" in told(topic)[-1] for topic in topics)
    assert chronicle.posts("La partie reprend")
