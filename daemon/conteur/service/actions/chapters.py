"""Her hand on the story."""

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.actions.finding import local
from conteur.service.actions.request import Report, done
from conteur.service.actions.topics import find_post
from conteur.service.chapters.held import awaiting_her, default_time
from conteur.service.chapters.own_posts import source_key
from conteur.service.chapters.releasing import settle
from conteur.service.collect.sources import row_for
from conteur.service.table import Table
from conteur.service.views.drafts import find_chapter, her_story, title_of
from conteur.store.chapters import Chapter
from conteur.store.tables import Source
from conteur.story import markup


def approve_chapter(table: Table, number: int | None = None) -> Report:
    """By default, the one draft that waits."""
    return Report(_settle(table, find_chapter(table, number)))


def rewrite_chapter(table: Table, text: str, number: int | None = None) -> Report:
    """Posts her story, followed by the plain facts."""
    chapter = find_chapter(table, number)
    story = her_story(chapter, text)
    if not markup.unmarked(story.text).strip():
        raise UserError(Phrase("The story is empty. Write it, or approve the draft as it is."))
    chapter.story = story.text
    warning = Phrase(
        "This posts {title} with your story, followed by the plain facts:\n\n{story}",
        title=title_of(chapter),
        story=markup.write(story, "plain"),
    )
    return Report(_settle(table, chapter), [warning])


def own_chapter(table: Table, link: str = "", number: int | None = None) -> Report:
    """She posts it from her own account, at that link or else as her next post."""
    chapter = find_chapter(table, number)
    title = title_of(chapter)
    chapter.her_post = find_post(table, link.strip()) if link.strip() else None
    chapter.hers_since, chapter.default_at = table.now, default_time(table.timing, table.now)
    row_for(table.session, Source, source_key(chapter)).retry_at = table.now
    if chapter.her_post:
        return done("I will take that post as {title}, and add the plain facts after it.", title=title)
    lines = [
        Phrase("Your next post in the topic will be {title}, and I will add the plain facts after it.", title=title),
        Phrase("If you have already posted it, say so again with the link to your post."),
    ]
    if chapter.default_at:
        lines.append(Phrase("Without it, my draft goes out on {due}.", due=local(table, chapter.default_at)))
    return Report(lines)


def review_chapters(table: Table, on: bool = True) -> Report:
    """Whether chapters and verdicts wait for her."""
    table.game.reviews_chapters = on
    if not on:
        return Report([Phrase("From now on, chapters are posted without waiting for you."), *_still_waiting(table)])
    if table.timing.if_no_answer == "default":
        minutes = int(table.timing.answer_wait.total_seconds() // 60)
        silence = Phrase(
            "If you say nothing for {hours} h {minutes:02}, my draft goes out.",
            hours=minutes // 60,
            minutes=minutes % 60,
        )
    else:
        silence = Phrase("The game waits for as long as you take.")
    return Report([Phrase("From now on, each chapter comes to you before it is posted."), silence])


def _settle(table: Table, chapter: Chapter) -> list[Phrase]:
    settle(table, chapter)
    if chapter.row.status == "draft":
        said = Phrase("{title} is ready, and will follow the draft before it.", title=title_of(chapter))
    else:
        said = Phrase("{title} is on its way to the topic.", title=title_of(chapter))
    return [said, *_still_waiting(table)]


def _still_waiting(table: Table) -> list[Phrase]:
    return [
        Phrase("Draft {number}, {title}, still waits for you.", number=chapter.id, title=title_of(chapter))
        for chapter in awaiting_her(table.session, table.game)
    ]
