"""Creates a game. It only writes to the database: the daemon finds the topic and the members."""

import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from conteur.errors import UserError
from conteur.rules import find_rules
from conteur.service.config import house_options
from conteur.service.context import ACTIVE, Context, offline_board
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
    topic_url = offline_board(context, board).topic_link(plan.topic_url)
    if topic_url is None:
        raise UserError("That link names no topic. Open the topic, copy its address whole, and give it in quotes.")
    master = plan.master or config.boards[board].game_master
    if not master:
        raise UserError(f"Who runs this game? Give --master NAME, or set game_master under [boards.{board}].")
    master, players, bot = member_name(master), list(map(member_name, plan.players)), config.boards[board].username
    if master.casefold() == bot.casefold():
        raise UserError(f"{master} is the bot's own account. The game master needs an account of her own.")
    check_players(players, bot)
    options = house_options(plan.rules, {**config.options.get(plan.rules, {}), **plan.options})
    seats = [str(number) for number in range(1, len(players) + 1)]
    state = rules.new_game(seats, plan.roles, options, plan.seed)
    with context.database.transaction() as session:
        others = session.scalars(select(Game)).all()
        game = Game(
            name=_free_name(plan, {other.name.casefold() for other in others}),
            rules=plan.rules,
            board=board,
            topic_url=topic_url,
            master_name=master,
            stage="preparing",
            story_seed=plan.story_seed,
            created_at=context.clock.now(),
            seats=[Holder(seat=seat, wanted=name) for seat, name in zip(seats, players, strict=True)],
        )
        for other in others:
            if other.stage in ACTIVE and other.topic_url == game.topic_url:
                raise UserError(f"{other.name} is being played in that topic. Give each game a topic of its own.")
        session.add(game)
        session.flush()
        Table(context, session, game).record(state, {"type": "Create"}, [], "master")
        return game


def member_name(written: str) -> str:
    """Without the spaces and invisible marks that come along when a name is copied from a page."""
    name = " ".join(re.sub(r"[\u200b\u200e\u200f\ufeff]", "", unicodedata.normalize("NFC", written)).split())
    if not name:
        raise UserError("A member's name can't be empty.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError(f"The name {name!r} has a character that can't be read. Type it again.")
    return name


def check_players(players: Sequence[str], bot: str) -> None:
    counts = Counter(name.casefold() for name in players)
    for name in players:
        if counts[name.casefold()] > 1:
            raise UserError(f"{name} is on the list twice.")
        if name.casefold() == bot.casefold():
            raise UserError(f"{name} is the bot's own account, and can't play.")


def _free_name(plan: NewGame, taken: set[str]) -> str:
    if plan.name is None:
        return next(name for number in range(1, len(taken) + 2) if (name := f"{plan.rules}-{number}") not in taken)
    name = unicodedata.normalize("NFC", " ".join(plan.name.split()))
    if not re.fullmatch(rf"\w[\w .'-]{{0,{LONGEST_NAME - 1}}}", name):
        raise UserError(f"A game's name has up to {LONGEST_NAME} letters, digits, spaces and hyphens.")
    if name.casefold() in taken:
        raise UserError(f"There is already a game named {name}. Choose another --name.")
    return name
