from conteur.game.experience import Record
from conteur.service.season import ledger
from conteur.store.tables import Game
from tests.season.club import BOARD


def test_games_add_up_and_reach_the_next_deal(club):
    club.play({"Alice": 60, "Bruno": 10}, winners=["Alice"])
    club.play({"Alice": 20, "Bruno": 0})
    third = club.seat("Bruno", "Chloé", "Alice")
    with club.transaction() as session:
        records = ledger.records_of(session, session.get_one(Game, third))
    assert records == (Record("Bruno", 10, 0, 2), Record("Alice", 80, 1, 2))


def test_a_corrected_ending_replaces_the_first(club):
    game = club.play({"Alice": 60, "Bruno": 10}, winners=["Alice"])
    for _ in range(2):
        club.end(game, {"Alice": 30, "Bruno": 40}, winners=["Bruno"])
        assert club.totals() == {"Bruno": (40, 1, 1), "Alice": (30, 0, 1)}


def test_correcting_an_old_game_does_not_make_it_the_last(club):
    first, second = club.play({"Alice": 60}), club.play({"Alice": 20})
    club.end(first, {"Alice": 50})
    with club.transaction() as session:
        assert ledger.last_game_paid(session, BOARD).id == second


def test_the_last_holder_of_a_seat_is_paid(club):
    game, newcomer = club.play({"Alice": 60}), club.see("Chloé")
    with club.transaction() as session:
        session.get_one(Game, game).seats[0].member_id = newcomer
    club.end(game, {"Alice": 60})
    assert club.totals() == {"Chloé": (60, 0, 1)}


def test_xp_follows_the_account_and_not_its_old_name(club):
    club.play({"Alice": 60})
    club.see("Alix", formerly="Alice")
    club.play({"Alix": 10, "Alice": 20})
    assert club.totals() == {"Alix": (70, 0, 2), "Alice": (20, 0, 1)}


def test_each_board_has_its_own_season(club):
    club.play({"Alice": 60})
    club.play({"Alice": 10}, board="other")
    assert (club.totals(), club.totals("other")) == ({"Alice": (60, 0, 1)}, {"Alice": (10, 0, 1)})


def test_rules_that_keep_no_xp_count_no_game(club):
    club.end(club.seat("Ana", rules="titanic"), {})
    assert club.totals() == {}


def test_the_ranking_goes_by_xp_then_wins_then_games(club):
    club.play({"Denis": 40, "Bruno": 40, "Alice": 40, "Chloé": 40, "Éva": 10, "Farid": 50}, winners=["Denis"])
    club.play({"Chloé": 0})
    with club.transaction() as session:
        ranks = [(rank, line.name) for rank, line in ledger.ranking(session, BOARD)]
    assert ranks == [(1, "Farid"), (2, "Denis"), (3, "Chloé"), (4, "Alice"), (4, "Bruno"), (6, "Éva")]
