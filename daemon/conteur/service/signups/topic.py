"""Reads the sign-up topic, keeps its list up to date, and tells the game master what needs her."""

import hashlib
from datetime import timedelta
from textwrap import shorten

from sqlalchemy import select

from conteur.reading.signups import Signup, read_signup
from conteur.reading.text import own_text
from conteur.service.collect.merging import parts_of
from conteur.service.context import offline_board
from conteur.service.people.masters import masters_of
from conteur.service.signups import notices
from conteur.service.signups.dealing import misfit
from conteur.service.signups.enrolment import unseat
from conteur.service.signups.reuse import last_use
from conteur.service.signups.roll import Roll, call_roll, is_read, signup_topic
from conteur.service.signups.wishes import all_wishes, standing_wishes
from conteur.service.table import Table
from conteur.store.signups import SignupTopic, Wish
from conteur.store.tables import Incoming, SeenPost

OLD = timedelta(days=30)
"""A sign-up from this long before the opening may be for a game that was run by hand."""
USUAL_TABLE = 8
"""How many candidates are enough, when the game master gave no size."""
LONGEST_EXCERPT = 200


def handle_signup(table: Table, item: Incoming) -> str:
    is_hers = any(master.id == item.member_id for master in masters_of(table.session, table.game))
    if item.room or item.kind not in ("post", "edit", "deletion") or is_hers:
        return "ignored"
    post, signups = table.session.get_one(SeenPost, (table.game.id, item.remote_id)), signup_topic(table)
    if _is_for_an_earlier_game(table, signups, post):
        return "ignored"
    reading, words = _last_word(table, item.body)
    kind: str | None = reading.wish
    for_another, said_at = reading.for_another, post.sent_at if item.kind == "post" else item.sent_at
    is_old = signups.from_post is None and post.sent_at < table.game.created_at - OLD
    if is_old:
        kind, for_another = {"join": "old", "leave": "leave"}.get(kind or ""), False
    wish = table.session.scalar(select(Wish).filter_by(game_id=table.game.id, post_id=post.post_id))
    if wish is None:
        if kind is None and is_old:
            return "ignored"
        wish = Wish(game_id=table.game.id, member_id=post.member_id, post_id=post.post_id, said_at=said_at)
        table.session.add(wish)
    elif kind is None and wish.kind in ("join", "erased"):
        kind = "erased"
    # Mending a typo costs nobody his place.
    if wish.kind != kind:
        wish.said_at = said_at
    if (wish.kind, wish.for_another) != (kind, for_another):
        wish.kind, wish.for_another, wish.reported = kind, for_another, False
    wish.excerpt = shorten(own_text(words), LONGEST_EXCERPT, placeholder="…")
    return "signup" if kind else "talk"


def _last_word(table: Table, html: str) -> tuple[Signup, str]:
    """With the text that says it. Posts that the board has merged are read one by one, and talk takes nothing back."""
    merges = "<hr" in html and offline_board(table.context, table.game.board).abilities.merges_posts
    parts = parts_of(html) if merges else [html]
    readings = [(read_signup(part, table.own_words), part) for part in parts]
    last, words = next((each for each in reversed(readings) if each[0].wish), readings[-1])
    return Signup(last.wish, any(reading.for_another for reading, _ in readings)), words


def _is_for_an_earlier_game(table: Table, signups: SignupTopic, post: SeenPost) -> bool:
    if signups.from_post:
        return int(post.post_id) < int(signups.from_post)
    earlier = last_use(table.session, table.game)
    return earlier is not None and earlier.closed_at is not None and post.sent_at < earlier.closed_at


def advance_signups(table: Table) -> None:
    if not is_read(table):
        return
    _drop_those_who_left(table)
    roll, signups = call_roll(table), signup_topic(table)
    listing = roll.as_list()
    digest = hashlib.sha256(repr(listing).encode()).hexdigest()
    if digest != signups.listed:
        signups.listed = digest
        table.tell(listing)
    _report_doubts(table, roll)
    _report_enough(table, signups, roll)


def _drop_those_who_left(table: Table) -> None:
    for wish in standing_wishes(table.session, table.game.id).values():
        if wish.kind in ("leave", "erased") and (holder := table.holder_for(wish.member_id)):
            had_role, erased = unseat(table, holder), wish.kind == "erased"
            fits = misfit(table) is None
            table.tell(notices.PlayerWithdrew(wish.member.name, str(wish.post_id), erased, had_role, fits))


def _report_doubts(table: Table, roll: Roll) -> None:
    news = [wish for wish in all_wishes(table.session, table.game.id) if not wish.reported]
    if not news:
        return
    standing = standing_wishes(table.session, table.game.id)
    doubts = [
        notices.Doubt(
            wish.member.name, str(wish.post_id), wish.excerpt, "for_another" if wish.for_another else "unsure"
        )
        for wish in news
        if wish.for_another or (wish.kind == "unsure" and standing[wish.member_id] is wish)
    ]
    if doubts:
        table.tell(notices.SignupsInDoubt(tuple(doubts)))
    if old := [wish.member.name for wish in roll.old if not wish.reported]:
        table.tell(notices.OldSignups(tuple(old), OLD.days))
    for wish in news:
        wish.reported = True


def _report_enough(table: Table, signups: SignupTopic, roll: Roll) -> None:
    names = [*(holder.name for holder in roll.enrolled), *(wish.member.name for wish in roll.proposed)]
    is_enough = len(names) >= (signups.size or USUAL_TABLE)
    if is_enough and roll.proposed and not signups.told_enough:
        table.tell(notices.EnoughCandidates(tuple(names)))
    signups.told_enough = is_enough
