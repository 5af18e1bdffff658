"""Hands each command to the part of the rules that deals with it, and then lets the scenes move on."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from conteur.game import commands as core
from conteur.game.events import Event
from conteur.game.values import MASTER, RuleError
from conteur.phrases import Phrase
from conteur.rules.challenges import approvals, casting, commands, declaring, hosting, moves, rounds, rulings, staging
from conteur.rules.challenges.refusals import CannotError
from conteur.rules.challenges.sitting import Sitting
from conteur.rules.challenges.state import Chronicle

Handlers = dict[type[core.Command], Callable[[Sitting, Any], None]]

FROM_MESSAGES: Handlers = {
    commands.DeclareAction: declaring.declare,
    commands.SkipRound: declaring.skip,
    commands.CancelMove: declaring.cancel,
    commands.ThrowSign: moves.throw,
    commands.LeaveSigns: moves.leave_signs,
    commands.AskRetest: moves.use_ability,
    commands.CounterRetest: moves.use_ability,
    commands.PassWindow: moves.pass_window,
    commands.StandingAnswer: moves.set_standing,
    commands.AskSheet: casting.show_sheet,
    core.AskStanding: lambda sitting, command: casting.show_sheet(sitting, commands.AskSheet(command.by)),
    commands.SetSheets: casting.set_sheets,
    commands.DropSheet: casting.drop_sheet,
    commands.SetRemaining: casting.set_remaining,
    commands.NoteWound: casting.note_wound,
    commands.HealWound: casting.heal_wound,
    commands.OpenScene: staging.open_scene,
    commands.CloseScene: staging.close_scene,
    commands.EnterScene: staging.enter_scene,
    commands.LeaveScene: staging.leave_scene,
    commands.EndScenario: staging.end_scenario,
    commands.OpenScenario: staging.open_scenario,
    commands.EndChronicle: staging.end_chronicle,
    commands.SetOpposition: rulings.set_opposition,
    commands.CorrectNature: rulings.correct_nature,
    commands.MoveSceneOn: rulings.move_scene_on,
    commands.GiveSceneTime: rulings.give_time,
    commands.RuleOnAbility: approvals.rule_on_ability,
    commands.ApprovePairs: approvals.approve_pairs,
}
FROM_THE_DAEMON: Handlers = {
    core.Begin: hosting.begin,
    core.Expire: hosting.expire,
    core.MoveDeadline: hosting.move_deadline,
    core.Join: hosting.join,
    core.Remove: hosting.remove,
    core.Replace: hosting.reseat,
    core.End: hosting.end,
}
OF_NO_EFFECT = (core.Delivered, core.Spare, core.Order, core.Vote, core.Unvote, core.SpoiledVote, core.VoteAltered)
"""There are no signals, cards or votes here, and red text in a topic is only story."""


def apply(state: Chronicle, command: core.Command, now: datetime) -> list[Event]:
    kind, sitting = type(command), Sitting(state, now)
    if kind in OF_NO_EFFECT:
        return []
    if kind in FROM_THE_DAEMON:
        if state.phase == "over":
            raise RuleError(Phrase("The game is over."))
        FROM_THE_DAEMON[kind](sitting, command)
    elif kind in FROM_MESSAGES:
        try:
            if state.phase == "over":
                raise CannotError("chronicle_over")
            FROM_MESSAGES[kind](sitting, command)
        except CannotError as error:
            return [replace(error.refusal, to=getattr(command, "by", MASTER))]
    else:
        raise RuleError(Phrase("Challenges has no votes, cards, clues or roles, so that command does not apply."))
    rounds.advance(sitting)
    return sitting.events
