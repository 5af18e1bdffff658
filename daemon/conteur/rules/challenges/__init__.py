"""Challenges: French role-play conflict rules. The rules and our rulings are in docs/challenges.md."""


class Challenges:
    name = "challenges"
    room_names: tuple[str, ...] = ()
