"""What the service counts on. `make test` asks it of SQLite, and `make test-postgres` of PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from conteur.store.database import Database
from conteur.store.lock import lock_of
from conteur.store.season import Adjustment
from conteur.store.tables import FreeText, Login, Member

NOW = datetime(2027, 4, 14, 23, 40, tzinfo=UTC)


def member(name, **more):
    return Member(board="foro", remote_id=name, name=name, **more)


def test_any_text_can_be_kept_and_looked_for(database):
    written, kept = "a\x00b \ud83d ¿🐺? \\u0000 100%", "a\ufffdb \ufffd ¿🐺? \\u0000 100%"
    with database.transaction() as session:
        session.add(member(written, former_names=["Ana 🐺", written]))
    with database.transaction() as session:
        found = select(Member.name, Member.former_names[0].as_string()).filter_by(name=written)
        assert session.execute(found).all() == [(kept, "Ana 🐺")]


def test_a_number_may_be_large(database):
    with database.transaction() as session:
        session.add(Adjustment(board="foro", name="Ana", xp=2**62, won=0, played=0, imported_at=NOW))
    with database.transaction() as session:
        assert session.scalar(select(Adjustment.xp)) == 2**62
        assert session.get(Member, 2**40) is None


def test_rows_keep_their_order_when_one_changes(database):
    with database.transaction() as session:
        session.add_all(FreeText(text=text) for text in "abc")
    with database.transaction() as session:
        session.get(FreeText, 1).text = "z"
    with database.transaction() as session:
        assert [row.text for row in session.scalars(select(FreeText))] == ["z", "b", "c"]


def test_a_failure_in_a_savepoint_spares_the_rest(database):
    with database.transaction() as session:
        session.add(member("Ana"))
        with pytest.raises(IntegrityError), session.begin_nested():
            session.add_all([member("Bea"), member("Ana")])
        session.add(member("Eva"))
    with database.transaction() as session:
        assert session.scalars(select(Member.name)).all() == ["Ana", "Eva"]


def test_of_several_programs_that_look_before_they_add_only_one_adds(database, place):
    def add_unless_there(_):
        with closing(Database(place)) as own, own.transaction() as session:
            if is_new := session.get(Login, "mail") is None:
                session.add(Login(key="mail"))
        return is_new

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(add_unless_there, range(4))) == 1


def test_the_lock_has_one_holder_at_a_time_and_stops_no_command(database, place):
    with closing(Database(place)) as other:
        first, second = lock_of(database), lock_of(other)
        assert not second.is_taken()
        assert first.take()
        assert (second.take(), second.is_taken(), first.is_taken()) == (False, True, True)
        with other.transaction() as session:
            session.add(member("Ana"))
        first.release()
        assert second.take()
        second.release()
        assert not first.is_taken()
