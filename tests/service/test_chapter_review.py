"""She reads each chapter before the table does."""

import pytest

from conteur.errors import UserError
from conteur.service.actions.finding import table_named
from conteur.service.views.drafts import preview_chapter, waiting_chapters
from conteur.story.markup import write
from tests.service.scene import DAY, HOUR, MINUTE, plain


def drafts(game):
    with table_named(game.scene.context, game.name, even_if_over=True) as table:
        return waiting_chapters(table)


def verdict_waits(game, lynched="Gala"):
    game.act("review")
    game.all_vote(lynched)
    game.scene.skip_news()
    game.close()
    return game


@pytest.fixture
def dawn(night):
    """The first chapter waits. Nobody has died, and Carlos has a finding."""
    night.act("review")
    night.order(Ana="espío a Dani", Bea="protejo a Dani", Carlos="espío a Dani")
    night.scene.skip_news()
    night.close()
    return night


def test_she_gets_the_draft_and_nobody_else_hears_anything(scene, dawn):
    told = scene.news("Marisa")
    assert all(words in told for words in ("Capítulo 1", "En claro", "aprobar 1", "lo publicaré tal cual"))
    assert not dawn.posts("Capítulo 1")
    assert scene.news("Carlos") == ""
    (draft,) = drafts(dawn)
    assert "on its way" in dawn.act("approve")
    assert plain(draft.story) in dawn.last("Capítulo 1")
    assert "Dani" in scene.news("Carlos")
    assert dawn.timer.running
    with pytest.raises(UserError, match="No draft is waiting"):
        dawn.ask("approve")


def test_a_death_shows_nowhere_before_the_verdict(scene, day):
    verdict_waits(day)
    assert (day.dead, day.turn, day.report.due) == ([], "day-1", None)
    assert scene.news("Gala") == scene.ask("Ana", "mato a Gala") == scene.ask("Eva", "estado") == ""
    day.act("approve")
    assert day.dead == ["Gala"]
    assert all(scene.news(name) for name in ("Gala", "Ana", "Eva"))


def test_her_story_is_only_text_and_the_facts_follow_it(dawn):
    story = "Una noche **muy** larga. [color=red]Ana[/color] {{ 7*7 }} [i]ronca[/i]. [b]Fin"
    with dawn.table() as table:
        preview = write(preview_chapter(table, 1, story), "bbcode")
    assert dawn.ask("rewrite", text=story).to_agree
    assert len(drafts(dawn)) == 1
    dawn.act("rewrite", text=story)
    (post,) = dawn.posts("Capítulo 1")
    assert post.text == preview
    assert "[b]muy[/b] larga. [\u200bcolor=red]Ana[\u200b/color] {{ 7*7 }} [i]ronca[/i]. [\u200bb]Fin" in post.text
    assert plain(post.text).split("Fin\n\n")[1].startswith("En claro\nMuertes de la noche 1: ninguna.")


@pytest.mark.slow
def test_a_draft_that_she_copied_whole_has_one_heading_and_one_set_of_facts(dawn):
    (draft,) = drafts(dawn)
    dawn.act("rewrite", text=f"Capítulo 1\n\nOtra cosa.\n\n{write(draft.facts, 'plain')}")
    text = dawn.last("Otra cosa")
    assert (text.count("Capítulo 1"), text.count("En claro")) == (1, 1)


@pytest.mark.slow
def test_a_mistake_changes_nothing(dawn):
    for verb, arguments, error in [
        ("approve", {"number": 9}, "1 for “Capítulo 1”"),
        ("rewrite", {"text": " [b] [/b] "}, "empty"),
        ("rewrite", {"text": "a" * 50_001}, "at most"),
        ("own-chapter", {"link": dawn.topic.url}, "names no post"),
    ]:
        with pytest.raises(UserError, match=error):
            dawn.ask(verb, **arguments)
    assert [draft.hers for draft in drafts(dawn)] == [False]


def test_the_vote_opens_from_her_own_post(scene, dawn):
    dawn.post("Marisa", "Un momento, que escribo.")
    scene.wait(10 * MINUTE)
    dawn.act("own-chapter")
    dawn.vote("Eva", "Ana")
    scene.wait()
    assert (scene.news("Carlos"), dawn.posts("Muertes de la noche")) == ("", [])
    dawn.post("Marisa", "Amanece en el Atlántico.")
    scene.clock.advance_to(scene.now + MINUTE / 6)
    dawn.vote("Bea", "Gala")
    scene.wait()
    assert dawn.last("Muertes de la noche").startswith("En claro")
    assert dawn.votes == {"Bea": "Gala"}
    assert "Dani" in scene.news("Carlos")


