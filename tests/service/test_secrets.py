"""What the table, the operator and a curious player can learn: nothing that the rules keep hidden."""

import logging
import random
import re
from dataclasses import asdict

import pytest
from sqlalchemy import select

from conteur.rules.titanic.cast import SPECIAL
from conteur.service.actions.players import remove_player
from conteur.store.tables import Outgoing
from tests.service.scene import CAST, HOUR, MINUTE, SECOND, plain, server_error

POLITICAL = CAST | {"Gala": "politico"}


def public_record(game):
    """Every post and edit: when it was queued, when the board showed it, and its text."""
    with game.scene.context.database.transaction() as session:
        rows = session.scalars(select(Outgoing).where(Outgoing.kind.in_(["post", "edit"])).order_by(Outgoing.id)).all()
    url = game.scene.board.url
    return [(row.created_at, row.sent_at, re.sub(r"p=\d+#p\d+", "", row.text.replace(url, ""))) for row in rows]


def test_a_forgotten_order_is_a_private_matter(scene, night):
    night.order(Ana="espío a Dani", Carlos="espío a Dani")
    night.close()
    assert night.cards == [("Bea", "inaction")]
    told = scene.news("Bea")
    assert "Aún no tengo tu orden" in told
    assert "tarjeta amarilla" in told
    assert "Tarjetas amarillas: ninguna" in night.last("Capítulo 1")
    assert len(night.posts()) == 3


def test_no_night_closes_early(scene, night):
    due = night.due
    night.order(Ana="espío a Dani", Bea="protejo a Dani", Carlos="espío a Dani")
    night.master(remove_player, "Ana")
    scene.run_until(due - SECOND)
    assert night.turn == "night-1"
    scene.wait()
    assert night.report.winner == "green"


def test_an_order_that_will_be_blocked_gets_the_usual_receipt_at_the_usual_time(stage):
    receipts = []
    for strippers_order in ("bloqueo a Bea", "bloqueo a Eva"):
        scene = stage()
        scene.resume_game(CAST | {"Gala": "stripper"}).order(Gala=strippers_order)
        scene.ask("Bea", "protejo a Dani")
        receipts.append((scene.messages("Bea")[-1].text, scene.messages("Bea")[-1].sent_at))
    assert receipts[0] == receipts[1]


def test_a_vote_worth_nothing_is_counted_in_public_like_any_other(stage):
    seen = []
    for role in ("hibrido", "pasajero"):
        scene = stage()
        game = scene.start_game(CAST | {"Gala": role, "Eva": "hibrido" if role == "pasajero" else "pasajero"})
        game.master(remove_player, "Ana")
        game.order(Bea="protejo a Dani", Carlos="espío a Dani")
        game.close()
        scene.skip_news()
        game.vote("Gala", "Dani")
        scene.wait()
        assert "Dani, 2 puntos" in game.last("Recuento")
        assert scene.news("Gala") == ""
        seen.append(public_record(game))
    assert seen[0] == seen[1]


def test_a_redirect_lynches_the_runner_up_and_the_count_stays_as_posted(scene):
    game = scene.resume_game(POLITICAL)
    game.order(Gala="cambio el voto de Ana a Eva")
    game.quiet_first_night()
    for voter, target in zip(CAST, ["Dani"] * 4 + ["Eva"] * 3, strict=True):
        game.vote(voter, target)
    scene.wait()
    assert scene.news("Ana") == ""
    game.close()
    verdict = game.last("Veredicto")
    assert game.dead == ["Eva"]
    for text in (verdict, game.last("Recuento")):
        assert "Dani, 8 puntos" in text
        assert "Eva, 6 puntos" in text
    assert "poderes que pueden alterarlos" in verdict


