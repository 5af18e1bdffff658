"""Creates a game. It only writes to the database: the daemon finds the topic and the members."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from sqlalchemy import select

from conteur.errors import UserError
from conteur.rules import find_rules
from conteur.service.config import house_options
from conteur.service.context import ACTIVE, Context
from conteur.service.table import Table
from conteur.store.tables import Game, Holder

LONGEST_NAME = 40


@dataclass(frozen=True)
class NewGame:
    topic_url: str
    players: Sequence[str]
    rules: str = "titanic"
    name: str | None = None
    master: str | None = None
    roles: Sequence[str] | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    seed: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    story_seed: str = field(default_factory=lambda: secrets.token_hex(16))


def create_game(context: Context, plan: NewGame) -> Game:
    config, rules = context.config, find_rules(plan.rules)
    board = config.board_of(plan.topic_url)
    master = plan.master or config.boards[board].game_master
    if not master:
        raise UserError(f"Who runs this game? Give --master NAME, or set game_master under [boards.{board}].")
    _check_players(plan.players, config.boards[board].username)
    options = house_options(plan.rules, {**config.options.get(plan.rules, {}), **plan.options})
    seats = [str(number) for number in range(1, len(plan.players) + 1)]
    state = rules.new_game(seats, plan.roles, options, plan.seed)
    with context.database.transaction() as session:
        others = session.scalars(select(Game)).all()
        game = Game(
            name=_free_name(plan, {other.name.casefold() for other in others}),
            rules=plan.rules,
            board=board,
            topic_url=_without_login(plan.topic_url),
            master_name=master,
            stage="preparing",
            story_seed=plan.story_seed,
            created_at=context.clock.now(),
            seats=[Holder(seat=seat, wanted=name) for seat, name in zip(seats, plan.players, strict=True)],
        )
        for other in others:
            if other.stage in ACTIVE and other.topic_url == game.topic_url:
                raise UserError(f"{other.name} is being played in that topic. Give each game a topic of its own.")
        session.add(game)
        session.flush()
        Table(context, session, game).record(state, {"type": "Create"}, [], "master")
        return game


def _check_players(players: Sequence[str], bot: str) -> None:
    counts = Counter(name.casefold() for name in players)
    for name in players:
        if counts[name.casefold()] > 1:
            raise UserError(f"{name} is on the list twice.")
        if name.casefold() == bot.casefold():
            raise UserError(f"{name} is the bot's own account, and can't play.")


def _free_name(plan: NewGame, taken: set[str]) -> str:
    if plan.name is None:
        return next(name for number in range(1, len(taken) + 2) if (name := f"{plan.rules}-{number}") not in taken)
    if not re.fullmatch(rf"\w[\w .'-]{{0,{LONGEST_NAME - 1}}}", plan.name):
        raise UserError(f"A game's name has up to {LONGEST_NAME} letters, digits, spaces and hyphens.")
    if plan.name.casefold() in taken:
        raise UserError(f"There is already a game named {plan.name}. Choose another --name.")
    return plan.name


def _without_login(url: str) -> str:
    """A link copied from the address bar may carry her own session id, and this one is shown to the players."""
    parts = urlsplit(url.strip())
    query = urlencode([(key, value) for key, value in parse_qsl(parts.query) if key != "sid"])
    return parts._replace(query=query, fragment="").geturl()
