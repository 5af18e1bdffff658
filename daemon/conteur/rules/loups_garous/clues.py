"""The Tavernier's clues: one is drawn as the night falls, and sent when the wolves' vote locks."""

from dataclasses import replace
from itertools import combinations

from conteur.game.commands import Clue, Ruling
from conteur.game.events import Event, Settled
from conteur.game.lots import draw
from conteur.game.values import RuleError, Seat, Turn
from conteur.phrases import Phrase
from conteur.rules.loups_garous.cast import ROLES, VILLAGER, WOLF
from conteur.rules.loups_garous.events import ClueToReview, Overheard
from conteur.rules.loups_garous.records import Hint
from conteur.rules.loups_garous.state import Village


def propose(village: Village) -> list[Event]:
    hint = _draw(village) if village.living("tavernier") else None
    village.proposed_hint, moot = hint, _end_review(village)
    if hint is None or village.masters_clue or village.options.clues != "review":
        return moot
    village.hint_question = f"clue-{village.round}-{len(village.deaths)}"
    return [*moot, ClueToReview(village.hint_question, hint, village.timers[Turn("wolves", village.round).name].due)]


def reconsider(village: Village) -> list[Event]:
    """After a death in mid-night. Roles only change at a council, so nothing else can spoil a clue."""
    hint = village.proposed_hint
    if hint is None:
        return []
    is_stale = not set(hint.seats) <= set(village.alive) or (hint.role and not village.living(hint.role))
    return propose(village) if is_stale else []


def send(village: Village) -> list[Event]:
    hint, own = village.proposed_hint, village.masters_clue
    village.proposed_hint = village.masters_clue = None
    moot = _end_review(village)
    if own:
        hint = Hint(village.round, "written", text=own.text) if own.text else None
    if hint is None or not village.living("tavernier"):
        return moot
    village.hints.append(hint)
    return [*moot, Overheard("tavernier", hint)]


def overrule(village: Village, clue: Clue) -> list[Event]:
    if not village.living("tavernier"):
        raise RuleError(Phrase("This game has no living tavernier to give a clue to."))
    village.masters_clue = clue
    return [Settled(village.hint_question)] if village.hint_question else []


def rule(village: Village, ruling: Ruling) -> list[Event]:
    if ruling.question != village.hint_question:
        raise RuleError(Phrase("That question no longer matters."))
    # A veto is for the clue that she was shown, not for one that she has written since.
    if ruling.choice == "no" and village.masters_clue is None:
        village.masters_clue = Clue(None)
    return []


def _end_review(village: Village) -> list[Event]:
    question, village.hint_question = village.hint_question, None
    return [Settled(question)] if question else []


def _draw(village: Village) -> Hint | None:
    known = (village.holder("tavernier"), village.known_idiot)
    suspects = [seat for seat in village.alive if seat not in known]
    told = {replace(hint, night=village.round) for hint in village.hints}
    kinds = (_wolves_among(village, suspects), _denials(village, suspects))
    fresh = [hints for kind in kinds if (hints := [hint for hint in kind if hint not in told])]
    if not fresh:
        return None
    return draw(village.seed, f"clue-{village.round}", draw(village.seed, f"kind of clue-{village.round}", fresh))


def _wolves_among(village: Village, suspects: list[Seat]) -> list[Hint]:
    wolves = set(village.living(WOLF))
    trios = (trio for trio in combinations(suspects, 3) if len(wolves.intersection(trio)) == 1)
    return [Hint(village.round, "wolf_among", trio) for trio in trios]


def _denials(village: Village, suspects: list[Seat]) -> list[Hint]:
    """Not of the Angel or a villager, since the one turns into the other and the clue would go false."""
    held = {village.role(seat) for seat in suspects} - {"ange", VILLAGER}
    return [
        Hint(village.round, "is_not", (seat,), role)
        for seat in suspects
        for role in ROLES
        if role in held and role != village.role(seat)
    ]
