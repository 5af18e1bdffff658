"""Says where and why a template failed, to whoever has to mend it."""

import re
import traceback
from pathlib import Path

from jinja2 import TemplateNotFound, TemplateSyntaxError

from conteur.errors import UserError

_LONGEST_CAUSE = 300


class TemplateFailure(UserError):
    """Of a private text, its file, line and cause can each give a role away: it is never logged."""

    def __init__(self, file: Path, line: int | None, cause: str) -> None:
        super().__init__(f"{file}{f', line {line}' if line else ''}: {cause}")
        self.file, self.line, self.cause = file, line, cause


def explained(error: Exception, rendering: Path) -> TemplateFailure:
    if isinstance(error, TemplateFailure):
        return error
    if isinstance(error, TemplateSyntaxError):
        is_curly = re.search("unexpected char '[“”‘’«»„]", error.message or "")
        hint = '; inside braces, use straight quotes, "like this"' if is_curly else ""
        return TemplateFailure(Path(error.filename or rendering), error.lineno, f"{error.message}{hint}")
    # Jinja puts frames of its own making in the traceback, which have the template's file and line.
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    places = (
        (Path(frame.f_code.co_filename), line) for frame, line in frames if "__jinja_exception__" in frame.f_globals
    )
    file, line = next(places, (rendering, None))
    return TemplateFailure(file, line, _cause(error)[:_LONGEST_CAUSE])


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it includes or calls itself without end, or is nested too deeply"
    if isinstance(error, TemplateNotFound):
        return f"there is no template {error.name}"
    if isinstance(error, KeyError):
        return f"there is no entry {error}"
    return re.sub(r"'(?:\w+\.)+(\w+) object'", r"'\1'", str(error)) or type(error).__name__
