"""What `conteur run` does without, to stay small. It changes the whole process, so each test has its own."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

LEAN = "from conteur.service.process.footprint import load_libraries_lean; load_libraries_lean()\n"
DATES = """
from datetime import UTC, datetime
from zoneinfo import ZoneInfo
from babel.dates import format_datetime, get_timezone_location
from conteur.boards.web.date_words import months, weekdays
from conteur.phrases import LANGUAGES

for language in LANGUAGES:
    print(ascii((months(language), weekdays(language))))
    for zone in map(ZoneInfo, ("Europe/London", "America/Mexico_City", "Asia/Calcutta")):
        print(ascii(get_timezone_location(zone, language, return_city=True)))
        for pattern in ("EEEE d MMMM y G, HH:mm zzzz", "EEE d MMM, h a zzz VVVV QQQQ w", "full", "short"):
            print(ascii(format_datetime(datetime(2026, 8, 1, tzinfo=UTC), pattern, zone, language)))
"""


def printed_by(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_daemon_starts_without_what_only_some_sites_use():
    start = "import sys, conteur.cli, conteur.console.moving, conteur.service.process.reloading\n"
    loaded = set(printed_by(LEAN + start + "print(*(name for name in sys.modules if sys.modules[name]))").split())
    assert "conteur.service.process.daemon" in loaded
    libraries = {"alembic", "apprise", "charset_normalizer", "email.policy", "imapclient", "psycopg", "rich", "smtplib"}
    assert not loaded & {*libraries, "sqlalchemy.dialects.postgresql", "conteur.practice"}
    assert not [name for name in loaded if name.startswith("conteur.rules.")]


def test_dates_and_cities_are_written_as_with_all_of_babels_data():
    written = printed_by(LEAN + DATES)
    assert "Londres" in written
    assert written == printed_by(DATES)
