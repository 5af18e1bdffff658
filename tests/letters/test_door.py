"""Marisa runs Titanic from her phone."""

import re

import pytest
from sqlalchemy import select

from conteur.errors import UserError
from conteur.practice.mailbox import reply_to
from conteur.service import notices
from conteur.service.actions.finding import table_named
from conteur.service.chapters.held import held_chapters
from conteur.service.views import status
from conteur.store.masters import Act
from conteur.story import markup
from tests.service.scene import CAST, HOUR, MINUTE

slow = pytest.mark.slow
ADDRESS = "marisa@example.org"
WITH_MARISA = {"Marisa" if name == "Ana" else name: role for name, role in CAST.items()}


def acts(scene):
    with scene.context.database.transaction() as session:
        return [(act.who, act.door, act.verb) for act in session.scalars(select(Act))]


def ask_about_a_card(game, player="2"):
    """The daemon asks whether to deal a card after all."""
    with game.table() as table:
        timer = table.state.next_timer()
        debts = tuple(debt for debt in table.rules.debts(table.state, timer) if debt.seat == player)
        table.tell(notices.CardsInDoubt(timer.turn, debts, "outage", None, False))
    game.scene.wait()
    return game.scene.questions()[-1].number


def test_several_lines_are_done_and_logged_and_a_players_are_not(scene, day):
    due = day.due
    scene.ask("Eva", "Ana vota a Dani\nplazo +6h")
    scene.ask("Curioso", "máster: Ana vota a Dani")
    assert (day.votes, day.due, scene.news("Curioso")) == ({}, due, "")
    told = scene.ask("Marisa", "Hola:\nana vota a FERMIN\nplazo +6h\nGracias\nMarisa\n[quote]mata a Eva[/quote]")
    assert "Fermín" in told
    assert (day.votes, day.due) == ({"Ana": "Fermín"}, due + 6 * HOUR)
    assert acts(scene) == [("Marisa", "message", "vote"), ("Marisa", "message", "deadline")]


def test_one_bad_line_stops_them_all_and_gets_the_nearest_choices(scene, day):
    assert "Carlos" in scene.ask("Marisa", "Ana vota a Dani\nBea vota a Carls")
    assert "perdona a Ana" in scene.ask("Marisa", "Ana vota a Dani\nperdnoa a Bea")
    assert "manana" in scene.ask("Marisa", "Ana vota a Dani\nplazo mañna 22:00")
    assert (day.votes, acts(scene)) == ({}, [])


def test_a_death_waits_for_her_yes_which_counts_once(scene, day):
    assert "Responde «sí»" in scene.ask("Marisa", "Ana vota a Eva\nmata a Dani")
    assert (day.dead, day.votes) == ([], {})
    scene.ask("Marisa", "Sí, gracias")
    assert (day.dead, day.votes) == (["Dani"], {"Ana": "Eva"})
    assert "No hay nada" in scene.ask("Marisa", "sí")


@slow
@pytest.mark.parametrize("between", ["no", "annuler", "estado", "mejor espera un poco"])
def test_anything_else_drops_the_request(scene, day, between):
    scene.ask("Marisa", "mata a Dani")
    scene.ask("Marisa", between)
    assert "No hay nada" in scene.ask("Marisa", "sí")
    assert day.dead == []


@slow
def test_a_yes_that_comes_too_soon_or_too_late_is_asked_for_again(scene, day):
    scene.write("Marisa", "mata a Dani")
    assert scene.ask("Marisa", "sí").count("Responde «sí»") == 2
    scene.wait(2 * HOUR)
    assert "Responde «sí»" in scene.ask("Marisa", "sí")
    assert day.dead == []


@slow
def test_a_message_that_she_edits_does_not_run_again(scene, day):
    due, message = day.due, scene.write("Marisa", "plazo +1h")
    scene.wait()
    message.text = "plazo +2h"
    scene.restart()
    scene.wait()
    assert day.due == due + HOUR


