"""The contract of every adapter, on the real FlaskBB."""

from inspect import signature

import pytest

from conteur.clock import SystemClock
from tests.boards import test_contract as contract

pytestmark = pytest.mark.slow

# FlaskBB has no colours, no flood delay, and no groups that an account can manage.
LACKING = ("colours", "too_soon")
globals().update(
    (name, test)
    for name, test in vars(contract).items()
    if name.startswith("test_") and "table" in signature(test).parameters and not any(map(name.count, LACKING))
)


@pytest.fixture(scope="module")
def table(flaskbb):
    return contract.Table(SystemClock(), flaskbb.board("Modesto"), flaskbb.board("Íñigo"), flaskbb.topic_url(2))
