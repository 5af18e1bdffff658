"""A chapter in three parts, so that the game master can change the story and leave the facts.

A template puts its story inside `{% filter story %}`. What comes before is the heading, and what follows is the facts.
"""

import re
from dataclasses import dataclass

from conteur.story import markup
from conteur.story.markup import Draft

# `markup.inert` takes both out of whatever comes from outside.
_BEGINS, _ENDS = "\x0e", "\x0f"


@dataclass(frozen=True)
class Telling:
    heading: Draft
    story: Draft
    facts: Draft

    @property
    def whole(self) -> Draft:
        return markup.join([self.heading, self.story, self.facts])


def story(text: str, reviewed: bool = True) -> str:
    """It may be empty, to leave her a place for one."""
    return f"{_BEGINS}{text}{_ENDS}" if reviewed else text


def without_marks(rendered: str) -> str:
    return re.sub(f"[{_BEGINS}{_ENDS}]", "", rendered)


def three_parts(rendered: str) -> list[str] | None:
    """None if it has no story. Several count as one, with what lies between them."""
    heading, begun, rest = rendered.partition(_BEGINS)
    told, _, facts = rest.rpartition(_ENDS)
    return [heading, without_marks(told), facts] if begun else None