@slow
def test_the_bots_words_below_hers_are_not_commands(scene, day):
    help_text = scene.ask("Marisa", "ayuda")
    assert "mata a Luis" in help_text
    scene.ask("Marisa", f"Ana vota a Eva\n\n{help_text}")
    assert [verb for *_, verb in acts(scene)] == ["vote"]
    assert "+6h" in scene.ask("Marisa", "ayuda plazo")


@slow
def test_she_answers_a_question_by_replying_and_a_yes_never_answers_two(scene, day):
    scene.ask("Marisa", "mata a Dani")
    number = ask_about_a_card(day)
    assert f"respuesta {number} sí" in scene.ask("Marisa", "sí")
    assert (day.dead, len(scene.questions())) == ([], 1)
    scene.ask("Marisa", "confirmo")
    assert (day.dead, len(scene.questions())) == (["Dani"], 1)
    scene.ask("Marisa", f"respuesta {number} no")
    scene.wait()
    ask_about_a_card(day, "3")
    scene.ask("Marisa", "Sí, gracias")
    assert (scene.questions(), day.cards) == ([], [("Carlos", "abstention")])


@slow
def test_a_late_answer_does_not_land_on_a_newer_question(scene, day):
    ask_about_a_card(day)
    with day.table() as table:
        table.withdraw_questions()
    scene.wait(HOUR)
    number = ask_about_a_card(day, "3")
    assert f"respuesta {number} sí" in scene.ask("Marisa", "sí")
    assert (len(scene.questions()), day.cards) == (1, [])


@slow
def test_with_two_games_she_names_one_or_is_asked(scene):
    proa, popa = scene.resume_game(name="Proa"), scene.start_game(name="Popa")
    first, second = proa.due, popa.due
    assert "Proa, Popa" in scene.ask("Marisa", "plazo +1h")
    scene.ask("Marisa", "popa")
    scene.ask("Marisa", "Proa: plazo +2h")
    scene.ask("Marisa", "plazo +2h en Proa")
    scene.ask("Marisa", "plazo +4h", subject="Re: Popa · Noche 1")
    assert (proa.due, popa.due) == (first + 4 * HOUR, second + 5 * HOUR)


@slow
def test_only_those_who_run_it_now_are_obeyed(scene):
    proa, popa = scene.resume_game(name="Proa"), scene.start_game(name="Popa", master="Olga")
    first, second = proa.due, popa.due
    assert "no diriges Proa" in scene.ask("Olga", "Proa: plazo +1h")
    assert "no diriges Proa" in scene.ask("Olga", "plazo +1h", subject="Re: Proa")
    scene.ask("Zoe", "plazo +1h")
    scene.ask("Marisa", "añade a Zoe como máster")
    scene.ask("Marisa", "sí")
    scene.wait(5 * MINUTE)
    scene.ask("Zoe", "plazo +1h")
    scene.ask("Marisa", "quita a Zoe como máster")
    scene.ask("Marisa", "sí")
    scene.ask("Zoe", "plazo +1h")
    assert (proa.due, popa.due) == (first + HOUR, second)
    assert ("Zoe", "message", "deadline") in acts(scene)


@slow
def test_a_master_who_plays_keeps_her_own_orders(scene):
    game = scene.resume_game(WITH_MARISA)
    scene.ask("Marisa", "espío a Eva")
    assert [order.action for order in game.state.orders] == ["spy"]
    assert "«máster» o «jugador»" in scene.ask("Marisa", "matar a Dani")
    assert "Dani" in scene.ask("Marisa", "jugadora")
    assert "Responde «sí»" not in scene.ask("Marisa", "mato a Dani")
    assert "Responde «sí»" not in scene.ask("Marisa", "jugadora: matar a Dani")
    assert (game.dead, acts(scene)) == ([], [])
    scene.ask("Marisa", "máster: matar a Dani")
    scene.ask("Marisa", "sí")
    assert game.dead == ["Dani"]


