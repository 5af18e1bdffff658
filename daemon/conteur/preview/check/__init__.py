"""Finds broken, missing and unused templates before a game does."""

from collections.abc import Iterator
from pathlib import Path

from conteur.phrases import LANGUAGES
from conteur.preview.check.sources import Sources
from conteur.preview.check.strays import strays_in
from conteur.preview.check.trial import Trial
from conteur.resources import installed_rules, outside_rules, shipped_folder
from conteur.story.failures import TemplateFailure
from conteur.story.own_folder import own_files
from conteur.story.theme import OUTLINES

__all__ = ["ThemeCheck", "strays_in", "themes_for"]


def themes_for(folder: Path | None) -> Iterator[tuple[str, str]]:
    """Each rule set with each of its languages; or those that her folder has files for."""
    for rules in installed_rules():
        outside = outside_rules(rules)
        home = outside.folder if outside else shipped_folder("templates") / rules
        for language in sorted(LANGUAGES):
            starts = (f"{language}/", OUTLINES)
            is_wanted = folder is None or any(file.name.startswith(starts) for file in own_files(folder, rules))
            if is_wanted and (home / language).is_dir():
                yield rules, language


class ThemeCheck:
    def __init__(self, rules: str, language: str, folder: Path | None) -> None:
        self.problems: list[TemplateFailure] = []
        self.texts = 0
        self.untried: list[str] = []
        """Scenes that could not be rendered. Only their syntax and their names were checked."""
        try:
            trial = Trial(rules, language, folder)
        except TemplateFailure as failure:
            self.problems = [failure]
            return
        trial.run()
        sources = Sources(trial.theme)
        found = [*sources.malformed, *trial.failures, *sources.unknown_names(trial.names), *sources.missing()]
        unused = list(sources.unused(trial.scenes_reached))
        by_place = {(each.file, each.line or each.cause): each for each in reversed([*found, *unused])}
        self.problems = sorted(by_place.values(), key=lambda each: (each.file, each.line or 0))
        self.texts = trial.texts
        unused_files = {each.file for each in unused}
        untried = trial.scenes - trial.scenes_tried
        self.untried = sorted(
            name for name in untried if trial.theme.path(trial.theme.files_of_scene(name)[0]) not in unused_files
        )
