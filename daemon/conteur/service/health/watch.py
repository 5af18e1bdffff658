"""Once a minute, looks for troubles, and tells each reader once of each, and once of its end."""

from collections.abc import Iterator
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.mail.mailbox import Mailbox
from conteur.service.collect import sources
from conteur.service.context import Context, describe
from conteur.service.health import ledger, masters, unrecorded
from conteur.service.health.check import causes, disk_troubles, stall_troubles, stalls
from conteur.service.health.operator import Lines
from conteur.service.health.symptoms import recorded_troubles
from conteur.service.health.troubles import Trouble, headline
from conteur.store.health import Pulse
from conteur.story import markup
from conteur.story.markup import Draft

EVERY = timedelta(minutes=1)
REFRESH_MASTERS = timedelta(minutes=10)
PATIENCE = {"login": 0, "disk": 0, "storage": 1, "stalled": 1, "stuck": 2}
"""In minutes, before an alert. It spares one for a hiccup, and one for each start of a daemon that keeps dying."""
USUAL_PATIENCE = 12
"""Longer than any retry takes to come, so that what lags behind a recovery is no new trouble."""


class Watch:
    name = "health check"

    def __init__(self, context: Context, mailbox: Mailbox | None, config_path: Path) -> None:
        self.context, self.lines = context, Lines(context, mailbox, config_path)
        self._spare = ledger.Spare(context.database.path)
        self._spare_is_blank = False
        self._alerts: ledger.Alerts = {}
        self._is_loaded = False
        self._masters: dict[str, masters.Master] = {}
        self._refused: set[str] = set()
        self._looked_at: datetime | None = None
        self._masters_at: datetime | None = None

    def step(self) -> None:
        now = self.context.clock.now()
        if self._looked_at and abs(now - self._looked_at) < EVERY:
            return
        if self._looked_at is None:
            unrecorded.write_refusals(self.context)
        self._looked_at = now
        found = self._look(now)
        shown = {trouble.key: trouble for trouble in causes(found)}
        is_storing = "storage:" not in shown
        explained = {trouble.key for trouble in found} if is_storing else set(self._alerts)
        ledger.follow(self._alerts, set(shown), explained, now)
        for key, trouble in shown.items():
            alert = self._alerts[key]
            alert.is_raised |= now - alert.since >= timedelta(minutes=PATIENCE.get(trouble.kind, USUAL_PATIENCE))
        due = [trouble for key, trouble in shown.items() if self._alerts[key].is_raised]
        if not is_storing:
            self._tell_masters_at_once(due)
        self._tell_operator(due)
        self._save(due if is_storing else None)

    def _look(self, now: datetime) -> list[Trouble]:
        context, stalled = self.context, stalls(self.context)
        found = disk_troubles(context) + stall_troubles(stalled)
        if not self._is_loaded and (spared := self._spare.read()) is not None:
            self._alerts, self._is_loaded = spared, True
        try:
            with context.database.transaction() as session:
                pulse = session.get(Pulse, 1) or Pulse(id=1, alerts={})
                if not self._is_loaded:
                    self._alerts, self._is_loaded = ledger.from_json(pulse.alerts) | self._alerts, True
                found += recorded_troubles(context, session)
                self._refused = {trouble.name for trouble in found if trouble.kind == "login"}
                if found or not self._masters_at or abs(now - self._masters_at) >= REFRESH_MASTERS:
                    self._masters, self._masters_at = masters.current_masters(context, session), now
                pulse.at, pulse.stalled = now, stalled
                session.add(pulse)
            if sources.has_unrecorded_refusal(context, sources.MAIL):
                sources.record_late(context, sources.MAIL)
                self._refused.add(sources.MAIL)
        except (SQLAlchemyError, UserError) as error:
            found.append(Trouble("storage", reason=describe(error)))
        return found

    def _tell_operator(self, due: list[Trouble]) -> None:
        """What began in one round goes in one text, and so does what ended."""
        alerts, may_mail = self._alerts, sources.MAIL not in self._refused
        for line in self.lines.to_operator:
            if new := [trouble for trouble in due if line not in alerts[trouble.key].told]:
                texts = [f"{trouble} (since {_utc(alerts[trouble.key].since)})" for trouble in new]
                if self.lines.tell_operator(line, f"Conteur: {new[0].headline}", texts, True, may_mail):
                    for trouble in new:
                        alerts[trouble.key].told.add(line)
            if over := [key for key, alert in alerts.items() if alert.ended_at and line in alert.told]:
                texts = [f"“{headline(key)}” was last seen at {_utc(alerts[key].seen_at)}" for key in over]
                if self.lines.tell_operator(line, f"Conteur, over: {headline(over[0])}", texts, False, may_mail):
                    for key in over:
                        alerts[key].told.discard(line)

    def _news_for(self, reader: str, due: list[Trouble], session: Session | None) -> Iterator[Draft]:
        """It is noted as told."""
        her = self._masters[reader]
        for trouble in due:
            told = self._alerts[trouble.key].told
            if reader not in told and (trouble.games is None or her.games & trouble.games):
                told.add(reader)
                if not her.games & trouble.reported:
                    yield masters.alert_text(self.context, session, her, trouble)
        for key, alert in self._alerts.items():
            if session and alert.ended_at and reader in alert.told:
                alert.told.discard(reader)
                yield masters.all_clear_text(her, key)

    def _tell_masters_at_once(self, due: list[Trouble]) -> None:
        for reader, her in self._masters.items():
            if drafts := list(self._news_for(reader, due, None)):
                may_mail, may_log_in = (
                    key not in self._refused and not sources.has_unrecorded_refusal(self.context, key)
                    for key in (sources.MAIL, sources.login_key(her.board))
                )
                if not masters.send_at_once(self.lines, her, markup.join(drafts), may_mail, may_log_in):
                    self._alerts["storage:"].told.discard(reader)

    def _save(self, due: list[Trouble] | None) -> None:
        """The game masters' alerts are queued in the transaction that notes them as told."""
        if due is not None and self._queue_and_store(due):
            if not self._spare_is_blank:
                self._spare.write(None)
            self._spare_is_blank = True
        elif self._is_loaded:
            self._spare.write(self._alerts)
            self._spare_is_blank = False

    def _queue_and_store(self, due: list[Trouble]) -> bool:
        before = deepcopy(self._alerts)
        try:
            with self.context.database.transaction() as session:
                for reader, her in self._masters.items():
                    if drafts := list(self._news_for(reader, due, session)):
                        masters.queue_alert(self.context, session, her, markup.join(drafts))
                session.get_one(Pulse, 1).alerts = ledger.to_json(self._alerts)
        except Exception as error:
            self._alerts = before
            if not isinstance(error, SQLAlchemyError | UserError):
                raise
            return False
        return True


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
