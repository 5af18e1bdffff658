"""The history, the forecast and the export."""

from sqlalchemy import func, select

from conteur.service.views.forecast import forecast
from conteur.store.masters import Act
from conteur.store.tables import JournalEntry, Outgoing
from tests.undo.looking import exported, facts, steps, told


def test_the_history_says_who_did_what_and_through_which_door(day):
    day.vote("Bea", "Ana")
    day.scene.wait()
    day.act("kill", player="Gala")
    assert told(day, limit=3) == [
        ("Marisa", "Took Gala out of the game.", 2, False),
        ("Bea", "Voted for Ana.", None, False),
        (None, "End of night 1.", 1, False),
    ]
    assert [step.door for step in steps(day, limit=2)] == ["command line", None]
    assert told(day, limit=1, offset=2) == told(day)[2:3]


def test_orders_leave_no_trace_in_the_history_unless_she_asks(night):
    before = told(night)
    night.order(Ana="mato a Dani", Bea="protejo a Eva")
    assert told(night) == before
    assert ("Ana", "Sent an order: matar a Dani.", None, False) in told(night, secrets=True)
    night.act("kill", player="Gala")
    assert steps(night)[0].number == 1


def test_a_forecast_looks_past_a_tie_and_changes_nothing(day):
    day.vote("Bea", "Dani"), day.vote("Dani", "Eva")
    day.scene.wait()
    with day.table() as table:
        counts = [select(func.count()).select_from(kind) for kind in (JournalEntry, Outgoing, Act)]
        before = [table.session.scalar(count) for count in counts]
        assert len(forecast(table).posts) == 2
        assert [table.session.scalar(count) for count in counts] == before
    foretold = facts(day)
    assert foretold[0] == "The vote would be tied between: Dani, Eva."
    assert "Ana would get a card for not voting." in foretold
    day.act("close"), day.act("close")
    assert foretold[1] == f"{day.dead[0]} (Pasajero) would die."


def test_the_export_is_enough_to_finish_by_hand(day):
    day.vote("Bea", "Ana")
    day.order(Ana="mato a Eva")
    day.act("kill", player="Gala")
    text = exported(day, "es")
    for line in ("• Bea: Doctora", "• Gala: Pasajero", "• Ana (2): Bea", "• Ana: matar a Eva", "próxima: Dani"):
        assert line in text
    assert "Lázaro sigue sin gastar" in text
    assert "hasta el lunes 13 de abril a las 22:00" in text
