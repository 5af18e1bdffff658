"""Finds the template of an event and renders it, with no more than its audience may know."""

import re
from collections.abc import Callable
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, Template, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from conteur.errors import UserError
from conteur.game.events import Event, MasterEvent, PrivateEvent, PublicEvent, RoomEvent
from conteur.game.values import Turn
from conteur.resources import outside_rules, shipped_folder
from conteur.story.helpers import FILTERS, made_inert, private_helpers, public_helpers
from conteur.story.markup import Draft, unmarked
from conteur.story.scenes import Repertoire, variants_in
from conteur.story.stage import Stage
from conteur.story.telling import Telling, three_parts, without_marks
from conteur.story.typography import TYPOGRAPHY

AUDIENCES = {PublicEvent: "public", PrivateEvent: "private", RoomEvent: "room", MasterEvent: "master"}
PRELUDE = ("grammar.j2", "words.j2")
"""Every template can use what these define: the language's grammar, then the rule set's words."""
DEFAULTS = "phrases.j2"
"""For a rule set from another package: whatever its words leave undefined."""


def template_name(kind: type[Event]) -> str:
    (audience,) = (folder for base, folder in AUDIENCES.items() if issubclass(kind, base))
    return f"{audience}/{re.sub('(?<=.)(?=[A-Z])', '_', kind.__name__).lower()}.j2"


class Narrator:
    def __init__(self, rules: str, language: str) -> None:
        templates, outside = shipped_folder("templates"), outside_rules(rules)
        common = templates / "common" / language
        own = (outside.folder if outside else templates / rules) / language
        needed = common if outside else own
        if not needed.is_dir():
            spoken = ", ".join(sorted(folder.name for folder in needed.parent.glob("*/"))) or "none"
            raise UserError(f"The rules {rules!r} have no texts in {language!r}. Languages that they have: {spoken}.")
        self._language, self._rules, self._has_defaults = language, rules, outside is not None
        self._own = own
        # The folder above a language holds the outlines, which have no word of any.
        self._folders = [own, own.parent, *([common / "plain"] if outside else []), common]
        self._jinja = ImmutableSandboxedEnvironment(
            loader=FileSystemLoader(self._folders),
            extensions=TYPOGRAPHY.get(language, ()),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters.update(FILTERS)
        # Better before the first greeting than in the middle of a night.
        for kind in getattr(outside, "events", ()):
            self._template(template_name(kind))

    def tell(self, event: Event, stage: Stage) -> Draft:
        return Draft(_tidy(without_marks(self._render_event(event, stage))))

    def tell_in_parts(self, event: PublicEvent, stage: Stage) -> Telling | Draft:
        """In one piece unless its template marks a story, which is what makes it a chapter."""
        rendered = self._render_event(event, stage)
        parts = three_parts(rendered)
        return Telling(*(Draft(_tidy(part)) for part in parts)) if parts else Draft(_tidy(rendered))

    def _render_event(self, event: Event, stage: Stage) -> str:
        context = public_helpers(stage, self._language) | {"event": made_inert(event)}
        if not isinstance(event, PublicEvent):
            context |= private_helpers(stage)
        context = self._with_prelude(context)
        repertoire = stage.repertoire if isinstance(event, PublicEvent) else Repertoire
        scene = self._scenes(context, stage.seed, repertoire)
        return self._template(template_name(type(event))).render(context, scene=scene)

    def _scenes(self, context: dict[str, Any], seed: str, repertoire: Callable[[], Repertoire]) -> Callable[..., str]:
        def scene(name: str, /, **given: Any) -> str:
            """One paragraph of `scenes/NAME.j2`, or of a file added in `scenes/NAME/`."""
            own = f"scenes/{name}.j2"
            variants = [
                variant
                for file in (own, *self._added_to(name))
                for variant in variants_in(file, self._template(file).render(context | given), file != own)
            ]
            return repertoire().pick(seed, name, variants) if variants else ""

        return scene

    def _added_to(self, scene: str) -> list[str]:
        files = {file.name for folder in self._folders for file in (folder / "scenes" / scene).glob("*.j2")}
        return [f"scenes/{scene}/{file}" for file in sorted(files)]

    def subject(self, stage: Stage, turn: Turn | None) -> str:
        """The same for every private message, since a board's mail notices show it."""
        context = self._with_prelude(public_helpers(stage, self._language) | {"turn": turn})
        rendered = self._template("subject.j2").render(context)
        return " ".join(unmarked(rendered).split())

    def _with_prelude(self, context: dict[str, Any]) -> dict[str, Any]:
        for shared in PRELUDE:
            context = context | self._defined_in(shared, context)
        if self._has_defaults:
            context = self._defined_in(DEFAULTS, context) | context
        return context

    def _defined_in(self, name: str, context: dict[str, Any]) -> dict[str, Any]:
        module = self._template(name).make_module(context)
        return {key: value for key, value in vars(module).items() if not key.startswith("_")}

    def _template(self, name: str) -> Template:
        try:
            return self._jinja.get_template(name)
        except TemplateNotFound:
            raise UserError(f"The rules {self._rules!r} lack a template. Write {self._own / name}.") from None
        except TemplateSyntaxError as error:
            raise UserError(f"{error.filename}, line {error.lineno}: {error.message}") from None


def _tidy(text: str) -> str:
    """Lets a template be indented and spaced out for whoever edits it."""
    lines = (re.sub("[ \t]+", " ", line).strip() for line in text.split("\n"))
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()
