"""Carries out one request, whole or not at all, and writes down who made it."""

import hashlib
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache

from pydantic import ConfigDict, ValidationError, validate_call

from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.actions.record import record_act
from conteur.service.actions.request import Actor, Outcome, Report, Request
from conteur.service.actions.verbs import AFTER_THE_END, VERBS
from conteur.service.chapters.held import held_chapters
from conteur.service.context import ACTIVE, log
from conteur.service.table import Table

WITHOUT_ASKING = "yes"
"""Stands for any token, as `--yes` does."""


def perform(table: Table, request: Request, by: Actor, agreed: str | None = None) -> Outcome:
    """The door has checked that she runs this game. A `UserError` or a `RuleError` leaves everything as it was."""
    game, action, stage = table.game, _action(request.verb), table.game.stage
    if stage not in ACTIVE and request.verb not in AFTER_THE_END:
        raise UserError(Phrase("{game} is over.", game=game.name))
    before, was_holding = table.last_entry, bool(held_chapters(table.session, game))
    try:
        with table.session.begin_nested() as attempt:
            # A table of its own, whose state is forgotten if the attempt is.
            report = action(Table(table.context, table.session, game, quiet=True), **request.arguments)
            # She agrees to what she was shown. If the game has moved on since, she is asked again.
            token = hashlib.sha256("\n".join(map(str, report.warning)).encode(errors="replace")).hexdigest()[:16]
            if report.warning and agreed not in (token, WITHOUT_ASKING):
                attempt.rollback()
                return Outcome(report.warning, token)
    except ValidationError as error:
        if error.title != action.__name__:
            raise
        fields = sorted({str(problem["loc"][0]) for problem in error.errors()})
        raise UserError(Phrase("This is missing or can't be read: {fields}.", fields=fields)) from None
    table.forget_state()
    if report.is_logged:
        record_act(table, request, by, after=before)
    is_holding = bool(held_chapters(table.session, game))
    if is_holding and not was_holding:
        log.info("%s: a draft waits for the game master", game.name)
    if game.stage != stage and not is_holding:
        log.info("%s: now %s", game.name, game.stage)
    return Outcome(report.done)


@cache
def _action(verb: str) -> Callable[..., Report]:
    """A form sends every argument as text, so each is converted to the type that the function declares."""
    if verb not in VERBS:
        near = get_close_matches(verb, VERBS) or list(VERBS)
        raise UserError(Phrase("There is no action named {verb}. Did you mean: {choices}?", verb=verb, choices=near))
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(VERBS[verb])
