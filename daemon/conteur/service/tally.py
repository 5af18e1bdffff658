"""Counts the votes in a stretch of any topic, with no game, account or database."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from itertools import zip_longest
from pathlib import Path

from conteur.boards.board import Post
from conteur.boards.links import post_in
from conteur.errors import UserError
from conteur.game.marker import RED, Marker
from conteur.reading.names import Fit, Roster
from conteur.reading.votes import Spoiled, TooLong, Voted, Withdrawn, read_vote_in_any_language
from conteur.service.collect.merging import parts_of

USUAL_MERGE_TIME = timedelta(hours=1)

Bound = int | datetime
"""A post's number, or a time. Both ends of a stretch are part of it."""


@dataclass(frozen=True)
class Customs:
    players: Sequence[str] = ()
    """With none, whoever has posted."""
    dead: Sequence[str] = ()
    master: str | None = None
    nicknames: Mapping[str, Sequence[str]] = field(default_factory=dict)
    marker: Marker = RED
    first_is_final: bool = False
    living_points: int = 1
    dead_points: int = 0
    vocabulary: Path | None = None
    merges_posts: bool = False


@dataclass(frozen=True)
class Cast:
    voter: str
    target: str
    points: int
    post: Post


@dataclass(frozen=True)
class Left:
    """A vote that is not counted, and why."""

    voter: str
    reason: str
    about: str
    post: Post


@dataclass(frozen=True)
class Tally:
    posts: Sequence[Post]
    piles: Sequence[Sequence[Cast]]
    """The most voted first."""
    left_out: Sequence[Left]
    missing: Sequence[str]
    lookalikes: Mapping[str, str]
    """Each name that was given and is no account's, with the account that it resembles."""


def parse_bound(written: str, zone: tzinfo | None) -> Bound:
    written = written.strip()
    if post := post_in(written):
        return int(post)
    try:
        moment = datetime.fromisoformat(written) if re.search(r"\d:\d\d", written) else None
    except ValueError:
        moment = None
    if moment is None:
        raise UserError(f'"{written}" is neither a post nor a time. Give a link to a post, or "2027-01-31 22:00".')
    return moment if moment.tzinfo else moment.replace(tzinfo=zone) if zone else moment.astimezone()


def reaches(start: Bound | None) -> Callable[[Post], bool]:
    """Whether a reading that goes backwards has got to the beginning of the stretch."""
    if isinstance(start, datetime):
        return lambda post: post.sent_at + post.leeway < start
    return lambda post: start is not None and int(post.id) <= start


def stretch(posts: Sequence[Post], start: Bound | None, end: Bound | None) -> list[Post]:
    ids = [int(post.id) for post in posts]
    for bound in (start, end):
        if isinstance(bound, int) and bound not in ids:
            raise UserError(f"Post {bound} is not in these pages. Give its link, or the number in that link.")
    first = ids.index(start) if isinstance(start, int) else 0
    last = ids.index(end) if isinstance(end, int) else len(ids)
    chosen = [
        post
        for post in posts[first : last + 1]
        if not (isinstance(start, datetime) and post.sent_at + post.leeway < start)
        and not (isinstance(end, datetime) and post.sent_at > end)
    ]
    if not chosen:
        span = f"{posts[0].sent_at:%Y-%m-%d %H:%M} to {posts[-1].sent_at:%Y-%m-%d %H:%M} UTC"
        raise UserError(f"No post lies between --from and --to. Those that were read run from {span}.")
    return chosen


def near_the_end(tally: Tally, end: Bound | None) -> list[Cast]:
    """The votes that were counted, and whose time is shown too roughly to be sure that they came by the deadline."""
    casts = [cast for pile in tally.piles for cast in pile]
    return [cast for cast in casts if isinstance(end, datetime) and cast.post.sent_at + cast.post.leeway > end]


