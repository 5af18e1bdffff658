"""Finds the template of an event and renders it, with no more than its audience may know."""

import re
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from conteur.errors import UserError
from conteur.game.events import Event, MasterEvent, PrivateEvent, PublicEvent, RoomEvent
from conteur.game.values import Turn
from conteur.resources import shipped_folder
from conteur.story.helpers import FILTERS, made_inert, private_helpers, public_helpers
from conteur.story.markup import Draft, unmarked
from conteur.story.stage import Stage
from conteur.story.typography import TYPOGRAPHY

AUDIENCES = {PublicEvent: "public", PrivateEvent: "private", RoomEvent: "room", MasterEvent: "master"}
PRELUDE = ("grammar.j2", "words.j2")
"""Every template can use what these define: the language's grammar, then the rule set's words."""


def template_name(kind: type[Event]) -> str:
    (audience,) = (folder for base, folder in AUDIENCES.items() if issubclass(kind, base))
    return f"{audience}/{re.sub('(?<=.)(?=[A-Z])', '_', kind.__name__).lower()}.j2"


class Narrator:
    def __init__(self, rules: str, language: str) -> None:
        templates = shipped_folder("templates")
        own = templates / rules / language
        if not own.is_dir():
            spoken = ", ".join(sorted(folder.name for folder in own.parent.glob("*/"))) or "none"
            raise UserError(f"The rules {rules!r} have no texts in {language!r}. Languages that they have: {spoken}.")
        self._language = language
        self._jinja = ImmutableSandboxedEnvironment(
            loader=FileSystemLoader([own, templates / "common" / language]),
            extensions=TYPOGRAPHY.get(language, ()),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters.update(FILTERS)

    def tell(self, event: Event, stage: Stage) -> Draft:
        context = public_helpers(stage, self._language) | {"event": made_inert(event)}
        if not isinstance(event, PublicEvent):
            context |= private_helpers(stage)
        return Draft(self._render(template_name(type(event)), context))

    def subject(self, stage: Stage, turn: Turn | None) -> str:
        """The same for every private message, since a board's mail notices show it."""
        rendered = self._render("subject.j2", public_helpers(stage, self._language) | {"turn": turn})
        return " ".join(unmarked(rendered).split())

    def _render(self, name: str, context: dict[str, Any]) -> str:
        for shared in PRELUDE:
            module = self._jinja.get_template(shared).make_module(context)
            context = context | {key: value for key, value in vars(module).items() if not key.startswith("_")}
        return _tidy(self._jinja.get_template(name).render(context))


def _tidy(text: str) -> str:
    """Lets a template be indented and spaced out for whoever edits it."""
    lines = (re.sub("[ \t]+", " ", line).strip() for line in text.split("\n"))
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()
