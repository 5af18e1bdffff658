"""What the texts tell players to write has to be what the reader understands."""

import re

from conteur.game.actions import Menu
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, WantsStatus, read_order
from conteur.reading.vocabulary import load_vocabulary
from conteur.rules.titanic.orders import ACTIONS
from conteur.service.notices import OrderUnclear, Unreadable
from tests.story.tables import told


def read_example(event, own):
    (example,) = re.findall("«(.*?)»", told(event))
    roster = Roster({name: [name] for name in ("Ana", "Fulano", "Mengana")})
    return read_order(example, Menu(ACTIONS, frozenset(own)), roster, load_vocabulary("es", "titanic"), "Ana")


def test_the_example_of_each_action_is_read_as_that_action():
    for action in ACTIONS:
        reading = read_example(OrderUnclear("ana", "negation", (), action.name, (action.name,), None), [action.name])
        assert isinstance(reading, Ordered), action
        assert (reading.action, reading.targets) == (action.name, ("Fulano", "Mengana")[: action.targets])


def test_the_word_for_asking_where_one_stands_is_understood():
    assert isinstance(read_example(Unreadable("ana"), []), WantsStatus)
