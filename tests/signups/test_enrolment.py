"""Seats, the deal, and one game at a time."""

import pytest

from conteur.boards.board import Member
from tests.signups.club import topic


@pytest.fixture
def four(club):
    club.posts = club.join("Ana", "Bea", "Ciro", "Dora", "Eva")
    club.open("uno", "--size", "4")
    club.do("enrol", "uno", "--yes")
    return club


def test_the_proposed_roster_is_the_first_to_sign_up_and_needs_a_yes(club):
    club.join("Ana", "Bea", "Ciro")
    club.open("uno", "--size", "2")
    assert "Proposed: Ana, Bea." in club.refused("enrol", "uno", typed="n\n")
    club.do("enrol", "uno", typed="y\n")
    assert (club.roll()["enrolled"], club.roll()["candidates"]) == (["Ana", "Bea"], ["Ciro"])
    for words, cause in [
        ([], "the table is full"),
        (["Ciro", "ana"], "already enrolled"),
        (["Ciro", "ciro"], "twice"),
        (["Narrador"], "the bot's own account"),
        (["--drop"], "Whom?"),
        (["--drop", "Anna"], "Did you mean: Ana?"),
    ]:
        assert cause in club.refused("enrol", "uno", *words)


def test_a_name_that_did_not_sign_up_is_looked_up(four):
    four.member("Fito")
    assert "look on the board for fito, Nadie" in four.do("enrol", "uno", "fito", "Nadie")
    four.read()
    assert four.roll()["enrolled"][4:] == ["Fito", "Nadie"]
    assert "Nadie" not in four.told("SignupList")[-1]
    assert "no member named Nadie" in four.refused("start", "uno", topic(2))
    four.do("enrol", "uno", "--drop", "Nadie")
    assert "5 players" in four.do("start", "uno", topic(2), "--yes")


def test_a_player_who_withdraws_is_dropped_and_his_seat_is_not_used_again(four):
    four.post("Dora", "Lo siento, me borro")
    four.delete(four.posts[0])
    four.post("Bea", "No sé si podré")
    four.read()
    gone = "\n".join(four.told("PlayerWithdrew"))
    assert "Dora se ha borrado" in gone
    assert "La inscripción de Ana ha desaparecido" in gone
    four.do("enrol", "uno", "Eva", "Ana")
    four.read()
    four.do("start", "uno", topic(2), "--yes")
    with four.table() as table:
        assert {each.seat: each.name for each in table.game.seats} == {"2": "Bea", "3": "Ciro", "5": "Eva", "6": "Ana"}
        assert table.overview.alive == ("2", "3", "5", "6")


def test_whoever_is_dropped_or_replaced_stays_out_until_he_signs_up_again(four):
    four.do("enrol", "uno", "--drop", "Ana", "Eva")
    four.member("Fito")
    four.do("replace", "uno", "Bea", "Fito")
    four.read()
    assert (four.roll()["enrolled"], four.roll()["candidates"]) == (["Fito", "Ciro", "Dora"], [])
    four.join("Eva")
    four.read()
    assert four.roll()["candidates"] == ["Eva"]


def test_the_deal_shows_who_has_what_only_on_request(four):
    said = four.do("deal", "uno", "--roles", "Sectaria, Espía", "ana=Sectaria")
    assert "Your cast for 4 players: espia, pasajero ×2, sectaria." in said
    assert "Ana" not in said + four.do("deal", "uno")
    assert "Ana: Sectaria (by hand)" in four.do("deal", "uno", "--show")
    assert "by hand: 0" in four.do("deal", "uno", "Ana=")
    assert "Suggested cast" in four.do("deal", "uno", "--reset")


def test_a_deal_that_cannot_be_played_is_refused(four):
    for words, cause in [
        (["--roles", "doctora"], "needs a sectaria"),
        (["--roles", ","], "names no role"),
        (["Ana=sectaria", "Bea=sectaria"], "no sectaria left"),
        (["Ana=sectaria", "ana="], "on the list twice"),
        (["Eva=sectaria"], "no player named Eva"),
        (["Ana", "sectaria"], "NAME=ROLE"),
    ]:
        assert cause in four.refused("deal", "uno", *words)


