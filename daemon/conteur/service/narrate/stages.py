"""Gathers what the story may know of a game, besides the event that it tells."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from sqlalchemy.orm import Session

from conteur.boards.board import Board
from conteur.game.marker import parse_marker
from conteur.game.ruleset import State
from conteur.game.values import MASTER
from conteur.service.chapters.quoting import argument_in
from conteur.service.context import Context
from conteur.store.tables import FreeText, Game, Holder
from conteur.story.scenes import Repertoire
from conteur.story.stage import Person, Stage

GENDERS: dict[str | None, Literal["f", "m"]] = {"f": "f", "m": "m"}


def stage_of(
    context: Context,
    session: Session,
    game: Game,
    state: State,
    board: Board,
    room_urls: Mapping[str, str],
    repertoire: Callable[[], Repertoire],
) -> Stage:
    return Stage(
        game=game.name,
        zone=state.options.zone,
        seed=game.story_seed,
        people={MASTER: Person(game.master_name)} | {holder.seat: _person(holder) for holder in game.seats},
        post_url=board.post_url,
        text_of=lambda text_id: session.get_one(FreeText, text_id).text,
        topic_url=game.topic_url,
        marker=parse_marker(state.options.marker),
        markup=board.abilities.markup,
        room_urls=room_urls,
        repertoire=repertoire,
        argument_in=partial(argument_in, context, session, game, state),
        place_name=state.options.place_name,
        setting=state.options.setting,
    )


def _person(holder: Holder) -> Person:
    replaces = holder.former_member.name if holder.former_member else None
    return Person(holder.name, holder.character, GENDERS.get(holder.gender), replaces)
