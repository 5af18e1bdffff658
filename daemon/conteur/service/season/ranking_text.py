"""The words of the ranking post."""

from bisect import bisect_left
from functools import cache

from jinja2 import FileSystemLoader, StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment
from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.boards.board import Abilities
from conteur.resources import shipped_folder
from conteur.service.config import Config
from conteur.service.languages import game_language
from conteur.service.season import ledger
from conteur.store.tables import Game
from conteur.story import markup
from conteur.story.helpers import FILTERS

DEFAULT_LANGUAGE = "fr"


def language_of(config: Config, session: Session, board: str) -> str:
    """That of the last game that paid XP, or else of the board's last game."""
    latest = select(Game).filter_by(board=board).order_by(Game.id.desc()).limit(1)
    game = ledger.last_game_paid(session, board) or session.scalars(latest).first()
    return game_language(session, game) if game else config.boards[board].game_language or DEFAULT_LANGUAGE


def ranking_text(ranking: list[tuple[int, ledger.Standing]], language: str, abilities: Abilities) -> str:
    """As many from the top as one post holds."""
    lines = [
        {"rank": rank, "name": " ".join(markup.inert(line.name).split()), **line.totals._asdict()}
        for rank, line in ranking
    ]

    def written(left_out: int) -> str:
        text = _template(language).render(lines=lines[: len(lines) - left_out], left_out=left_out)
        return markup.write(markup.Draft(text.strip()), abilities.markup)

    def fits(left_out: int) -> bool:
        return abilities.measure(written(left_out)) <= abilities.max_length

    return written(0 if fits(0) else bisect_left(range(len(lines)), True, key=fits))


@cache
def _template(language: str) -> Template:
    loader = FileSystemLoader(shipped_folder("templates") / "ranking")
    jinja = ImmutableSandboxedEnvironment(loader=loader, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters.update(FILTERS)
    return jinja.get_template(f"{language}.j2")
