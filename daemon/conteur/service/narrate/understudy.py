"""When a template fails, its text goes out all the same: from the shipped ones, with the plain facts and no story."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from conteur.game.events import Event, MasterEvent, PrivateEvent, PublicEvent, RoomEvent
from conteur.game.values import Turn
from conteur.story.failures import TemplateFailure
from conteur.story.markup import Draft
from conteur.story.narrator import Narrator
from conteur.story.stage import Stage
from conteur.story.telling import Telling

T = TypeVar("T")

narrator_for = cache(Narrator)


@dataclass(frozen=True)
class TemplateFailed(MasterEvent):
    """With no file, it was a text that she may not know of."""

    file: str | None = None
    line: int | None = None
    cause: str = ""


class Understudy:
    """A narrator that keeps its failures, for the game master to be told of."""

    def __init__(self, rules: str, language: str, folder: Path | None) -> None:
        self._rules, self._language, self._folder = rules, language, folder
        self._narrator = narrator_for(rules, language, folder)
        self._failures: list[tuple[TemplateFailure, bool]] = []

    def tell(self, event: Event, stage: Stage) -> Draft:
        is_secret = isinstance(event, PrivateEvent | RoomEvent)
        return self._somehow(lambda narrator: narrator.tell(event, stage), is_secret)

    def tell_in_parts(self, event: PublicEvent, stage: Stage) -> Telling | Draft:
        return self._somehow(lambda narrator: narrator.tell_in_parts(event, stage))

    def subject(self, stage: Stage, turn: Turn | None) -> str:
        return self._somehow(lambda narrator: narrator.subject(stage, turn))

    def notices(self, may_know_secrets: Callable[[], bool]) -> dict[str, TemplateFailed]:
        """Of the failures since it was last asked, each under a key that holds until she saves a template."""
        failures, self._failures = self._failures, []
        found = {}
        for failure, is_secret in failures:
            notice = TemplateFailed()
            if not is_secret or may_know_secrets():
                is_hers = self._folder and failure.file.is_relative_to(self._folder)
                file = failure.file.relative_to(self._folder) if self._folder and is_hers else failure.file
                notice = TemplateFailed(file.as_posix(), failure.line, failure.cause)
            known = repr((notice.file, notice.line, self._narrator.theme.own))
            found[f"template {sha256(known.encode()).hexdigest()[:16]}"] = notice
        return found

    def _somehow(self, render: Callable[[Narrator], T], is_secret: bool = False) -> T:
        try:
            return render(self._narrator)
        except TemplateFailure as failure:
            self._failures.append((failure, is_secret))
        try:
            return render(narrator_for(self._rules, self._language, plain=True))
        except TemplateFailure as failure:
            # A `UserError` would be logged in its own words.
            raise RuntimeError("A shipped template failed.") from failure
