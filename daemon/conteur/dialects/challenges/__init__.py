"""Turns the private messages of Challenges into its commands. docs/players/challenges.md lists what players write."""

from pathlib import Path

from conteur.dialects import Message, Setting, Understanding
from conteur.dialects.challenges import storyteller
from conteur.dialects.challenges.her_characters import play_her_characters
from conteur.dialects.challenges.players import understand_player
from conteur.dialects.challenges.sheets.words import sheet_words
from conteur.dialects.challenges.storyteller.words import keywords
from conteur.game.values import MASTER
from conteur.reading.challenges.lexicon import load_lexicons
from conteur.reading.vocabulary import LANGUAGES
from conteur.rules.challenges.state import Chronicle


class ChallengesDialect:
    def understand(self, state: Chronicle, message: Message, setting: Setting) -> Understanding:
        if message.by != MASTER:
            return understand_player(state, message, setting)
        return (
            storyteller.understand(state, message, setting)
            or play_her_characters(state, message, setting)
            or Understanding(says=(storyteller.help(),), is_puzzled=True)
        )

    def check_words(self, own_words: Path) -> None:
        for language in LANGUAGES:
            keywords(language, own_words)
        sheet_words(own_words)
        load_lexicons(own_words)
