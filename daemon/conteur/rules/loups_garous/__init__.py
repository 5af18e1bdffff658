"""Loups-Garous: a French forum Werewolf. The rules and our rulings are in docs/loups-garous.md."""

from conteur.game.options import Options
from conteur.rules.loups_garous.options import LoupsGarousOptions


class LoupsGarous:
    name = "loups-garous"
    language = "fr"
    options_type: type[Options] = LoupsGarousOptions
    room_names = ("loups", "sorciere", "voyante", "institutrice", "salvateur", "cupidon", "amoureux", "tavernier")
