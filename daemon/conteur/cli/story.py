"""Reads and checks templates, with no board and no database."""

from typing import TYPE_CHECKING

import click

from conteur.cli.common import say

if TYPE_CHECKING:
    from conteur.preview.showing import Preview
    from conteur.story.narrator import Narrator

MARKUPS = ("plain", "bbcode", "mycode", "smf", "forumotion", "markdown", "html")
LANGUAGES = ("en", "es", "fr")


@click.group()
def story() -> None:
    """Preview, change and check the texts that the bot writes."""


@story.command()
@click.argument("name", required=False)
@click.option("--list", "listing", is_flag=True, help="Show the names that NAME can be.")
@click.option("--rules", default="titanic", show_default=True)
@click.option("--language", type=click.Choice(LANGUAGES), help="Default: the rule set's own.")
@click.option("--seed", default=1, show_default=True, help="Another number gives another game.")
@click.option(
    "--games", default=1, type=click.IntRange(1, 100), help="Several in a row, which avoid each other's scenes."
)
@click.option("--all", "everything", is_flag=True, help="Of a game, also the private texts and the running counts.")
@click.option("--markup", type=click.Choice(MARKUPS), default="plain", show_default=True)
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="A house option.")
def preview(
    name: str | None,
    listing: bool,
    rules: str,
    language: str | None,
    seed: int,
    games: int,
    everything: bool,
    markup: str,
    options: tuple[str, ...],
) -> None:
    """Print a whole game between made-up players, or the samples of one template.

    \b
    conteur story preview --rules loups-garous --option place_name=Brumeval
    conteur story preview private/receipt
    """
    from conteur.cli.games import house_options
    from conteur.preview.showing import Preview
    from conteur.rules import find_rules
    from conteur.story.narrator import Narrator

    house = house_options(rules, options) | ({"language": language} if language else {})
    shown = Preview(find_rules(rules), house, markup)
    narrator = Narrator(rules, shown.language)
    if name or listing:
        _show_samples(shown, narrator, None if listing else name, seed)
    else:
        _show_games(shown, narrator, seed, games, everything)


def _show_samples(shown: "Preview", narrator: "Narrator", written: str | None, seed: int) -> None:
    from conteur.preview.showing import named, short_name
    from conteur.story.markup import write

    samples = [(short_name(event), event, each.stage) for each in shown.samples(seed) for event in each.events]
    names = sorted({name for name, _, _ in samples})
    if written is None:
        say("\n".join(names))
        return
    wanted = named(written, names)
    texts = (write(narrator.tell(event, stage), stage.markup) for name, event, stage in samples if name == wanted)
    for text in dict.fromkeys(texts):
        say(f"--- {wanted}\n{text}\n")


def _show_games(shown: "Preview", narrator: "Narrator", seed: int, games: int, everything: bool) -> None:
    from conteur.game.events import PrivateEvent, PublicEvent
    from conteur.preview.showing import short_name
    from conteur.story.markup import write

    for game in shown.games(seed, games):
        say(f"=== {game.stage.game}\n")
        for event in game.events:
            if everything or (isinstance(event, PublicEvent) and not event.running_post):
                to = f", to {game.stage.people[event.to].name}" if isinstance(event, PrivateEvent) else ""
                say(f"--- {short_name(event)}{to}\n{write(narrator.tell(event, game.stage), game.stage.markup)}\n")
