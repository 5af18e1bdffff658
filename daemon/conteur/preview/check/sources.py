"""What can be told of templates by reading them, also of branches that no sample takes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from jinja2 import nodes

from conteur.errors import UserError
from conteur.files import read_text
from conteur.story.failures import TemplateFailure
from conteur.story.theme import OUTLINES, SCENES, Theme

_JINJAS_OWN = {"loop", "caller", "varargs", "kwargs", "self", "super"}


class Sources:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._trees: dict[str, tuple[Path, nodes.Template]] = {}
        self.malformed: list[TemplateFailure] = []
        for name in theme.list_templates():
            try:
                path = theme.compile(name)
                self._trees[name] = path, theme.jinja.parse(theme.get_source(theme.jinja, name)[0])
            except TemplateFailure as failure:
                self.malformed.append(failure)
        self._in_use = self._without_idle_outlines()

    def unknown_names(self, given: set[str]) -> Iterator[TemplateFailure]:
        """Those that nothing gives or sets. A malformed file may be the one that would."""
        if self.malformed:
            return
        known = given | _JINJAS_OWN | set(self._theme.jinja.globals)
        known |= {name for _, tree in self._trees.values() for name in _names_set_in(tree)}
        for file, (path, tree) in self._in_use.items():
            excused = self._names_in_common_template(file)
            for name in tree.find_all(nodes.Name):
                if name.name not in known and name.name not in excused:
                    yield TemplateFailure(path, name.lineno, f"{name.name!r} is undefined")

    def missing(self) -> Iterator[TemplateFailure]:
        for path, tree in self._in_use.values():
            for call in tree.find_all(nodes.Call):
                is_scene = isinstance(call.node, nodes.Name) and call.node.name == "scene" and call.args
                if is_scene and isinstance(scene := call.args[0], nodes.Const):
                    name = self._theme.files_of_scene(scene.value)[0]
                    if not self._theme.path(name):
                        yield TemplateFailure(path, call.lineno, f"there is no template {name}")

    def unused(self, reached: set[str]) -> Iterator[TemplateFailure]:
        """A scene that no template can name, or a file of hers that neither overrides nor is included."""
        theme = self._theme
        everywhere, in_hers = self._strings(self._trees), self._strings(filter(theme.is_hers, self._trees))
        shipped = [name for name in theme.list_templates() if theme.shipped_path(name)]
        for name, (path, _) in self._trees.items():
            scene = scene_of(name)
            original = f"{SCENES}{scene}.j2" if scene else name
            if theme.is_hers(name):
                is_used = original in shipped or _can_be_named(name, scene, in_hers)
                is_used |= name.startswith(OUTLINES) and self._named_in_any_language(name)
            else:
                is_used = not scene or bool(self.malformed) or _can_be_named(name, scene, everywhere)
            if not (is_used or scene in reached):
                near = get_close_matches(original, [each for each in shipped if each != name], n=1, cutoff=0.8)
                meant = near and (f"{near[0].removesuffix('.j2')}/" if name != original else near[0])
                hint = f"; did you mean {meant}?" if meant else ""
                yield TemplateFailure(path, None, f"never used: no text asks for it{hint}")

    def _names_in_common_template(self, name: str) -> set[str]:
        """It may be for other games too, and use their words. So may her copy of it."""
        path = self._theme.shipped_path(name)
        if not path or path.is_relative_to(self._theme.home.parent):
            return set()
        return {each.name for each in self._theme.jinja.parse(path.read_text("utf-8")).find_all(nodes.Name)}

    def _without_idle_outlines(self) -> dict[str, tuple[Path, nodes.Template]]:
        """A language that has no scenes includes none."""
        used = {name for name in self._trees if not name.startswith(OUTLINES)}
        while included := self._strings(used) & self._trees.keys() - used:
            used |= included
        return {name: self._trees[name] for name in sorted(used)}

    def _named_in_any_language(self, name: str) -> bool:
        for file in self._theme.own:
            with suppress(UserError):
                if file.path.is_file() and name in read_text(file.path):
                    return True
        return False

    def _strings(self, names: Iterable[str]) -> set[str]:
        constants = (each.value for name in names for each in self._trees[name][1].find_all(nodes.Const))
        return {each for each in constants if isinstance(each, str)}


def scene_of(name: str) -> str:
    """`lynch` for `scenes/lynch.j2` and `scenes/lynch/mine.j2`, and nothing for what is not a scene."""
    return name.removeprefix(SCENES).removesuffix(".j2").partition("/")[0] if name.startswith(SCENES) else ""


def _can_be_named(name: str, scene: str, strings: set[str]) -> bool:
    """Whole, or as in `scene("symptoms-" ~ stage)`."""
    starts = tuple(each for each in strings if each.endswith("-"))
    ends = tuple(each for each in strings if each.startswith("-"))
    return name in strings or bool(scene and (scene in strings or scene.startswith(starts) or scene.endswith(ends)))


def _names_set_in(tree: nodes.Template) -> Iterator[str]:
    for node in tree.find_all(nodes.Node):
        if isinstance(node, nodes.Macro) or (isinstance(node, nodes.Name) and node.ctx != "load"):
            yield node.name
        elif isinstance(node, nodes.Keyword):
            yield node.key
        elif isinstance(node, nodes.Import):
            yield node.target
        elif isinstance(node, nodes.FromImport):
            yield from (name if isinstance(name, str) else name[1] for name in node.names)
        elif _may_be_undefined(node):
            yield from (name.name for name in node.find_all(nodes.Name))


def _may_be_undefined(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Test | nodes.Filter) and node.name in ("defined", "undefined", "default")
