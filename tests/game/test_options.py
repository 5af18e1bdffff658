from datetime import time, timedelta

import pytest
from pydantic import ValidationError

from conteur.game.options import Length, Options


class House(Options):
    day: Length = timedelta(hours=1)


@pytest.mark.parametrize(
    ("written", "minutes"), [("48h", 2880), ("1h30m", 90), (" 1 H 30 min ", 90), ("120s", 2), ("14d", 20160)]
)
def test_lengths_as_people_write_them_survive_being_stored(written, minutes):
    house = House(day=written)
    assert house.day == timedelta(minutes=minutes)
    assert House.model_validate_json(house.model_dump_json()) == house


@pytest.mark.parametrize("written", ["9:05", "09:05:00", time(9, 5)])
def test_hours_survive_being_stored(written):
    assert House.model_validate_json(House(closes_at=written).model_dump_json()).closes_at == time(9, 5)


@pytest.mark.parametrize(
    ("key", "written", "advice"),
    [
        ("day", 48, "with its unit"),
        ("day", "-1h", "with its unit"),
        ("day", "1.5h", "with its unit"),
        ("day", "2din", "with its unit"),
        ("day", "0m", "above zero"),
        ("day", "999999999d", "at most"),
        ("closes_at", "24:00", "write an hour"),
        ("closes_at", time(22, 0, 30), "write an hour"),
        ("timezone", "Madrid", "write a time zone"),
        ("timezone", "Europe", "write a time zone"),
        ("timezone", "", "write a time zone"),
        ("dya", "1h", "Extra inputs"),
    ],
)
def test_a_wrong_value_names_its_key_and_the_fix(key, written, advice):
    with pytest.raises(ValidationError, match=f"(?s){key}.*{advice}"):
        House(**{key: written})


def test_an_error_never_repeats_what_was_written():
    with pytest.raises(ValidationError) as error:
        House(day="hunter2", timezone="hunter2", password="hunter2")
    assert "hunter2" not in str(error.value)
