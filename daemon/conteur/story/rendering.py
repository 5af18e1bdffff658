"""One text in the making: what its templates are given, and the scenes that they ask for."""

from copy import deepcopy
from functools import cached_property
from typing import Any

from conteur.story import budget
from conteur.story.failures import TemplateFailure, explained
from conteur.story.markup import is_sound
from conteur.story.scenes import Repertoire, Variant, variants_in
from conteur.story.stage import Stage
from conteur.story.telling import three_parts, without_marks
from conteur.story.theme import SCENES, Theme

PRELUDE = ("grammar.j2", "words.j2")
"""Every template can use what these define: the language's grammar, then the rule set's words."""
DEFAULTS = "phrases.j2"
"""For a rule set from another package: whatever its words leave undefined."""
_UNSOUND = "a style is cut or left open; put bold, italic, quote and link last, and within one paragraph of a scene"


class Rendering:
    def __init__(self, theme: Theme, stage: Stage, context: dict[str, Any], is_public: bool) -> None:
        self.theme, self.stage, self.context, self._is_public = theme, stage, context, is_public

    def text(self, name: str) -> str:
        """Its scenes count as told only if all of it could be rendered."""
        file = self.theme.compile(name)
        try:
            with budget.one_rendering():
                self._read_prelude()
                text = self.theme.template(name).render(self.context, scene=self._scene_function())
        except Exception as error:
            raise explained(error, file) from None
        if not all(is_sound(without_marks(part)) for part in three_parts(text) or [text]):
            raise TemplateFailure(file, None, _UNSOUND)
        if self.theme.own and not without_marks(text).strip():
            raise TemplateFailure(file, None, "it gives no text at all")
        if self._is_public and "_repertoire" in vars(self):
            self.stage.repertoire().this_game = self._repertoire.this_game
        return text

    def variants(self, scene: str, given: dict[str, Any]) -> list[Variant]:
        found = []
        for name in self.theme.files_of_scene(scene):
            rendered = self.theme.template(name).render(self.context | given)
            variants = variants_in(name, rendered, is_added=name != f"{SCENES}{scene}.j2")
            if not all(is_sound(variant.text) for variant in variants):
                raise TemplateFailure(self.theme.path(name) or self.theme.home, None, _UNSOUND)
            found += variants
        return found

    @cached_property
    def _repertoire(self) -> Repertoire:
        return deepcopy(self.stage.repertoire()) if self._is_public else Repertoire()

    def _scene_function(self) -> Any:
        def scene(name: str, /, **given: Any) -> str:
            """One paragraph of `scenes/NAME.j2`, or of a file added in `scenes/NAME/`."""
            variants = [] if self.theme.is_plain else self.variants(name, given)
            return self._repertoire.pick(self.stage.seed, name, variants) if variants else ""

        return scene

    def _read_prelude(self) -> None:
        for name in PRELUDE:
            self.context = self.context | self._defined_in(name)
        if self.theme.is_outside:
            self.context = self._defined_in(DEFAULTS) | self.context

    def _defined_in(self, name: str) -> dict[str, Any]:
        template = self.theme.template(name)
        try:
            module = template.make_module(self.context)
        except Exception:
            # Unlike `render`, it leaves the template's own lines out of the traceback.
            self.theme.jinja.handle_exception()
        return {key: value for key, value in vars(module).items() if not key.startswith("_")}
