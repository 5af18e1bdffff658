"""Finds the template of an event and renders it, with no more than its audience may know."""

import re
from pathlib import Path
from typing import Any

from conteur.game.events import Event, MasterEvent, PrivateEvent, PublicEvent, RoomEvent
from conteur.game.values import Turn
from conteur.resources import outside_rules
from conteur.story.helpers import made_inert, private_helpers, public_helpers
from conteur.story.markup import Draft, unmarked, without_strays
from conteur.story.own_folder import own_files
from conteur.story.rendering import Rendering
from conteur.story.stage import Stage
from conteur.story.telling import Telling, three_parts, without_marks
from conteur.story.theme import Theme

AUDIENCES = {PublicEvent: "public", PrivateEvent: "private", RoomEvent: "room", MasterEvent: "master"}
SUBJECT = "subject.j2"
_LONGEST_SUBJECT = 200


def template_name(kind: type[Event]) -> str:
    (audience,) = (folder for base, folder in AUDIENCES.items() if issubclass(kind, base))
    return f"{audience}/{re.sub('(?<=.)(?=[A-Z])', '_', kind.__name__).lower()}.j2"


class Narrator:
    """What can't be told raises `TemplateFailure`. `folder` holds the game master's own templates."""

    def __init__(self, rules: str, language: str, folder: Path | None = None, plain: bool = False) -> None:
        self._theme = theme = Theme(rules, language, folder, plain=plain)
        # Better before the first greeting than in the middle of a night.
        for name in map(template_name, getattr(outside_rules(rules), "events", ())):
            theme.compile(name)

    @property
    def theme(self) -> Theme:
        """With her files as they are now."""
        theme = self._theme
        if theme.folder and (own := own_files(theme.folder, theme.rules)) != theme.own:
            self._theme = theme = Theme(theme.rules, theme.language, theme.folder, own)
        return theme

    def tell(self, event: Event, stage: Stage) -> Draft:
        return Draft(_tidy(without_marks(self._render(event, stage))))

    def tell_in_parts(self, event: PublicEvent, stage: Stage) -> Telling | Draft:
        """In one piece unless its template marks a story, which is what makes it a chapter."""
        rendered = self._render(event, stage)
        parts = three_parts(rendered)
        return Telling(*(Draft(_tidy(part)) for part in parts)) if parts else Draft(_tidy(rendered))

    def subject(self, stage: Stage, turn: Turn | None) -> str:
        """The same for every private message, since a board's mail notices show it."""
        theme = self.theme
        context = public_helpers(stage, theme.language) | {"turn": turn}
        rendered = self._rendering(theme, stage, context, is_public=False).text(SUBJECT)
        return " ".join(unmarked(_tidy(rendered)).split())[:_LONGEST_SUBJECT]

    def _rendering(self, theme: Theme, stage: Stage, context: dict[str, Any], is_public: bool) -> Rendering:
        return Rendering(theme, stage, context, is_public)

    def _render(self, event: Event, stage: Stage) -> str:
        theme, is_public = self.theme, isinstance(event, PublicEvent)
        context = public_helpers(stage, theme.language) | {"event": made_inert(event)}
        if not is_public:
            context |= private_helpers(stage)
        return self._rendering(theme, stage, context, is_public).text(template_name(type(event)))


def _tidy(text: str) -> str:
    """Lets a template be indented and spaced out for whoever edits it."""
    lines = (re.sub("[ \t]+", " ", line).strip() for line in without_strays(text).split("\n"))
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()
