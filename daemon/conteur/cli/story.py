"""Reads and checks templates, with no board and no database."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from conteur.cli.common import config_option, say
from conteur.errors import UserError

if TYPE_CHECKING:
    from conteur.preview.showing import Preview
    from conteur.story.narrator import Narrator

MARKUPS = ("plain", "bbcode", "mycode", "smf", "forumotion", "markdown", "html")
LANGUAGES = ("en", "es", "fr")

Command = TypeVar("Command", bound=Callable[..., Any])


def _where_from(command: Command) -> Command:
    folder = click.Path(file_okay=False, path_type=Path)
    own = click.option("--templates", type=folder, help="Your folder. Default: templates in the config.")
    return own(config_option(command))


def _which_theme(command: Command) -> Command:
    language = click.option("--language", type=click.Choice(LANGUAGES), help="Default: that of your games.")
    return click.option("--rules", default="titanic", show_default=True)(language(command))


def _settings(templates: Path | None, config: Path, rules: str = "") -> tuple[Path | None, dict[str, Any]]:
    """Her folder, and her house options for these rules."""
    is_given = click.get_current_context().get_parameter_source("config") != click.core.ParameterSource.DEFAULT
    if not (is_given or config.exists()):
        return templates, {}
    from conteur.service.config import load_config
    from conteur.service.languages import languages_of

    settings = load_config(config)
    house = settings.options.get(rules, {})
    # As in a new game, her board's language stands in for the house option. Boards that differ settle nothing.
    language, *others = {board.game_language for board in settings.boards.values()} or {None}
    if rules and not others and language in languages_of(rules):
        house = {"language": language} | house
    return templates or settings.templates, house


def _existing(folder: Path | None) -> Path | None:
    if folder and not folder.is_dir():
        raise UserError(f"There is no folder {folder}.")
    return folder


@click.group()
def story() -> None:
    """Preview, change and check the texts that the bot writes."""


@story.command()
@click.argument("name", required=False)
@click.option("--list", "listing", is_flag=True, help="Show the names that NAME can be.")
@_which_theme
@click.option("--seed", default=1, show_default=True, help="Another number gives another game.")
@click.option(
    "--games", default=1, type=click.IntRange(1, 100), help="Several in a row, which avoid each other's scenes."
)
@click.option("--all", "everything", is_flag=True, help="Of a game, also the private texts and the running counts.")
@click.option("--markup", type=click.Choice(MARKUPS), default="plain", show_default=True)
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="A house option.")
@_where_from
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
    templates: Path | None,
    config: Path,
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

    folder, house = _settings(templates, config, rules)
    house = house | house_options(rules, options) | ({"language": language} if language else {})
    shown = Preview(find_rules(rules), house, markup)
    narrator = Narrator(rules, shown.language, _existing(folder))
    if name or listing:
        _show_samples(shown, narrator, None if listing else name, seed)
    else:
        _show_games(shown, narrator, seed, games, everything)


@story.command()
@click.argument("name", required=False)
@click.option("--list", "listing", is_flag=True, help="Show the names that NAME can be.")
@click.option("--add", "adding", is_flag=True, help="Start a file that adds to a scene, and keep the theme's too.")
@_which_theme
@_where_from
def copy(
    name: str | None,
    listing: bool,
    adding: bool,
    rules: str,
    language: str | None,
    templates: Path | None,
    config: Path,
) -> None:
    """Put a shipped template in your folder, to change it there.

    \b
    conteur story copy private/receipt
    conteur story copy --add scenes/lynch
    """
    from conteur.preview.copying import copy_template, copyable
    from conteur.rules import find_rules

    folder, house = _settings(templates, config, rules)
    usual = find_rules(rules).language
    language = language or house.get("language") or usual
    if listing or not name:
        say("\n".join(copyable(rules, language)))
    elif folder is None:
        raise UserError('Make a folder and name it in the config, as templates = "texts", or give --templates.')
    else:
        say(f"Edit {copy_template(name, rules, language, folder, adding)}, then run `conteur story check`.")


@story.command()
@click.option("--rules", help="Only this rule set.")
@click.option("--language", type=click.Choice(LANGUAGES), help="Only this language.")
@_where_from
def check(rules: str | None, language: str | None, templates: Path | None, config: Path) -> None:
    """Find broken, missing and unused templates: in the themes that your folder changes, or else in all."""
    from conteur.preview.check import ThemeCheck, strays_in, themes_for
    from conteur.rules import find_rules

    folder = _existing(_settings(templates, config)[0])
    if rules:
        find_rules(rules)
    problems = {str(each) for each in strays_in(folder)} if folder else set()
    for problem in sorted(problems):
        say(problem)
    themes = list(themes_for(None if rules else folder)) or ([] if problems else list(themes_for(None)))
    themes = [each for each in themes if rules in (None, each[0]) and language in (None, each[1])]
    if not (themes or problems):
        raise UserError("There are no templates in that language to check.")
    for theme in themes:
        result = ThemeCheck(*theme, folder)
        say(f"{' '.join(theme)}: {result.texts} texts tried, problems: {len(result.problems)}.")
        for problem in map(str, result.problems):
            say(f"  {problem}")
            problems.add(problem)
        if result.untried and not result.problems:
            say(f"  Only read, since nothing that was tried could tell them: scenes {', '.join(result.untried)}.")
    if problems:
        raise SystemExit(1)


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
