"""A whole game, with nothing to set up."""

import random
import re

import click

from conteur.cli.common import say_json
from conteur.cli.terminal import tell, user_language
from conteur.phrases import LANGUAGES, Phrase
from conteur.resources import shipped_folder

TITLES = {"titanic": "Titanic", "loups-garous": "Loups-Garous", "challenges": "Challenges"}
KINDS = {
    "Opening": "chapter",
    "FirstNight": "chapter",
    "ChallengeResult": "chapter",
    "VerdictGiven": "verdict",
    "RoleDealt": "role",
}


@click.command()
@click.option("--rules", type=click.Choice(list(TITLES)), help="Default: loups-garous in French, otherwise titanic.")
@click.option("--language", type=click.Choice(sorted(LANGUAGES)), help="Default: that of your locale, or else English.")
@click.option("--seed", type=int, help="A number, to see one game again. Default: a new game each time.")
@click.option("--json", "as_json", is_flag=True, help="Print all that the daemon sent, a message a line.")
@click.option("--play", is_flag=True, help="Play a seat and run the table in your browser, moving the clock yourself.")
def demo(rules: str | None, language: str | None, seed: int | None, as_json: bool, play: bool) -> None:
    """Watch a whole game on a practice board, with scripted players and a fast clock, or --play in it."""
    if play and as_json:
        raise click.UsageError("--json is for watching a game. Give it or --play, not both.")
    seed = random.randrange(10_000) if seed is None else seed
    language = language or user_language()
    rules = rules or next((each for each in TITLES if _has_story(each, language)), "titanic")
    if not _has_story(rules, language):
        plain = Phrase("{game} has no story in this language: you will get the plain facts.", game=TITLES[rules])
        tell(plain, err=True, language=language)
    if play:
        from conteur.cli import play as playing

        playing.play(rules, language, seed)
    else:
        _watch(rules, language, seed, as_json)


def _has_story(rules: str, language: str) -> bool:
    return (shipped_folder("templates") / rules / language / "scenes").is_dir()


def _watch(rules: str, language: str, seed: int, as_json: bool) -> None:
    from conteur.cli.show import Show
    from conteur.practice import mailbox
    from conteur.practice.demo import play_demo
    from conteur.practice.performance import Result

    uses_mail = rules == "titanic"
    with_mail = uses_mail and mailbox.is_available()
    if uses_mail and not with_mail:
        no_mail = Phrase("This demo leaves mail out. Install Conteur with its `practice` extra to include it.")
        tell(no_mail, err=True, language=language)
    again = f"conteur demo --rules {rules} --language {language} --seed {seed}"
    show = None if as_json else Show(TITLES[rules], language, with_mail, again)
    for happening in play_demo(rules, language, seed, with_mail):
        if show:
            show.add(happening)
        elif isinstance(happening, Result):
            say_json({"winner": happening.winner, "players": happening.players})
        elif happening.label:
            kind = KINDS.get(happening.label) or re.sub(r"(?<!^)(?=[A-Z])", "_", happening.label).lower()
            say_json({"to": happening.to, "kind": kind, "channel": happening.channel, "text": happening.text})
