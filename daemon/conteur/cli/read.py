"""Shows how a text is understood, with the very code that the daemon runs."""

from pathlib import Path
from typing import Any

import click

from conteur.cli.common import json_option, say, say_json
from conteur.errors import UserError


@click.group()
def read() -> None:
    """Show how a text is understood. It needs no config, and changes nothing."""


@read.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--board", default="phpbb", show_default=True, help="The forum engine that served the pages.")
@json_option
def page(files: tuple[Path, ...], board: str, as_json: bool) -> None:
    """List the posts of saved topic pages, with what each author wrote in red."""
    for path in files:
        posts = _posts(path, board.lower())
        if as_json:
            say_json({"posts": posts})
            continue
        say(f"{path}: {len(posts)} posts")
        width = max((len(post["author"]) for post in posts), default=0)
        for post in posts:
            red = " | ".join(post["red"]) or "-"
            say(f"  {post['id']:>7}  {post['sent_at']:%Y-%m-%d %H:%M:%S} UTC  {post['author']:<{width}}  {red}")


def _posts(path: Path, engine: str) -> list[dict[str, Any]]:
    from conteur.boards.board import BoardError
    from conteur.boards.engines import ENGINES, read_saved_page
    from conteur.files import decode, read_bytes
    from conteur.reading.red import red_runs

    if engine not in ENGINES:
        raise UserError(f"There is no engine named {engine}. Give --board one of: {', '.join(ENGINES)}.")
    try:
        posts = read_saved_page(engine, decode(read_bytes(path)).encode())
    except BoardError as error:
        raise UserError(f"{path}: {error}") from None
    return [
        {
            "id": post.id,
            "author": post.author.name,
            "author_id": post.author.id,
            "sent_at": post.sent_at,
            "red": red_runs(post.html),
        }
        for post in posts
    ]