@slow
def test_only_a_host_creates_a_game_and_never_from_an_old_message(stage):
    scene = stage(board={"game_master": "Marisa"})
    topic = scene.board.new_topic(scene.member("Marisa"), "Proa", "Empezamos.")
    for name in CAST:
        scene.member(name)
    scene.write("Marisa", f"abrir inscripciones titanic {topic.url}")
    scene.clock.advance_to(scene.now + HOUR)
    scene.wait(10 * MINUTE)
    form = f"crear partida titanic\ntema: {topic.url}\nnombre: Proa\njugadores: {', '.join(CAST)}\ncloses_at = 21:00"
    assert scene.news("Marisa") == scene.ask("Ana", form) == ""
    assert "joueurs:" in scene.ask("Marisa", "créer une partie")
    assert "Fermín" in scene.ask("Marisa", form)
    assert status.game_reports(scene.context, True) == []
    assert "Proa está creada" in scene.ask("Marisa", "sí")
    scene.wait_for(lambda: scene.messages("Gala"))
    assert acts(scene) == [("Marisa", "message", "create")]


@slow
def test_by_mail_it_takes_her_code_then_her_token_and_her_address(stage):
    scene = stage(mail=True, config={"console": {}})
    game = scene.resume_game()
    due = game.due

    def by_mail(text, sender=ADDRESS, no_token=False):
        raw = reply_to(scene.mails(ADDRESS)[-1], sender, text)
        scene.post_office.deliver(re.sub(rb"ct-\w+", b"x", raw) if no_token else raw)
        scene.wait()
        return scene.mails(ADDRESS)[-1].get_content()

    assert "código" in scene.ask("Marisa", f"mi correo es {ADDRESS}")
    by_mail("plazo +1h")
    scene.confirm_address("Marisa", ADDRESS)
    by_mail("plazo +1h", sender="ana@example.org")
    assert "solo obedezco" in by_mail("plazo +1h", no_token=True)
    assert game.due == due
    by_mail("plazo +1h")
    assert "Responde «sí»" in by_mail("mata a Dani")
    by_mail("sí")
    assert (game.due, game.dead) == (due + HOUR, ["Dani"])
    assert acts(scene) == [("Marisa", "mail", "deadline"), ("Marisa", "mail", "kill")]
    scene.news("Marisa")
    assert "http" not in by_mail("consola")
    assert "abre tu consola" in scene.news("Marisa")
    scene.ask("Eva", "¿Cuándo acaba la noche, Marisa? Tengo una duda con las reglas.")
    assert "Tengo una duda" in scene.mails(ADDRESS)[-1].get_content()
    assert scene.mails("ana@example.org") == []


@slow
def test_a_host_who_only_plays_is_a_player_until_she_asks_for_a_game(stage):
    scene = stage(board={"game_master": "Marisa"})
    game = scene.resume_game(WITH_MARISA, master="Olga")
    scene.ask("Marisa", "matar a Dani")
    scene.ask("Marisa", "Máster: ¿cuándo acaba la noche? Tengo una duda con las reglas.")
    assert "Tengo una duda" in scene.news("Olga")
    scene.ask("Marisa", "máster: pausa")
    assert (game.dead, acts(scene)) == ([], [])
    assert "reglas:" in scene.ask("Marisa", "crear partida")


@slow
def test_drafts_are_shown_as_they_will_look_and_the_log_tells_of_nothing_that_was_only_offered(scene, day, caplog):
    caplog.set_level("INFO", "conteur")
    day.act("review")
    scene.ask("Marisa", "cancela la partida")
    assert "now cancelled" not in caplog.text
    for name in CAST:
        day.act("vote", player=name, target="Bea" if name == "Ana" else "Ana")
    day.close()
    with table_named(scene.context, day.name, even_if_over=True) as table:
        held_chapters(table.session, table.game)[0].story = markup.bold("la mar")
    assert "\nla mar\n" in scene.ask("Marisa", "borradores")
    assert caplog.text.count("a draft waits") == 1


@slow
def test_a_game_is_named_with_a_phones_apostrophe(scene):
    scene.start_game(name="L'Ombre")
    with table_named(scene.context, "l’ombre") as table:
        assert table.game.name == "L'Ombre"
    with pytest.raises(UserError, match="already a game named L'Ombre"):
        scene.start_game(name="L’Ombre")
