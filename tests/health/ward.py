"""A scene whose daemon holds its lock and watches its own health, on a disk that the test can fill."""

import sqlite3
from pathlib import Path
from types import SimpleNamespace

from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from conteur.console.app import create_app
from conteur.service.health import check as checking
from conteur.service.health.settings import AlertSettings
from conteur.service.health.watch import Watch
from conteur.service.process.tick import tick
from conteur.store.lock import lock_of
from tests.service.scene import MINUTE

OPERATOR = "operator@example.org"


class Ward:
    def __init__(self, scene, monkeypatch):
        self.scene, self.free, self.letters, self.mail_error, self.mail_tries = scene, 1 << 40, [], None, 0
        self.account = SimpleNamespace(address="conteur@example.org")
        monkeypatch.setattr(checking.shutil, "disk_usage", lambda _: SimpleNamespace(free=self.free))
        scene.config = scene.config.model_copy(update={"alerts": AlertSettings(mail_to=OPERATOR)})

    def __enter__(self):
        self._start()
        self.run(1)
        return self

    def __exit__(self, *_):
        self.lock.release()

    def _start(self):
        free, self.free = self.free, 1 << 40
        self.scene.restart()
        self.free, context = free, self.scene.context
        self.lock = lock_of(context.database)
        assert self.lock.take()
        self.scene.rehearsal.daemon.workers.append(Watch(context, self, Path("conteur.toml")))
        event.listen(context.database.engine, "before_cursor_execute", self._refuse_writes)

    def restart(self):
        self.lock.release()
        self._start()

    def _refuse_writes(self, _connection, _cursor, statement, *_):
        if not self.free and statement.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError(statement, None, sqlite3.OperationalError("database or disk is full"))

    def send(self, letter):
        self.mail_tries += 1
        if self.mail_error:
            raise self.mail_error
        self.letters.append(letter)

    def run(self, rounds, pace=MINUTE):
        """As in the real daemon, a worker that fails stops no other."""
        context = self.scene.context
        for _ in range(rounds):
            self.scene.clock.advance_to(self.scene.now + pace)
            for job in (*(worker.step for worker in self.scene.rehearsal.daemon.workers), lambda: tick(context)):
                try:
                    job()
                except OperationalError:
                    assert not self.free

    @property
    def troubles(self):
        return [str(trouble) for trouble in checking.check(self.scene.context)]

    @property
    def subjects(self):
        return [letter.subject for letter in self.letters if letter.to == OPERATOR]

    def visit(self):
        answer = create_app(self.scene.context).test_client().get("/health")
        return answer.status_code, answer.text
