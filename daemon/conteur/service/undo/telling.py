"""A step of the history in plain words."""

from typing import Any

from conteur.game.commands import Order, command_from_json
from conteur.game.values import Turn
from conteur.phrases import Phrase, verbatim
from conteur.service.narrate.wording import Wording
from conteur.service.undo.journal import STARTS, UNDO, Entry, Milestone, found, is_public, refusal_in
from conteur.store.masters import Act


def tell_milestone(words: Wording, milestone: Milestone, own: list[Entry], secrets: bool) -> Phrase:
    first, act = own[0], milestone.act
    public = [event for entry in own for event in entry.events if is_public(event)]
    if first.kind == UNDO:
        return Phrase("Undid step {number}.", number=first.command["number"])
    if act and act.verb != "direct":
        return tell_act(act, secrets or (act.verb in ("card", "pardon") and bool(public)))
    if results := [event for event in public if event.get("outcome") and "action" in event]:
        return Phrase("Result of the action of {names}.", names=[each["action"]["actor"]["name"] for each in results])
    if first.kind == "Expire":
        kind, _, number = first.command["timer"].rpartition("-")
        return Phrase("End of {turn}.", turn=words.turn(Turn(kind, int(number))))
    return _tell_command(words, first, public)


def _tell_command(words: Wording, entry: Entry, public: list[dict[str, Any]]) -> Phrase:
    command = entry.command
    player, character = words.name(command.get("seat", "")), command.get("character")
    scene = next(found(public, "scene"), "")
    return {
        **dict.fromkeys(STARTS, Phrase("The game began.")),
        "Create": Phrase("Created the game."),
        "Deal": Phrase("Dealt the roles."),
        "Replace": Phrase("A seat changed hands. It is now held by {player}.", player=player),
        "Join": Phrase("{player} joined the game.", player=player),
        "MoveDeadline": Phrase("Moved a deadline."),
        "Order": Phrase("The game moved on."),
        "SetSheets": Phrase("Entered character sheets."),
        "DropSheet": Phrase("Changed the sheet of {character}.", character=character),
        "SetRemaining": Phrase("Changed the sheet of {character}.", character=character),
        "NoteWound": Phrase("Changed the wounds of {character}.", character=character),
        "HealWound": Phrase("Changed the wounds of {character}.", character=character),
        "OpenScene": Phrase("Opened the scene {scene}.", scene=scene),
        "CloseScene": Phrase("Closed the scene {scene}.", scene=scene),
        "EnterScene": Phrase("Changed who is in the scene {scene}.", scene=scene),
        "LeaveScene": Phrase("Changed who is in the scene {scene}.", scene=scene),
        "SetOpposition": Phrase("Said what an action is up against."),
        "CorrectNature": Phrase("Corrected the nature of an action."),
        "RuleOnAbility": Phrase("Ruled on an ability."),
        "ApprovePairs": Phrase("Ruled on an ability."),
        "OpenScenario": Phrase("Opened a scenario."),
        "EndScenario": Phrase("Ended a scenario."),
        "EndChronicle": Phrase("Ended the game."),
    }.get(entry.kind) or Phrase("The game moved on.")


def tell_act(act: Act, secrets: bool) -> Phrase:
    """An order or a card for a missed one would show that its player has a power."""
    given = act.arguments
    player = given.get("player") or given.get("voter") or "?"
    if secrets and act.verb in ("order", "received"):
        return Phrase("Entered for {player}: {text}", player=player, text=given.get("text") or given.get("order"))
    if secrets and act.verb == "card":
        return Phrase("Gave a card to {player}.", player=player)
    if secrets and act.verb == "pardon":
        return Phrase("Took back a card from {player}.", player=player)
    return {
        "create": Phrase("Created the game."),
        "take-over": Phrase("Took over the game."),
        "enrol": Phrase("Enrolled players."),
        "drop": Phrase("Dropped a player from the list."),
        "deal": Phrase("Prepared the deal."),
        "start": Phrase("Started the game."),
        "pause": Phrase("Paused the game."),
        "resume": Phrase("Resumed the game."),
        "deadline": Phrase("Moved a deadline."),
        "close": Phrase("Closed the turn early."),
        "vote": Phrase("Set the vote of {player}.", player=player),
        "void": Phrase("Voided the vote of {player}.", player=player),
        "order": Phrase("Entered an order."),
        "nickname": Phrase("Changed the nicknames of {player}.", player=player),
        "kill": Phrase("Took {player} out of the game.", player=player),
        "replace": Phrase("Asked for {player} to be replaced.", player=player),
        "card": Phrase("Gave a card."),
        "pardon": Phrase("Took back a card."),
        "excuse": Phrase("Cancelled an absence.") if given.get("cancel") else Phrase("Excused an absence."),
        "clue": Phrase("Wrote or vetoed a clue."),
        "direct": Phrase("Directed the story."),
        "answer": Phrase("Answered a question."),
        "review": Phrase("Changed whether chapters wait for approval."),
        "approve": Phrase("Approved a chapter."),
        "rewrite": Phrase("Rewrote a chapter."),
        "own-chapter": Phrase("Posted a chapter by hand."),
        "topic": Phrase("Moved the game to another topic."),
        "mode": Phrase("Changed how texts are sent."),
        "pasted": Phrase("Sent a text by hand."),
        "resend": Phrase("Had a text sent again."),
        "add-master": Phrase("Added a game master."),
        "remove-master": Phrase("Removed a game master."),
        "export": Phrase("Exported the game, with its secrets."),
        "end": Phrase("Ended the game."),
        "cancel": Phrase("Cancelled the game."),
    }.get(act.verb) or verbatim(act.verb)


def tell_move(words: Wording, entry: Entry) -> Phrase:
    command = entry.command
    if entry.kind in ("Vote", "SetVote") and command["target"]:
        said = Phrase("Voted for {player}.", player=words.name(command["target"]))
    elif entry.kind == "Order" and isinstance(order := command_from_json(command), Order):
        said = Phrase("Sent an order: {order}.", order=words.order(order))
    else:
        # A sealed sign stays sealed, even from her.
        said = {
            **dict.fromkeys(("Unvote", "SetVote"), Phrase("Withdrew a vote.")),
            "VoteAltered": Phrase("Edited or deleted a vote."),
            "SpoiledVote": Phrase("Posted a vote that could not be read."),
            "DeclareAction": Phrase("Declared an action."),
            "ThrowSign": Phrase("Threw a sign."),
            "AskRetest": Phrase("Asked for a retest."),
            "CounterRetest": Phrase("Countered a retest."),
        }.get(entry.kind) or Phrase("Sent a move.")
    is_refused = entry.kind not in ("SpoiledVote", "VoteAltered") and refusal_in(entry.events)
    return Phrase("{what} It did not count.", what=said) if is_refused else said
