"""The chapters that wait for the game master."""

from dataclasses import dataclass, replace
from datetime import datetime

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.actions.finding import local
from conteur.service.chapters.held import awaiting_her
from conteur.service.chapters.releasing import as_it_would_go
from conteur.service.table import Table
from conteur.store.chapters import Chapter
from conteur.story import markup, prose
from conteur.story.markup import Draft

LONGEST_STORY = 50_000


@dataclass(frozen=True)
class WaitingChapter:
    number: int
    title: Phrase
    story: str
    """As she edits it, and as `rewrite` takes it."""
    facts: Draft
    """They follow whatever she writes."""
    default_at: datetime | None
    """When it goes out as it is."""
    hers: bool = False
    """She said that she would post it herself."""


def waiting_chapters(table: Table) -> list[WaitingChapter]:
    return [
        WaitingChapter(
            chapter.id,
            title_of(chapter),
            prose.to_typed(Draft(chapter.story)),
            as_it_would_go(table, chapter).facts,
            local(table, chapter.default_at) if chapter.default_at and not table.game.paused_at else None,
            chapter.hers_since is not None,
        )
        for chapter in awaiting_her(table.session, table.game)
    ]


def preview_chapter(table: Table, number: int, story: str) -> Draft:
    """The whole post, as `rewrite` would make it."""
    chapter = find_chapter(table, number)
    return replace(as_it_would_go(table, chapter), story=her_story(chapter, story)).whole


def her_story(chapter: Chapter, typed: str) -> Draft:
    """If she copied the whole draft, its heading and facts are not told twice."""
    if len(typed) > LONGEST_STORY:
        raise UserError(Phrase("A story can have {most} characters at most.", most=LONGEST_STORY))
    lines = prose.from_typed(typed).text.split("\n")
    plain = [markup.unmarked(line).strip() for line in lines]
    heading, facts = (markup.unmarked(part).split("\n") for part in (chapter.heading, chapter.facts))
    start = len(heading) if plain[: len(heading)] == heading else 0
    end = len(lines) - len(facts) if plain[-len(facts) :] == facts else len(lines)
    kept = Draft("\n".join(lines[start:end]).strip())
    return kept if markup.is_balanced(kept) else Draft("\n".join(lines))


def title_of(chapter: Chapter) -> Phrase:
    return Phrase("“{heading}”", heading=markup.unmarked(chapter.heading or chapter.facts).partition("\n")[0])


def find_chapter(table: Table, number: int | None) -> Chapter:
    waiting = awaiting_her(table.session, table.game)
    if not waiting:
        raise UserError(Phrase("No draft is waiting in {game}.", game=table.game.name))
    meant = [chapter for chapter in waiting if number in (None, chapter.id)]
    if len(meant) != 1:
        listed = [Phrase("{number} for {title}", number=each.id, title=title_of(each)) for each in waiting]
        raise UserError(Phrase("Say which draft, by its number: {drafts}.", drafts=listed))
    return meant[0]
