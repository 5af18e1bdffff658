"""Creates a game that is already under way."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conteur.boards.links import post_in
from conteur.errors import UserError
from conteur.game.commands import to_json
from conteur.game.match import FAIR_NOTICE
from conteur.game.ruleset import State, decide
from conteur.game.takeover import Handover, TakeOver, handover_of
from conteur.game.values import MASTER, RuleError, Turn
from conteur.phrases import Phrase, translate
from conteur.rules import find_rules
from conteur.service.actions.finding import find_time, local, turn_title
from conteur.service.actions.perform import WITHOUT_ASKING
from conteur.service.actions.request import Outcome
from conteur.service.context import Context
from conteur.service.starting.creation import NewGame, add_game, planned_language
from conteur.service.table import BY_MASTER, Table
from conteur.service.takeover.cells import read_turn
from conteur.service.takeover.players import Players, read_players
from conteur.service.takeover.words import Mistake, words_of
from conteur.store.takeovers import Takeover


@dataclass(frozen=True)
class Situation:
    """Where the game stands, as she wrote it."""

    players: str
    """A table with a line for each player, typed or pasted from a spreadsheet. `example` shows one."""
    turn: str = ""
    """Such as "day 3", "nuit 2" or "día 3"."""
    from_post: str = ""
    """The link to the post that opened that turn."""
    deadline: str = ""


def take_over(context: Context, plan: NewGame, situation: Situation, agreed: str | None = None) -> Outcome:
    """The plan names no players. As with `perform`, it first returns a summary to agree to. It raises `UserError`."""
    try:
        return _take_over(context, plan, situation, agreed)
    except (RuleError, Mistake) as error:
        raise UserError(error.args[0]) from None


def example(rules: str, language: str) -> str:
    """A table of players to fill in."""
    return "\n".join(translate(row, language) for row in _handover(rules).example)


def explanation(rules: str) -> Sequence[object]:
    """Phrases that say what each of its columns takes."""
    return [column.takes for column in _handover(rules).columns]


def _handover(rules: str) -> Handover[Any]:
    try:
        return handover_of(find_rules(rules))
    except RuleError as error:
        raise UserError(error.args[0]) from None


def _take_over(context: Context, plan: NewGame, situation: Situation, agreed: str | None) -> Outcome:
    rules, handover = find_rules(plan.rules), _handover(plan.rules)
    players = read_players(situation.players, rules, context.config.vocabulary, planned_language(context, plan))
    turn = _turn(context, handover, situation.turn)
    from_post = _post(situation.from_post, turn) if handover.has_deadline else None
    dealt = handover.deal(players.lines)
    plan = replace(plan, players=list(players.names.values()), roles=list(dealt.values()) or None)
    with context.database.transaction() as session, session.begin_nested() as attempt:
        dead = [players.names[line.seat] for line in players.lines if line.word("died")]
        table = add_game(context, session, plan, "preparing", dead)
        if dealt:
            state = rules.new_game(list(dealt), plan.roles, table.state.options, plan.seed, dealt)
            table.record(state, {"type": "Deal"}, [], BY_MASTER)
        if handover.has_deadline and not situation.deadline.strip():
            raise UserError(Phrase('When does this turn close? Give its deadline, such as "22:00" or "+6h".'))
        due = find_time(table, situation.deadline, table.now) if handover.has_deadline else None
        command = TakeOver(players.lines, turn, due=due)
        state = decide(rules, table.state, command, table.now)[0]
        summary = [*_players(table, state, players), *_what_follows(table, state, from_post)]
        # "+6h" is another time each minute, and she must be able to agree to it.
        shown = (repr(situation), plan.topic_url, table.game.name, plan.mode, state.options, table.game.master_name)
        fixed = None if "+" in situation.deadline else due
        token = hashlib.sha256(repr((shown, fixed)).encode(errors="replace")).hexdigest()[:16]
        if agreed not in (token, WITHOUT_ASKING):
            attempt.rollback()
            return Outcome([_heading(table, turn), *summary], token)
        session.add(Takeover(game_id=table.game.id, from_post=from_post, command=to_json(command)))
        created = Phrase("{game} carries on as soon as the daemon has found its members.", game=table.game.name)
        return Outcome([created])


def _turn(context: Context, handover: Handover[Any], written: str) -> Turn | None:
    if not written.strip():
        if handover.has_deadline:
            raise UserError(Phrase('Which turn is open? Give it as "day 3" or "night 2".'))
        return None
    return read_turn(written, handover.turns, words_of(context.config.vocabulary))[0]


def _post(written: str, turn: Turn | None) -> str | None:
    """A night needs none: nothing posted in it counts."""
    if post := post_in(written):
        return post
    if written.strip() or (turn and turn.kind == "day"):
        raise UserError(
            Phrase("Give the link to the post that opened this turn. Its title leads to it, and it ends as in #p123.")
        )
    return None


def _heading(table: Table, turn: Turn | None) -> Phrase:
    game = table.game
    if turn is None or not table.rules.deals_roles:
        return Phrase("{game} will carry on in {topic}, with:", game=game.name, topic=game.topic_url)
    return Phrase(
        "{game} will carry on in {topic} from {turn}, with:",
        game=game.name,
        topic=game.topic_url,
        turn=turn_title(turn),
    )


def _players(table: Table, state: State, players: Players) -> Iterator[Phrase]:
    names, handover = players.names | {MASTER: table.game.master_name}, handover_of(table.rules)
    for line in players.lines:
        facts = list(handover.describe(state, line, names))
        if table.rules.deals_roles and (character := line.word("character")):
            facts.append(Phrase("plays {character}", character=character))
        yield Phrase("• {player}: {facts}", player=names[line.seat], facts=facts)
    if players.left_out:
        yield Phrase("These columns are not used: {columns}.", columns=players.left_out)


def _what_follows(table: Table, state: State, from_post: str | None) -> Iterator[Phrase]:
    for timer in (timer for timer in state.timers.values() if not timer.tentative):
        when = {"turn": turn_title(timer.turn), "due": local(table, timer.due)}
        if timer.due <= table.now:
            raise UserError(
                Phrase(
                    "With that deadline, {turn} closed on {due}. Give a later one, or enter the result in the table.",
                    **when,
                )
            )
        yield Phrase("The deadline for {turn} is {due}.", **when)
        if not timer.secret:
            yield Phrase("Votes count from post {post} on.", post=from_post)
            if timer.due - table.now < FAIR_NOTICE:
                yield Phrase("So little time is left that a missed vote will cost no card.")
    if state.timers:
        yield Phrase("Enter any order that you hold for the coming night. A missing one will cost no card that night.")
    yield {
        "live": Phrase("The bot will post where the game stands, and write to each player who is still in it."),
        "paste": Phrase("The bot will prepare a post, and a message for each player, for you to send."),
        "shadow": Phrase("The bot will only follow the game, and write to nobody."),
    }[table.game.mode]
