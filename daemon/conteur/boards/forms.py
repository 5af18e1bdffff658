"""An HTML form, filled in as a browser would send it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urljoin

from bs4 import Tag

from conteur.boards.http import Page

Changes = Mapping[str, str | Sequence[str] | None]
"""New values by field name. None leaves the field out, as an unticked box is."""

_BUTTONS = {"submit", "button", "image", "reset", "file"}


@dataclass(frozen=True, repr=False)
class Form:
    action: str
    fields: Sequence[tuple[str, str]]
    buttons: Mapping[str, str]
    charset: str = "utf-8"

    def value(self, name: str) -> str | None:
        return dict(self.fields).get(name)

    def filled(self, button: str | None, changes: Changes) -> list[tuple[str, str]]:
        """What pressing `button` sends. Its label goes along, because some boards compare it with their "yes"."""
        fields = [(name, value) for name, value in self.fields if name not in changes]
        for name, values in changes.items():
            fields += [(name, value) for value in ([values] if isinstance(values, str) else values or [])]
        return fields if button is None else [*fields, (button, self.buttons.get(button, "1"))]


def find_form(page: Page, form_id: str) -> Form | None:
    form = page.soup.find("form", id=form_id)
    return _form(page, form) if isinstance(form, Tag) else None


def select_form(page: Page, selector: str) -> Form | None:
    """For a form that has no id."""
    form = page.soup.select_one(selector)
    return None if form is None else _form(page, form)


def _form(page: Page, form: Tag) -> Form:
    controls = form.select("input[name], textarea[name], select[name], button[name]")
    return Form(
        action=urljoin(page.url, str(form.get("action", ""))).partition("#")[0],
        fields=[(str(control["name"]), value) for control in controls for value in _values(control)],
        buttons={str(c["name"]): str(c.get("value", "")) for c in controls if c.get("type") == "submit"},
        charset=page.charset,
    )


def _values(control: Tag) -> Iterator[str]:
    kind = str(control.get("type", "text")).lower()
    if control.has_attr("disabled") or kind in _BUTTONS or control.name == "button":
        return
    if control.name == "textarea":
        yield control.get_text()
    elif control.name == "select":
        chosen = list(control.select("option[selected]"))
        if not control.has_attr("multiple"):
            chosen = chosen[-1:] or control.select("option", limit=1)
        yield from (str(option.get("value", option.get_text())) for option in chosen)
    elif kind in {"checkbox", "radio"}:
        if control.has_attr("checked"):
            yield str(control.get("value", "on"))
    else:
        yield str(control.get("value", ""))