def test_a_night_without_a_death_reads_the_same_whatever_the_cause(stage):
    chapters = set()
    for orders in (
        {"Ana": "mato a Dani", "Bea": "protejo a Dani", "Gala": "paso"},
        {"Ana": "espío a Dani", "Bea": "protejo a Dani", "Gala": "disparo a Ana"},
        {"Ana": "bloqueo a Gala", "Bea": "protejo a Dani", "Gala": "disparo a Eva"},
        {"Ana": "espío a Dani", "Bea": "protejo a Dani", "Gala": "paso"},
    ):
        game = stage().resume_game(CAST | {"Gala": "justiciera", "Carlos": "pasajero"})
        game.order(**orders)
        game.close()
        assert game.dead == []
        chapters.add(game.last("Capítulo 1"))
    assert len(chapters) == 1


def test_logs_and_status_show_no_role_no_order_and_no_sender(scene, caplog):
    caplog.set_level(logging.DEBUG, "conteur")
    game = scene.start_game()
    scene.board.lose_next_answer()
    game.order(Ana="mato a Eva", Carlos="espío a Dani o a Gala")
    scene.member("Bea").accepts_messages = False
    reports = [asdict(game.report)]
    game.close()
    reports.append(asdict(game.report))
    shown = caplog.text + str([{key: value for key, value in report.items() if key != "alive"} for report in reports])
    assert "night-1 closed" in shown
    assert "did not go" in shown
    for secret in (*CAST, *CAST.values(), "mato", "kill", "spy"):
        assert not re.search(rf"\b{secret}\b", shown, re.IGNORECASE)


@pytest.mark.parametrize("text", ["Os lo digo ya: soy la Doctora", "Esta noche protejo a Eva"])
def test_a_claim_in_the_topic_is_shown_to_the_master_alone(scene, day, text):
    posts = [post.text for post in day.posts()]
    day.post("Bea", text)
    scene.wait()
    assert "Puede que Bea haya revelado" in scene.news("Marisa")
    assert scene.news("Bea") == ""
    assert [post.text for post in day.posts()] == posts
    assert day.state.orders == day.cards == []


def tied_day(scene):
    """Gala, the Político, died in the night. Dani and Eva are tied."""
    game = scene.resume_game(POLITICAL)
    game.order(Ana="mato a Gala", Bea="protejo a Dani", Carlos="espío a Ana", Gala="cambio el voto de Ana a Bea")
    game.close()
    for voter, target in zip(list(CAST)[:6], ["Dani", "Eva"] * 3, strict=True):
        game.vote(voter, target)
    game.close()
    return game


def test_a_tie_reads_the_same_whether_the_dead_politico_broke_it_or_lots_did(stage):
    by_lots = tied_day(stage())
    by_choice = stage().restore(by_lots.scene.snapshot(by_lots))
    by_lots.scene.restart()
    assert "Hay empate" in by_lots.scene.news("Gala")
    by_lots.close()
    (lynched,) = set(by_lots.dead) - {"Gala"}

    hour_ends = by_choice.due
    assert "Anotado" in by_choice.scene.ask("Gala", lynched)
    by_choice.scene.run_until(hour_ends - SECOND)
    assert not by_choice.posts("Veredicto")
    by_choice.close()
    assert by_choice.state.days[0].decided_by == "politico"
    assert by_choice.last("Veredicto") == by_lots.last("Veredicto")


def test_the_master_may_settle_a_tie_by_name(scene):
    game = scene.start_game(CAST | {"Hugo": "pasajero"}, unbroken_tie="master").quiet_first_night()
    for voter, target in zip(game.players, ["Dani", "Eva"] * 4, strict=True):
        game.vote(voter, target)
    game.close()
    assert scene.questions()[0].choices == ["lots", "Dani", "Eva"]
    scene.answer("eva")
    game.close()
    assert game.dead == ["Eva"]