def test_her_choices_outlive_a_change_of_players(four):
    four.do("deal", "uno", "--roles", "sectaria,doctora,espia,politico", "Ana=espia", "Bea=doctora")
    four.post("Bea", "me borro")
    four.read()
    (told,) = four.told("PlayerWithdrew")
    assert "vuelve al sorteo" in told
    assert "ya no encaja" in told
    assert "4 roles for 3 players" in four.refused("start", "uno", topic(2))
    assert "Warning" not in four.do("enrol", "uno", "Eva")
    four.do("start", "uno", topic(2), "--yes")
    assert four.roles()["Ana"] == "espia"
    assert sorted(four.roles().values()) == ["doctora", "espia", "politico", "sectaria"]


def test_a_game_from_a_list_is_dealt_and_changed_until_the_roles_go_out(club):
    names = [club.member(name).name for name in ("Ana", "Bea", "Ciro", "Dora")]
    club.do("new", topic(2), *names[:3], "--name", "uno", "--roles", "sectaria,doctora")
    club.read()
    club.do("deal", "uno", "Ciro=sectaria", "Ana=doctora")
    club.do("enrol", "uno", "Dora")
    club.do("enrol", "uno", "--drop", "Bea")
    club.read()
    club.do("close", "uno", "--yes")
    assert club.roles() == {"Ana": "doctora", "Ciro": "sectaria", "Dora": "pasajero"}
    assert len(club.told("Greeting")) == 4
    assert "have gone out" in club.refused("deal", "uno", "Ana=")
    assert "have gone out" in club.refused("enrol", "uno", "Bea")


def test_titanic_players_may_be_in_two_games(four):
    four.join("Ana", number=2)
    four.open("dos", number=2)
    assert four.roll("dos")["candidates"] == ["Ana"]


def test_a_member_of_another_game_is_busy_until_it_ends(four, exclusive):
    four.do("start", "uno", topic(2), "--yes")
    four.send_all()
    four.read()
    four.do("close", "uno", "--yes")
    four.join("Ana", "Eva")
    four.open("dos")
    assert (four.roll("dos")["candidates"], four.roll("dos")["busy"]) == (["Eva"], {"Ana": "uno"})
    assert "Ana ya está en uno" in four.told("SignupList")[-1]
    assert "Ana is in uno until it ends" in four.refused("enrol", "dos", "Ana")
    assert "Ana is in uno until it ends" in four.refused("new", topic(3), "ana", "Fito")
    assert "Eva is on the waiting list of dos" in four.refused("replace", "uno", "Bea", "Eva", "--yes")
    four.do("cancel", "uno", "--yes")
    assert four.roll("dos")["candidates"] == ["Ana", "Eva"]


def test_of_two_waiting_lists_the_earlier_signup_wins(club, exclusive):
    club.join("Ana", number=2)
    club.join("Ana", "Bea")
    club.join("Bea", number=2)
    club.open()
    club.open("dos", number=2)
    assert (club.roll()["busy"], club.roll("dos")["busy"]) == ({"Ana": "dos"}, {"Bea": "uno"})
    assert "Ana is on the waiting list of dos, until dropped" in club.refused("enrol", "uno", "Ana")
    club.do("enrol", "dos", "--drop", "Ana")
    assert "Enrolled: Ana, Bea." in club.do("enrol", "uno", "--yes")


def test_a_new_name_does_not_get_a_member_into_a_second_game(four, exclusive):
    four.members["anita"] = Member(four.member("Ana").id, "Anita")
    four.do("new", topic(3), "Anita", "Carmen", "--name", "dos")
    four.look_up("dos")
    assert "Anita: ya está en uno" in four.told("MemberBusy")[0]
    assert "only one game at a time" in four.report("dos")["problems"][0]
