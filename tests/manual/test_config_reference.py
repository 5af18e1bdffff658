import re
import tomllib

import pytest

from conteur.game.options import Strict
from conteur.rules import find_rules
from conteur.service.config import Timing
from tools.config_reference import PAGE, SHIPPED_RULES, meaning, reference


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run `make docs`."


class Described(Strict):
    day: int = 1
    """Its length."""
    night: int = 1


class Redefined(Described):
    day: int = 2


def test_a_key_with_no_description_is_an_error():
    assert meaning(Redefined, "day") == "Its length."
    with pytest.raises(LookupError, match=r"Redefined\.night has no description"):
        meaning(Redefined, "night")


@pytest.mark.parametrize("heading", ["timing", *(f"options.{rules}" for rules in SHIPPED_RULES)])
def test_the_defaults_can_be_copied_into_a_config(heading):
    model = Timing if heading == "timing" else find_rules(heading.removeprefix("options.")).options_type
    section = PAGE.read_text(encoding="utf-8").partition(f"# `[{heading}]`")[2].partition("\n#")[0]
    rows = re.findall(r"^\| `(\w+)` \| [^|]+ \| `([^|]+)` \|", section, re.MULTILINE)
    assert len(rows) > 4
    assert model(**tomllib.loads("\n".join(f"{key} = {value}" for key, value in rows))) == model()