def count_votes(posts: Sequence[Post], authors: Sequence[str], customs: Customs, language: str | None) -> Tally:
    table = _Table(authors, customs)
    standing: dict[str, Cast] = {}
    left_out: list[Left] = []
    for post in _unmerged(posts) if customs.merges_posts else posts:
        voter = post.author.name
        try:
            reading = read_vote_in_any_language(
                post.html, table.roster, None, customs.marker, language, customs.vocabulary
            )
        except TooLong:
            left_out.append(Left(voter, "too_long", "", post))
            continue
        if reading is None or (voter == table.master and not isinstance(reading, Voted)):
            continue
        earlier = standing.get(voter)
        if flaw := table.flaw(voter, reading):
            # After a final vote, a player's red ink is just argument.
            if not (earlier and customs.first_is_final and isinstance(reading, Spoiled)):
                left_out.append(Left(voter, *flaw, post))
        elif isinstance(reading, Voted) and earlier and earlier.target == reading.target:
            continue
        elif earlier and customs.first_is_final:
            left_out.append(Left(voter, "already_voted", earlier.target, post))
        else:
            if earlier:
                del standing[voter]
                reason = "changed" if isinstance(reading, Voted) else "withdrawn"
                left_out.append(Left(voter, reason, earlier.target, earlier.post))
            if isinstance(reading, Voted):
                standing[voter] = Cast(voter, reading.target, table.points(voter), post)
    by_target: dict[str, list[Cast]] = {}
    for cast in standing.values():
        by_target.setdefault(cast.target, []).append(cast)
    piles = sorted(by_target.values(), key=lambda pile: -sum(cast.points for cast in pile))
    missing = [name for name in table.living if name not in standing] if customs.players else []
    left_out.sort(key=lambda left: (left.post.sent_at, int(left.post.id)))
    return Tally(posts, piles, left_out, missing, table.lookalikes)


def _unmerged(posts: Sequence[Post]) -> Iterator[Post]:
    """What the board appended to a post is a post of its own, written at some time before the next one."""
    for post, following in zip_longest(posts, posts[1:]):
        first, *appended = parts_of(post.html)
        latest = post.sent_at + post.leeway + USUAL_MERGE_TIME
        if following:
            latest = min(latest, following.sent_at + following.leeway)
        yield replace(post, html=first)
        yield from (replace(post, html=part, leeway=max(post.leeway, latest - post.sent_at)) for part in appended)


class _Table:
    """Who is who. The names that the game master typed are matched to the accounts, case and accents aside."""

    def __init__(self, authors: Sequence[str], customs: Customs) -> None:
        self.customs = customs
        self._accounts = Roster({name: [name] for name in authors})
        players = list(dict.fromkeys(map(self._account, customs.players)))
        # Those yet to post may be named among the dead too.
        self._accounts = Roster({name: [name] for name in (*authors, *players)})
        self.dead = list(dict.fromkeys(map(self._account, customs.dead)))
        master = self._account(customs.master) if customs.master else None
        self.master = None if master in players else master
        self.living = [name for name in players or dict.fromkeys(authors) if name not in (*self.dead, self.master)]
        names = {name: [name] for name in (*self.living, *self.dead, *filter(None, [self.master]))}
        for name, nicknames in customs.nicknames.items():
            if self._account(name) not in names:
                raise UserError(f"{name} has a nickname but is not a player. The players: {', '.join(self.living)}.")
            names[self._account(name)] += nicknames
        # Whoever else has posted is matched too, so that a vote for him never slides to a player.
        outsiders = {name: [name] for name in authors if name not in names}
        self.roster = Roster(names | outsiders, customs.vocabulary)
        unlisted = Roster({name: [name] for name in authors if name not in players})
        guesses = {name: unlisted.match_vote(name).key for name in players if name not in authors}
        guesses |= {name: self._accounts.match_vote(name).key for name in names if name not in (*authors, *players)}
        self.lookalikes = {name: account for name, account in guesses.items() if account}

    def points(self, voter: str) -> int:
        return self.customs.dead_points if voter in self.dead else self.customs.living_points

    def flaw(self, voter: str, reading: Voted | Withdrawn | Spoiled) -> tuple[str, str] | None:
        if voter == self.master:
            return "by_master", ""
        if voter not in (*self.living, *self.dead):
            return "not_a_player", ""
        if not self.points(voter):
            return "by_the_dead", ""
        if isinstance(reading, Spoiled):
            if reading.reason == "ambiguous_name" and len(reading.candidates) == 1:
                return "unsure", reading.candidates[0]
            named = reading.reason in ("ambiguous_name", "several_names") and reading.candidates
            return reading.reason, ", ".join(reading.candidates) if named else reading.written
        if isinstance(reading, Voted) and reading.target not in self.living:
            if reading.target == self.master:
                return "for_master", reading.target
            return "dead" if reading.target in self.dead else "unknown_name", reading.target
        return None

    def _account(self, typed: str) -> str:
        match = self._accounts.match(typed)
        return match.key if match.key and match.fit is Fit.WHOLE else typed
