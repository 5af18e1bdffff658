from collections import Counter

from conteur.game.ballot import Counted, Pile
from conteur.game.records import Death
from conteur.game.values import Turn
from conteur.rules.titanic.records import Verdict
from conteur.story.memory import CloseCall, Grudge, close_calls, grudges
from conteur.story.scenes import Repertoire, variants_in

SHIPPED = variants_in("dawn.j2", "\n one\n\n two\n \n\n three\n\n four\n", is_added=False)


def picks(repertoire, times, variants=SHIPPED):
    return [repertoire.pick("seed", "dawn", variants) for _ in range(times)]


def test_no_variant_comes_back_before_all_were_told():
    told = picks(Repertoire(), 8)
    assert sorted(told[:4]) == ["four", "one", "three", "two"]
    assert told[4:] == told[:4]


def test_a_game_begins_with_what_the_last_one_left_out():
    first = Repertoire()
    assert not set(picks(first, 2)) & set(picks(Repertoire(last_game=Counter(first.this_game)), 2))


def test_a_variant_added_in_mid_game_is_the_next():
    repertoire = Repertoire()
    picks(repertoire, 2)
    assert picks(repertoire, 1, SHIPPED + variants_in("dawn/mine.j2", "mine", is_added=True)) == ["mine"]


def day(number, dead=None, **voters):
    piles = tuple(Pile(target, tuple(Counted(by, 1, "", None) for by in each)) for target, each in voters.items())
    return Verdict(number, piles, (), (Death(dead, "espia", "lynched", Turn("day", number)),) if dead else ())


def test_a_grudge_takes_two_votes_and_the_freshest_comes_first():
    days = [day(1, a="bc", b="a"), day(2, a="b", d="c"), day(3, d="c", e="a")]
    assert grudges(days, "abcde") == [Grudge("c", "d", (2, 3), ()), Grudge("b", "a", (1, 2), (1,))]
    assert grudges(days, "acde") == [Grudge("c", "d", (2, 3), ())]


def test_a_close_call_is_a_narrow_escape_of_somebody_still_there():
    days = [day(1, "a", a="bcd", b="ef", c="a"), day(2, "e", e="bc", d="ef"), day(3, "f", f="bc", c="d")]
    assert close_calls(days, "bcd") == [CloseCall("d", 2, 0), CloseCall("b", 1, 1)]
    assert close_calls(days, "bc") == [CloseCall("b", 1, 1)]
