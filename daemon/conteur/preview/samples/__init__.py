"""Made-up events, with every reason and outcome that changes a wording."""

from typing import Any

from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.plain.events import Removed
from conteur.game.records import Death
from conteur.game.ruleset import RuleSet
from conteur.preview.cast import NOW, Cast
from conteur.preview.samples import city, common, dialect, service, titanic, village
from conteur.rules.challenges.records import Place


def samples_of(rules: RuleSet[Any], cast: Cast) -> list[Event]:
    """Of a rule set from another package, only what the daemon says in any game: its own events come from play."""
    name, text = cast.people["kim"].name, cast.whisper
    anywhere = list(service.of_any_game(name))
    if rules.name == "challenges":
        one, other, *_ = cast.characters
        own = city.Samples(one, other, Place(cast.scenes[0]), cast.deeds["physical"][0], cast.abilities[0])
        return [*own.all(), *own.stories(), *dialect.to_a_player(own), *dialect.to_the_storyteller(own), *anywhere]
    role = next(iter(rules.roles(rules.new_game(cast.seats, None, rules.options_type(), "sample")).values()))
    anywhere += service.of_turns(name, role, Order("ana", "cancel", (), NOW))
    if rules.name == "titanic":
        return [*titanic.every_event(text), *anywhere]
    if rules.name == "loups-garous":
        return [*village.every_event(text), *anywhere]
    shared = [*common.core(), *common.of_the_daemon(text), Removed(Death("ana", role, "removed", common.DAY))]
    return [*(event for event in shared if getattr(event, "turn", None) != common.TIE), *anywhere]
