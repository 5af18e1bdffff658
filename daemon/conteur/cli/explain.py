"""What `conteur read` finds, as plain data, and the same for people."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from conteur.boards.board import PublicTopic
from conteur.cli.common import say
from conteur.errors import UserError
from conteur.files import explain, read_bytes
from conteur.game.marker import Marker
from conteur.reading.challenges import Move, read_move
from conteur.reading.limits import check_length
from conteur.reading.mail import UnreadableMail, read_mail
from conteur.reading.menus import menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, Unclear, VoteByMessage, WantsStatus, read_in_any_language
from conteur.reading.terms import terms_of
from conteur.reading.vocabulary import Kind, load_vocabulary
from conteur.reading.votes import Spoiled, TooLong, Voted, Withdrawn, read_vote_in_any_language
from conteur.reading.votes.runs import marked_runs
from conteur.service.collect.merging import parts_of

MOST_PLAYERS = 500
LARGEST_MAIL_FILE = 64 << 20
Row = dict[str, Any]
Names = Annotated[list[Annotated[str, Field(max_length=255)]], Field(max_length=MOST_PLAYERS)]

WHY = {
    "negation": "it says what not to do",
    "condition": "it is a condition, a doubt or a question",
    "unknown_name": "the name is nobody's",
    "ambiguous_name": "the name is not clearly one player's",
    "several_targets": "it names too many players",
    "several_names": "it names several players",
    "missing_target": "a name is missing",
    "several_actions": "it holds more than one order",
    "no_action": "it does not say what to do",
    "unsure": "it may be an order, but no reading is likely enough",
    "not_your_action": "that role has no such action",
    "missing_text": "the text to pass on is missing",
    "not_red": "it is not marked as a vote",
    "broken_tag": "the colour tag is broken",
    "status": "it asks where its sender stands",
    "vote": "it is a vote, which belongs in the topic",
    "talk": "it is talk, and goes to the game master",
    "manners": "it is only a greeting or thanks",
}


class _NameRow(BaseModel):
    roster: Annotated[Names, Field(min_length=1)]
    written: str


class _OrderRow(BaseModel):
    rules: str
    role: str = ""
    roster: Annotated[Names, Field(min_length=1)]
    text: str
    abilities: Names = []


Model = TypeVar("Model", _NameRow, _OrderRow)


def explain_name(given: object, extra: Path | None) -> Row:
    row = _checked(_NameRow, given)
    check_length(row.written)
    match = _roster(row.roster, extra).match_vote(row.written)
    return {"name": match.key, "written": row.written, "why": match.why, "candidates": list(match.candidates)}


def show_name(found: Row) -> None:
    if found["name"]:
        meaning = f"{found['name']} ({_in_words(found['why'])})"
    elif found["candidates"]:
        meaning = f"no vote; its author would be asked whether he means {' or '.join(found['candidates'])}"
    else:
        meaning = "no vote; it is nobody's name"
    say(f"{found['written']} → {meaning}")


def explain_order(given: object, extra: Path | None) -> Row:
    row = _checked(_OrderRow, given)
    check_length(row.text)
    rules, roster = row.rules.strip().lower(), _roster(row.roster, extra)
    if rules == "challenges":
        return _explain_move(row, roster, extra)
    menu = menu_for(rules, row.role.strip().lower())
    language, readings = read_in_any_language(row.text, menu, roster, rules, row.roster[0], extra=extra)
    terms = terms_of(row.text, roster, load_vocabulary(language, rules, extra))
    words = [
        [term.written, " or ".join(term.who.candidates if term.kind is Kind.NAME else sorted(term.actions))]
        for term in terms
        if term.kind is Kind.NAME or term.actions
    ]
    seen = {"message": row.text, "language": language, "words": words}
    match readings[-1]:
        case Ordered() as order:
            return {"outcome": "order", **_as_order(order), **seen}
        case Unclear() as unclear:
            return {"outcome": "ask", "why": unclear.reason, "options": list(map(_as_order, unclear.options)), **seen}
        case WantsStatus():
            why = "status"
        case VoteByMessage():
            why = "vote"
        case talk:
            why = "talk" if talk.for_master else "manners"
    return {"outcome": "none", "why": why, **seen}


def _explain_move(row: _OrderRow, roster: Roster, extra: Path | None) -> Row:
    move, seen = read_move(row.text, roster, row.abilities, row.roster[0], extra), {"message": row.text}
    if move is None:
        return {"outcome": "none", "why": "talk", **seen}
    if isinstance(move, Move):
        return {"outcome": "order", **_as_order(move), **seen}
    return {"outcome": "ask", "why": move.reason, "options": list(map(_as_order, move.options)), **seen}


def show_order(found: Row) -> None:
    say(found["message"])
    if found["outcome"] == "order":
        say(f"  → order: {_order_in_words(found)}")
    else:
        say(f"  → {'a question back' if found['outcome'] == 'ask' else 'no order'}: {_in_words(found['why'])}")
    for number, option in enumerate(found.get("options", []), 1):
        say(f"    {number}. {_order_in_words(option)}")
    if found.get("words"):
        say(f"  read as {found['language']}: " + "; ".join(f"{word} = {meaning}" for word, meaning in found["words"]))


def explain_page(
    path: Path, topic: PublicTopic, players: list[str], marker: Marker, extra: Path | None, merges_posts: bool
) -> Row:
    """A merged post keeps one row, with the reading of each of its parts in turn."""
    roster = _roster(players or [post.author.name for post in topic.posts], extra)
    posts = []
    for post in topic.posts:
        try:
            red = marked_runs(post.html, marker)
            parts = parts_of(post.html) if merges_posts else [post.html]
            ballots = [read_vote_in_any_language(part, roster, None, marker, topic.language, extra) for part in parts]
            vote = "; then ".join(filter(None, map(_vote_in_words, ballots))) or None
        except TooLong as error:
            red, vote = [], f"not read: {error}"
        author = {"author": post.author.name, "author_id": post.author.id}
        posts.append({"id": post.id, **author, "sent_at": post.sent_at, "red": red, "reading": vote})
    return {"file": str(path), "posts": posts}


def show_page(found: Row) -> None:
    say(f"{found['file']}: {len(found['posts'])} posts")
    width = max((len(post["author"]) for post in found["posts"]), default=0)
    for post in found["posts"]:
        red = (" | ".join(post["red"]) or "-") + (f"  → {post['reading']}" if post["reading"] else "")
        say(f"  {post['id']:>7}  {post['sent_at']:%Y-%m-%d %H:%M:%S} UTC  {post['author']:<{width}}  {red}")


def explain_mail(path: Path, extra: Path | None) -> Row:
    try:
        mail = read_mail(read_bytes(path, most=LARGEST_MAIL_FILE), extra)
    except UnreadableMail as error:
        raise UserError(f"{path}: {error}") from None
    keys = ("text", "automatic", "bounce", "sender", "subject")
    return {key: getattr(mail, key) for key in keys} | {"file": str(path)}


def show_mail(found: Row) -> None:
    say(f"{found['file']}: from {found['sender'] or 'no clear address'}, {found['subject'] or 'no subject'}")
    if found["automatic"]:
        say(f"  It is {'a bounce' if found['bounce'] else 'an automatic reply'}: no order is taken, and none answered.")
    for line in found["text"].splitlines() or ["(nothing is left once quotations and signature are taken out)"]:
        say(f"  | {line}")


def _checked(model: type[Model], given: object) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise UserError("A line of input has a mistake: " + " ".join(explain(error).split())) from None


def _roster(names: list[str], extra: Path | None) -> Roster:
    return Roster({name: [name] for name in names}, extra)


def _as_order(order: Ordered | Move) -> Row:
    return {key: value for key, value in asdict(order).items() if value is not None}


def _order_in_words(order: Row) -> str:
    details = [f'{key}: "{order[key]}"' for key in ("text", "nature", "sign", "ability") if key in order]
    return ", ".join([f"{order['action']} {' and '.join(order['targets'])}".strip(), *details])


def _vote_in_words(vote: Voted | Withdrawn | Spoiled | None) -> str | None:
    if isinstance(vote, Spoiled):
        return f"no vote: {_in_words(vote.reason)}" + (f" ({', '.join(vote.candidates)})" if vote.candidates else "")
    if isinstance(vote, Voted):
        return f"votes for {vote.target}"
    return "withdraws a vote" if vote else None


def _in_words(why: str) -> str:
    return WHY.get(why, why.replace("_", " "))
