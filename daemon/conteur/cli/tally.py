"""Counts the votes in a topic, with nothing to set up."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import tzinfo
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from conteur.cli.common import board_option, described_option, marker_option, say, say_json, vocabulary_option
from conteur.errors import UserError

if TYPE_CHECKING:
    from conteur.boards.board import Post, PublicTopic
    from conteur.cli.pages import Source
    from conteur.game.marker import Marker

LANGUAGES = ("es", "fr", "en")


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="URL | PAGES...")
@click.option("--from", "start", metavar="POST|TIME", help='A link to the first post to count, or "2027-01-31 22:00".')
@click.option("--to", "end", metavar="POST|TIME", help="The last post to count, or the deadline.")
@click.option("--players", metavar="NAMES", help="Separated by commas. Default: whoever has posted.")
@click.option("--players-file", type=click.Path(path_type=Path), help="A file with one player's name a line.")
@click.option("--dead", metavar="NAMES", help="Nobody can vote for them.")
@click.option("--master", metavar="NAME", help='Her red is no vote. Default: whoever opened the topic; "" for none.')
@click.option("--nickname", "nicknames", multiple=True, metavar="NICKNAME=PLAYER", help="May be repeated.")
@marker_option
@vocabulary_option
@click.option("--final", is_flag=True, help="The first vote is final. By default the last one counts.")
@click.option("--points", default="1,0", show_default=True, metavar="LIVING,DEAD", help="What a vote is worth.")
@click.option(
    "--paste", "--bbcode", "paste", is_flag=True, help="Print the count ready to paste, in the board's markup."
)
@click.option("--json", "as_json", is_flag=True, help="Print the count as one line of JSON.")
@click.option("--language", type=click.Choice(LANGUAGES), help="Of the count. Default: the board's.")
@click.option("--timezone", metavar="ZONE", help="For the times, such as Europe/Madrid. Default: this computer's.")
@board_option
@described_option
def tally(sources: tuple[str, ...], marker: "Marker | None", paste: bool, as_json: bool, **given: Any) -> None:
    """Count the votes in a topic, with no config or account.

    \b
    conteur tally "https://example.org/foro/viewtopic.php?t=12" --from "2027-01-29 22:00" --paste
    conteur tally page1.html page2.html --players "Ana, Luis, Doña Urraca"
    """
    from rich.console import Console

    from conteur.cli.pages import Source
    from conteur.cli.players import read_players, typed_players
    from conteur.cli.tally_report import Report
    from conteur.service.tally import Customs, count_votes, near_the_end, parse_bound, reaches, stretch

    zone = _zone(given["timezone"])
    start, end = (parse_bound(given[key], zone) if given[key] else None for key in ("start", "end"))
    players = typed_players([given["players"]]) if given["players"] else []
    players += read_players(given["players_file"])[0] if given["players_file"] else []
    dead = typed_players([given["dead"]]) if given["dead"] else []
    nicknames, points = _nicknames(given["nicknames"]), _points(given["points"])
    source = Source.of(_checked(sources), given["board"], given["config"])
    customs = Customs(
        players,
        dead,
        given["master"],
        nicknames,
        marker or source.marker,
        given["final"],
        *points,
        vocabulary=given["vocabulary"],
        merges_posts=source.abilities.merges_posts,
    )
    # With no list of players, the earlier pages are what tells who plays.
    topic = _read(sources, source, reaches(start if players else None))
    hints = []
    if customs.master is None and topic.offset == 0 and not players:
        customs = replace(customs, master=topic.posts[0].author.name)
        hints.append(f'{customs.master} opened the topic, and is taken for the game master. If not: --master ""')
    authors = [post.author.name for post in topic.posts]
    count = count_votes(stretch(topic.posts, start, end), authors, customs, topic.language)
    for typed, account in count.lookalikes.items():
        say(f"Warning: nobody called {typed} has posted here. If you mean {account}, write that name.", err=True)
    for cast in near_the_end(count, end):
        say(
            f"Warning: {cast.voter}'s vote (post {cast.post.id}) may be out of time: the board's times are not exact.",
            err=True,
        )
    language = given["language"] or (topic.language if topic.language in LANGUAGES else "en")
    report = Report(count, customs, topic.post_url, language, zone)
    if as_json:
        say_json(report.as_json())
        return
    if paste:
        say(report.to_paste(source.abilities.markup))
    else:
        report.show(Console(highlight=False, markup=False, emoji=False))
    if any(left.reason == "unknown_name" for left in count.left_out):
        hints.append("For a name that was not known, give --players, or --nickname NICKNAME=PLAYER.")
    if start is None:
        hints.append("This counts from the first post. For one day, give --from and a link to the post that opens it.")
    if not paste:
        hints.append("--paste prints it ready to paste, with a link to each vote.")
    say("".join(f"\n{hint}" for hint in hints), err=True)


def _checked(sources: Sequence[str]) -> str | Path:
    """The link, or else the first of the saved pages."""
    is_link = [bool(re.match(r"(?i)\s*https?://", source)) for source in sources]
    if any(is_link) and len(sources) > 1:
        raise UserError("Give one link, in quotes, or else saved pages. Every page of the topic is read from the link.")
    if is_link[0]:
        return sources[0].strip()
    if re.search(r"\.php\?|^[\w-]+(?:\.[\w-]+)+/", sources[0]) and not Path(sources[0]).exists():
        raise UserError("Give the link whole, with its https://.")
    return Path(sources[0])


def _read(sources: Sequence[str], source: "Source", far_enough: Callable[["Post"], bool]) -> "PublicTopic":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        if source.topic_url is None:
            return _join([source.saved_topic(Path(each)) for each in progress.track(sources, description="Pages")])
        task = progress.add_task("Reading posts", total=None)

        def advance(read: int, total: int | None) -> None:
            progress.update(task, completed=read, total=total)

        return source.public_topic(far_enough, advance)


def _join(pages: Sequence["PublicTopic"]) -> "PublicTopic":
    """Saved pages come in any order, and may overlap."""
    posts = {post.id: post for page in pages for post in page.posts}
    is_rough = any(post.leeway for post in posts.values())
    in_order = sorted(posts.values(), key=lambda post: (0 if is_rough else post.sent_at.timestamp(), int(post.id)))
    if not in_order:
        raise UserError("These pages show no post that every reader can see.")
    spans = sorted((page.offset, page.offset + len(page.posts)) for page in pages if page.offset is not None)
    for (_, end), (start, _) in pairwise(spans):
        if start > end:
            say(f"Warning: these pages lack the topic's posts {end + 1} to {start}, and any vote in them.", err=True)
    return replace(pages[0], posts=in_order, offset=spans[0][0] if spans else None)


def _zone(name: str | None) -> tzinfo | None:
    from zoneinfo import ZoneInfo

    from conteur.game.options import known_zone

    try:
        return ZoneInfo(known_zone(name)) if name else None
    except ValueError as error:
        raise UserError(f"--timezone: {error}.") from None


def _points(written: str) -> tuple[int, int]:
    points = re.fullmatch(r"\s*([1-9]\d{0,2})\s*(?:[,;]\s*(\d{1,3})\s*)?", written)
    if not points:
        raise UserError("--points takes what a vote is worth for the living, then for the dead, such as 2,1.")
    return int(points[1]), int(points[2] or 0)


def _nicknames(written: Sequence[str]) -> dict[str, list[str]]:
    taught: dict[str, list[str]] = {}
    for entry in written:
        nickname, _, player = (part.strip() for part in entry.partition("="))
        if not nickname or not player:
            raise UserError(f"Write --nickname as NICKNAME=PLAYER, such as Paco=Francisco88, not {entry}.")
        taught.setdefault(player, []).append(nickname)
    return taught
