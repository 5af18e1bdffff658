"""Creates a game. It only writes to the database: the daemon finds the topic and the members."""

import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.game.options import Options
from conteur.phrases import Phrase
from conteur.rules import find_rules
from conteur.service.actions.record import record_act
from conteur.service.actions.request import Actor, Request
from conteur.service.config import house_options
from conteur.service.context import ACTIVE_GAMES, Context, offline_board
from conteur.service.languages import languages_of
from conteur.service.modes.read_only import check_mode
from conteur.service.signups.commitments import Commitments
from conteur.service.table import BY_MASTER, Table
from conteur.store.signups import Setup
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
    mode: Literal["live", "shadow", "paste"] = "live"
    reviews_chapters: bool = False
    by: Actor | None = None


def create_game(context: Context, plan: NewGame) -> Game:
    with context.database.transaction() as session:
        return add_game(context, session, plan, "preparing").game


def add_game(context: Context, session: Session, plan: NewGame, stage: str, dead: Sequence[str] = ()) -> Table:
    """A game that is taken over may have `dead` players, and it is not held up if they have joined another."""
    config, rules = context.config, find_rules(plan.rules)
    board, topic_url = topic_link(context, plan.topic_url)
    check_mode(context, board, plan.mode)
    master = plan.master or config.boards[board].game_master
    if not master:
        raise UserError(f"Who runs this game? Give --master NAME, or set game_master under [boards.{board}].")
    master, players, bot = member_name(master), list(map(member_name, plan.players)), config.boards[board].username
    if master.casefold() == bot.casefold():
        raise UserError(
            Phrase("{name} is the bot's own account. The game master needs an account of her own.", name=master)
        )
    check_players(players, bot)
    options = _options(context, board, plan)
    seats = [str(number) for number in range(1, len(players) + 1)]
    state = rules.new_game(seats, plan.roles, options, plan.seed)
    game = Game(
        name=_free_name(plan, {name.casefold() for name in session.scalars(select(Game.name))}),
        rules=plan.rules,
        board=board,
        topic_url=topic_url,
        master_name=master,
        stage=stage,
        mode=plan.mode,
        reviews_chapters=plan.reviews_chapters,
        story_seed=plan.story_seed,
        created_at=context.clock.now(),
        seats=[Holder(seat=seat, wanted=name) for seat, name in zip(seats, players, strict=True)],
    )
    check_topic_is_free(session, topic_url, game)
    commitments = Commitments(session, game)
    for name in players:
        if name not in map(member_name, dead):
            commitments.check_free(name)
    session.add(game)
    session.flush()
    session.add(Setup(game_id=game.id, roles=list(plan.roles or ()), last_seat=len(seats)))
    table = Table(context, session, game)
    table.narration(state)  # A template that its language lacks is found now, and not in play.
    table.record(state, {"type": "Create"}, [], BY_MASTER)
    if plan.by:
        record_act(table, Request("create", {"rules": plan.rules, "mode": plan.mode}), plan.by, after=-1)
    return table


def usual_options(context: Context, board: str, rules: str) -> dict[str, Any]:
    """The house's, with the board's own language and way to mark a vote unless the house has others."""
    language = context.config.boards[board].game_language
    return {
        "marker": offline_board(context, board).abilities.marker,
        **({"language": language} if language in languages_of(rules) else {}),
        **context.config.options.get(rules, {}),
    }


def planned_language(context: Context, plan: NewGame) -> str:
    options = _options(context, context.config.board_of(plan.topic_url), plan)
    return options.language or find_rules(plan.rules).language


def _options(context: Context, board: str, plan: NewGame) -> Options:
    options = house_options(plan.rules, {**usual_options(context, board, plan.rules), **plan.options})
    if options.language and options.language not in (spoken := languages_of(plan.rules)):
        raise UserError(
            Phrase(
                "The rules {rules} have no texts in the language “{language}”. Choose among: {languages}.",
                rules=plan.rules,
                language=options.language,
                languages=spoken,
            )
        )
    return options


def topic_link(context: Context, written: str) -> tuple[str, str]:
    """The name of its board, and the link in its shortest form."""
    board = context.config.board_of(written)
    link = offline_board(context, board).topic_link(written)
    if link is None:
        raise UserError(Phrase("That link names no topic. Open the topic, and copy its address whole."))
    return board, link


def check_topic_is_free(session: Session, link: str, game: Game) -> None:
    for other in session.scalars(ACTIVE_GAMES):
        if other is not game and other.topic_url == link:
            use = Phrase("taking sign-ups") if other.stage == "signups" else Phrase("being played")
            raise UserError(
                Phrase("{game} is {use} in that topic. Give each game a topic of its own.", game=other.name, use=use)
            )


def member_name(written: str) -> str:
    """Without the spaces and invisible marks that come along when a name is copied from a page."""
    name = " ".join(re.sub(r"[\u200b\u200e\u200f\ufeff]", "", unicodedata.normalize("NFC", written)).split())
    if not name:
        raise UserError(Phrase("A member's name can't be empty."))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError(Phrase("The name {name} has a character that can't be read. Type it again.", name=repr(name)))
    return name


def check_players(players: Sequence[str], bot: str) -> None:
    counts = Counter(name.casefold() for name in players)
    for name in players:
        if counts[name.casefold()] > 1:
            raise UserError(Phrase("{player} is on the list twice.", player=name))
        if name.casefold() == bot.casefold():
            raise UserError(Phrase("{name} is the bot's own account, and can't play.", name=name))


def _free_name(plan: NewGame, taken: set[str]) -> str:
    if plan.name is None:
        return next(name for number in range(1, len(taken) + 2) if (name := f"{plan.rules}-{number}") not in taken)
    name = unicodedata.normalize("NFC", " ".join(plan.name.replace("’", "'").split()))
    if not re.fullmatch(rf"\w[\w .'-]{{0,{LONGEST_NAME - 1}}}", name):
        raise UserError(
            Phrase("A game's name has up to {most} letters, digits, spaces and hyphens.", most=LONGEST_NAME)
        )
    if name.casefold() in taken:
        raise UserError(Phrase("There is already a game named {name}. Choose another name.", name=name))
    return name
