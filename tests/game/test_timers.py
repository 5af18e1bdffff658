from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from conteur.game.options import Options, parse_duration
from conteur.game.timers import deadline, deadline_after

MADRID = ZoneInfo("Europe/Madrid")


def madrid(written):
    return datetime.fromisoformat(f"2031-{written}").replace(tzinfo=MADRID)


@pytest.mark.parametrize(
    ("start", "length", "closes_at", "end"),
    [
        pytest.param("06-02 10:00:01", "30m", None, "06-02 10:31", id="on a whole minute, never short"),
        pytest.param("03-29 22:00", "1d", None, "03-30 22:00", id="a day of 23 hours"),
        pytest.param("10-25 22:00", "24h", None, "10-26 22:00", id="a day of 25 hours"),
        pytest.param("03-29 22:00", "12h", None, "03-30 11:00", id="hours are real hours in spring"),
        pytest.param("10-25 22:00", "12h", None, "10-26 09:00", id="and in autumn"),
        pytest.param("03-29 02:30", "1d", None, "03-30 03:30", id="an hour that does not exist"),
        pytest.param("10-25 02:30", "1d", None, "10-26 02:30", id="an hour that comes twice"),
        pytest.param("06-02 15:00", "1d", "22:00", "06-03 22:00", id="stretched to the usual hour"),
        pytest.param("06-02 23:30", "2d", "22:00", "06-04 22:00", id="shortened a little"),
        pytest.param("06-03 00:00", "2d", "22:00", "06-04 22:00", id="by two hours at most"),
        pytest.param("06-03 00:01", "2d", "22:00", "06-05 22:00", id="and otherwise lengthened"),
        pytest.param("06-02 23:00", "1d", "00:30", "06-04 00:30", id="past midnight"),
        pytest.param("03-28 22:30", "2d", "22:00", "03-30 22:00", id="the usual hour in spring"),
        pytest.param("10-24 22:30", "2d", "22:00", "10-26 22:00", id="the usual hour in autumn"),
        pytest.param("06-02 15:00", "30m", "22:00", "06-02 15:30", id="short turns ignore it"),
    ],
)
@pytest.mark.parametrize("zone", [UTC, MADRID], ids=str)
def test_when_a_turn_ends(start, length, closes_at, end, zone):
    options = Options(timezone="Europe/Madrid", closes_at=closes_at)
    due = deadline(madrid(start).astimezone(zone), parse_duration(length), options)
    assert (due, due.tzinfo) == (madrid(end).astimezone(UTC), UTC)


@pytest.mark.parametrize(
    ("length", "late_by", "ends_after"), [(30, 5, 30), (30, 6, 36), (10, 2, 10), (10, 3, 13), (30, -10, 20)]
)
def test_only_a_small_delay_is_taken_out_of_the_next_turn(length, late_by, ends_after):
    previous, minute = datetime(2031, 6, 2, 20, tzinfo=UTC), timedelta(minutes=1)
    due = deadline_after(previous, previous + late_by * minute, length * minute, Options())
    assert due == previous + ends_after * minute