def play_with_hidden_facts(scene, public_seed, hidden_seed):
    """Who votes for whom, and who dies, follow from one seed. All that the table can't see follows from the other."""
    public, hidden = random.Random(public_seed), random.Random(hidden_seed)
    names = ["Ana", "Bea", "Carlos", "Dani", "Eva", "Fermín", "Gala", "Hugo", "Inés", "Julio", "Kira"]
    victim, lynched, abstainer = public.sample(names, 3)
    survivors = [name for name in names if name not in (victim, lynched)]
    roles = hidden.sample(SPECIAL, len(SPECIAL))
    cast = dict.fromkeys(names, "pasajero") | dict(zip(survivors, roles, strict=True))
    holder = {role: name for name, role in cast.items()}
    game = scene.start_game(cast, seed=f"secret {hidden_seed}")
    first_close = game.due

    def orders(night):
        def other(role):
            return hidden.choice([name for name in survivors if name != holder[role]])

        sectaria = f"mato a {victim}" if night == 1 else f"{hidden.choice(['espío', 'bloqueo'])} a {other('sectaria')}"
        usual = {
            "doctora": f"protejo a {other('doctora')}",
            "espia": f"espío a {other('espia')}",
            "ermitano": f"vigilo a {other('ermitano')}",
            "susurrante": f"susurro a {other('susurrante')}: cuidado",
            "politico": f"cambio el voto de {other('politico')} a {other('politico')}",
            # Taking a killer would cost her life, which is a public fact.
            "stripper": f"bloqueo a {holder[hidden.choice(['doctora', 'espia', 'ermitano', 'politico'])]}",
            "justiciera": f"disparo a {holder['sectaria']}" if night == 2 and hidden.random() < 0.5 else "paso",
        }
        yield holder["sectaria"], sectaria
        for role, text in usual.items():
            # A second private card would kill, which is a public fact.
            lapses = [None, "no sé, a Ana o a Bea", "estado"] if night == 2 else []
            if text := hidden.choice([text, text, *lapses]):
                yield holder[role], text

    def happen(moments):
        for moment, act, arguments in sorted(moments, key=lambda entry: entry[0]):
            scene.run_until(moment - MINUTE)
            scene.clock.advance_to(moment)
            act(*arguments)

    def orders_then_close(night, close):
        # The fast clock skips idle polls. One just before the close keeps the login alive, as the others would.
        poll = (close - 3 * MINUTE, scene.rehearsal.daemon.step, ())
        happen([poll, *((late(close), scene.write, order) for order in orders(night))])

    def late(close):
        """Often so late that the receipt competes with the chapter for the flood clock."""
        return close - hidden.choice([5 * SECOND, 10 * SECOND, 9 * MINUTE, hidden.randint(1, 9) * HOUR + 9 * MINUTE])

    orders_then_close(1, first_close)
    scene.run_until(first_close + 20 * MINUTE)
    day_close = game.due
    voters = [name for name in names if name != abstainer]
    happen((day_close - (10 + turn) * HOUR, game.vote, (name, lynched)) for turn, name in enumerate(voters))
    scene.run_until(day_close - 9.5 * HOUR)
    orders_then_close(2, day_close)
    scene.run_until(day_close + HOUR)
    assert game.turn == "day-2"
    assert sorted(game.dead) == sorted([victim, lynched])
    return game


@pytest.mark.slow
def test_games_that_differ_only_in_hidden_facts_queue_the_same_public_texts_at_the_same_times(stage):
    first, *twins = (play_with_hidden_facts(stage(flood=15), 0, hidden_seed) for hidden_seed in (1, 2, 11))
    assert len(public_record(first)) > 10
    for twin in twins:
        assert first.state.players != twin.state.players
        assert first.state.nights != twin.state.nights
        assert public_record(first) == public_record(twin)
        assert [plain(post.text) for post in first.posts()] == [plain(post.text) for post in twin.posts()]


def test_a_private_message_that_keeps_failing_does_not_delay_the_chapter(stage, snapshots, monkeypatch):
    posted = []
    for doctoras_order in ("protejo a Dani", "gracias"):
        scene = stage()
        night = scene.restore(snapshots["night"])
        night.order(Ana="espío a Dani", Carlos="espío a Dani", Bea=doctoras_order)
        due = night.due
        monkeypatch.setattr(scene.adapter, "send_message", server_error)
        scene.clock.advance_to(due - 10 * SECOND)
        for second in range(-10, 10, 2):
            scene.clock.advance_to(due + second * SECOND)
            scene.rehearsal.daemon.step()
        posted.append(len(night.posts("Capítulo 1")))
    assert posted == [1, 1]