@pytest.mark.slow
def test_a_link_must_lead_to_a_post_of_hers(scene, dawn):
    his, hers = dawn.post("Ana", "Capítulo falso"), dawn.post("Marisa", "Amanece.")
    scene.wait(10 * MINUTE)
    dawn.act("own-chapter", link=scene.adapter.post_url(his.id))
    assert "No encuentro tu capítulo" in scene.news("Marisa")
    dawn.act("own-chapter", link=scene.adapter.post_url(hers.id))
    assert dawn.state.ballot.opened_at == hers.sent_at


def test_she_sleeps_and_the_draft_goes_with_a_full_day_to_vote(scene, dawn):
    scene.run_until(scene.now + 7 * HOUR)
    (chapter,) = dawn.posts("Capítulo 1")
    assert 6 * HOUR <= chapter.sent_at - dawn.queued("DraftReady")[0].created_at < 6 * HOUR + MINUTE
    assert len(dawn.posts("se retrasa")) == 1
    assert "lo publico tal cual" in scene.news("Marisa")
    assert dawn.due - chapter.sent_at >= DAY
    assert f" {dawn.due.day} de abril" in plain(chapter.text)
    assert not dawn.posts("Cambio de plazo")


@pytest.mark.slow
def test_nothing_goes_by_default_during_a_pause(scene, dawn):
    dawn.act("pause")
    scene.run_until(scene.now + 9 * HOUR)
    assert len(drafts(dawn)) == 1
    dawn.act("resume")
    assert drafts(dawn)[0].default_at > scene.now + 5 * HOUR


@pytest.mark.slow
def test_a_game_that_holds_says_so_and_reminds_her_once(stage):
    scene = stage(timing={"if_no_answer": "hold"})
    game = verdict_waits(scene.resume_game().quiet_first_night())
    assert "La partida esperará" in scene.news("Marisa")
    scene.run_until(scene.now + 3 * DAY)
    assert scene.news("Marisa").count("sigue esperando") == len(game.posts("se retrasa")) == 1
    assert (game.dead, game.cards) == ([], [])


def test_the_ending_waits_too_and_keeps_its_order(scene, day):
    verdict_waits(day, "Ana")
    assert (day.report.stage, day.report.winner) == ("playing", None)
    verdict, epilogue = drafts(day)
    with pytest.raises(UserError, match="Say which"):
        day.ask("approve")
    assert "will follow" in day.act("rewrite", text="Y colorín colorado.", number=epilogue.number)
    assert not day.posts("colorado")
    day.act("own-chapter", number=verdict.number)
    day.post("Marisa", "Ana cae por la borda.")
    scene.wait()
    assert [plain(post.text)[:16] for post in day.posts()[-2:]] == ["El pasaje lincha", "Titanic · Epílog"]
    assert day.report.winner == "green"


@pytest.mark.slow
def test_the_ending_goes_by_default_although_the_game_is_over(scene, day):
    verdict_waits(day, "Ana")
    scene.run_until(scene.now + 7 * HOUR)
    assert len(day.posts("se retrasa")) == len(day.posts("Epílogo")) == 1


@pytest.mark.slow
def test_a_story_too_long_for_one_post_still_comes_before_the_epilogue(stage):
    scene = stage(max_length=3000)
    game = verdict_waits(scene.resume_game().quiet_first_night(), "Ana")
    before = len(game.posts())
    game.act(
        "rewrite", text="\n\n".join(f"Ola {n}. " + "Mar. " * 100 for n in range(14)), number=drafts(game)[0].number
    )
    game.act("approve")
    told = "\n".join(plain(post.text) for post in game.posts()[before:])
    places = [told.index(words) for words in (*(f"Ola {n}." for n in range(14)), "El pasaje lincha a", "Epílogo")]
    assert places == sorted(places)


@pytest.mark.slow
@pytest.mark.parametrize("words", ["aprobar 1", "reescribir 1: Amanece.\nHace frío.", "publico yo 1"])
def test_she_answers_as_the_draft_told_her_to(scene, dawn, words):
    assert scene.ask("Ana", words) == ""
    assert len(drafts(dawn)) == 1
    scene.ask("Marisa", words)
    if "reescribir" in words:
        scene.ask("Marisa", "sí")
        assert "Amanece.\nHace frío." in dawn.last("Capítulo 1")
    dawn.post("Marisa", "Buenos días.")
    scene.wait()
    assert dawn.timer.running


@pytest.mark.slow
def test_a_verdict_that_she_undoes_in_draft_is_never_told(scene, day):
    verdict_waits(day).act("undo")
    assert (drafts(day), day.turn, day.dead, day.posts("lincha a")) == ([], "day-1", [], [])
    assert "Gala" not in scene.news("Gala")
    assert scene.ask("Eva", "estado")
