from conteur.rules.challenges import commands as c
from conteur.rules.challenges.events import ChallengeResult, ChronicleEnded, ScenarioEnded
from conteur.rules.challenges.memories import Form
from tests.rules.challenges.table import Table, one


def quick_table():
    table = Table()
    table.never_retest()
    return table


def fight(table, actor, defender, own="rock", other="scissors"):
    return one(ChallengeResult, table.fight(actor, defender, own, other))


def test_a_result_recalls_what_came_before_it_whoever_acted():
    table = quick_table()
    assert fight(table, "Aude", "Basile").past.rivalry is None
    assert fight(table, "Basile", "Aude", "rock", "paper").past.rivalry.score == (1, 0)
    assert fight(table, "Garde", "Aude", "rock", "rock").narrow

    past = fight(table, "Basile", "Aude").past
    assert (past.settled, past.forms) == (3, (Form("Basile", 0, 2, -2), Form("Aude", 2, 1, -1)))
    assert (past.rivalry.leader, past.rivalry.score, past.rivalry.last.narrow) == ("Aude", (2, 0), False)


def test_a_result_says_what_retests_did_and_counts_once():
    def after_a_retest(table, answer):
        table.fight("Aude", "Basile", "rock", "paper")
        table.play(c.AskRetest, "Aude", "Tir", "rock")
        table.play(*answer)
        (loser,) = (name for name, _ in table.awaited)
        result = one(ChallengeResult, table.play(c.PassWindow, loser))
        assert table.state.annals.settled == 1
        return result.retested

    assert after_a_retest(Table(), (c.ThrowSign, "Basile", "scissors")) == "overturned"
    assert after_a_retest(Table(), (c.ThrowSign, "Basile", "paper")) == "upheld"
    assert after_a_retest(Table(), (c.CounterRetest, "Basile", "Esquive")) == "countered"


def test_a_wound_is_recalled_once_and_only_if_it_was_announced_and_is_not_healed():
    table = quick_table()
    table.state.characters["Basile"].wounds.append("from before the daemon took over")
    table.do(c.NoteWound("Aude", "entaille"))
    assert [form.fresh_wound for form in fight(table, "Aude", "Basile").past.forms] == ["entaille", None]
    assert fight(table, "Aude", "Basile").past.forms[0].fresh_wound is None
    table.do(c.NoteWound("Aude", "bosse"))
    table.do(c.HealWound("Aude", "bosse"))
    assert fight(table, "Aude", "Basile").past.forms[0].fresh_wound is None
    assert one(ChronicleEnded, table.do(c.EndChronicle())).recap.wounded == ("Aude",)


def test_a_new_scenario_starts_a_new_night_and_keeps_old_scores():
    table = quick_table()
    first = fight(table, "Aude", "Basile")
    ended = one(ScenarioEnded, table.do(c.EndScenario()))
    assert (ended.settled, ended.last_winner) == (1, "Aude")
    table.do(c.OpenScenario())
    past = fight(table, "Aude", "Basile").past
    assert (past.scenario, past.settled, past.rivalry.last.scenario) == (2, 0, 1)
    last = fight(table, "Garde", "Côme")

    recap = one(ChronicleEnded, table.do(c.EndChronicle())).recap
    assert (recap.settled, recap.first.action, recap.last.action) == (3, first.action, last.action)
    assert (recap.forms[0], recap.rivalry.score) == (Form("Aude", 2, 0, 2), (2, 0))
