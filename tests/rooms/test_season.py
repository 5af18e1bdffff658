"""Councils, and one game after another."""

from tests.service.scene import MINUTE, plain

SMALL = {"Luc": "loup-garou", "Ana": "villageois", "Bob": "villageois", "Chloé": "villageois", "Denis": "villageois"}


def counted(game):
    with game.table() as table:
        votes = ((holder.name, table.rules.standing_vote(table.state, holder.seat)) for holder in table.game.seats)
        return {name: table.holder(vote.target).name for name, vote in votes if vote}


def test_a_vote_follows_its_post(village):
    scene = village()
    game = scene.start_game(SMALL)
    scene.play_until(game, "day-1")
    posts = {name: game.vote(name, "Luc") for name in ("Ana", "Bob", "Chloé", "Denis")}
    game.vote("Denis", "Bob")
    scene.wait()
    scene.board.edit_post(posts["Ana"], "[color=red]Bob[/color]")
    scene.board.edit_post(posts["Bob"], "Je ne sais plus.")
    scene.board.delete_post(posts["Chloé"])
    scene.board.delete_post(posts["Denis"])
    scene.wait(40 * MINUTE)
    assert counted(game) == {"Ana": "Bob", "Denis": "Bob"}


def test_the_first_games_xp_picks_the_second_ones_chef_and_its_den_is_gone(village):
    scene = village("loups")
    first = scene.start_game(SMALL)
    den = scene.topic_of("loups")
    scene.say("Luc", "loups", "On mange Ana")
    scene.play_until(first, "day-1")
    first.all_vote("Luc")
    first.close()
    assert first.report.winner == "village"
    ranking = plain(first.posts()[-1].text)
    assert ranking.index("Bob") < ranking.index("Luc") < ranking.index("Ana")

    # Of these, only Denis saw that dawn on the winning side.
    cast = {"Ana": "loup-garou", "Luc": "villageois", "Zoé": "villageois", "Denis": "villageois", "Yves": "villageois"}
    second = scene.start_game(cast, name="Givre")
    assert second.players[int(second.state.chef) - 1] == "Denis"
    assert scene.inside("loups") == {"Ana"}
    assert not any(scene.board.can_read(scene.member(name), den) for name in cast)
