"""Talk is passed over quickly, and nothing that bears on a vote goes with it."""

import pytest

from conteur.reading.names import Roster
from conteur.reading.vocabulary import load_vocabulary
from conteur.reading.votes import read_vote, read_vote_in_any_language

ROSTER = Roster({name: [name] for name in ("Ana", "Luis")})


@pytest.mark.parametrize(
    "post",
    [
        "Voto a Ana",
        "No voté a Ana sino a Luis",
        "Ana --> Luis",
        "Retiro mi voto",
        "[color=red]Ana[/color",
    ],
)
def test_an_unmarked_post_is_still_read_when_it_may_be_a_vote(post):
    closely = read_vote(post, ROSTER, load_vocabulary("es", None))
    assert closely is not None
    assert read_vote_in_any_language(post, ROSTER, None, preferred="es") == closely
