"""Finds the room that a message is addressed to: "Loups : on se retrouve à midi ?"."""

from functools import cache
from pathlib import Path

from conteur.reading.word_lists import ANY_KEY, read_lists, under
from conteur.reading.words import folded_words
from conteur.resources import shipped_folder

FILE = "rooms.toml"
LONGEST_ADDRESS = 60


def addressed_room(text: str, extra: Path | None = None) -> tuple[str, str] | None:
    """The room's name, and what is said to it. Nothing is guessed: a message in the wrong room gives a secret away."""
    address, _, said = text.partition(":")
    room = room_words(extra).get(tuple(folded_words(address))) if len(address) <= LONGEST_ADDRESS else None
    return (room, said.strip()) if room and said.strip() else None


def addressed_rooms(text: str, extra: Path | None = None) -> set[str]:
    """Every room whose name comes just before a colon, anywhere in the text."""
    heads = [tuple(folded_words(head[-LONGEST_ADDRESS:])) for head in text.split(":")[:-1]]
    return {room for phrase, room in room_words(extra).items() if any(head[-len(phrase) :] == phrase for head in heads)}


@cache
def room_words(extra: Path | None) -> dict[tuple[str, ...], str]:
    paths = [shipped_folder("config") / "vocabulary" / FILE, *(extra.glob(FILE) if extra else [])]
    lists = (read_lists(path, [(ANY_KEY,)]) for path in paths)
    return {tuple(folded_words(phrase)): room for each in lists for phrase, room in under(each)}
