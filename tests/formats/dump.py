"""A scene as two text files: its database in SQL, and what its board holds in JSON lines."""

import itertools
import json
import re
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from conteur.practice.board.records import Message, Place, Post, Topic

FOLDER = Path(__file__).parent
BOARD = "http://board.invalid/"
"""Stands for the practice board's address, whose port changes."""


def save(scene):
    scene.rehearsal.close()
    with closing(sqlite3.connect(scene.config.database)) as connection:
        (revision,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        statements = [
            re.sub(r"\s+", " ", each) if each.startswith("CREATE") else each for each in connection.iterdump()
        ]
    board = scene.board
    records = [["now", scene.now], *(["member", member.name] for member in board.members.values())]
    for topic in board.topics.values():
        records.append(["topic", topic.id, topic.title])
        records += [["post", post.id, post.author.id, post.sent_at, post.text] for post in topic.posts]
    for each in board.messages.values():
        people = (each.sender.id, each.recipient.id)
        records.append(["message", each.id, *people, each.sent_at, each.place.name, each.subject, each.text])
    lines = [json.dumps(record, ensure_ascii=False, default=datetime.isoformat) for record in records]
    for suffix, text in (("sql", statements), ("jsonl", lines)):
        (FOLDER / f"{revision}.{suffix}").write_text("\n".join(text).replace(board.url, BOARD) + "\n", "utf-8")
    return revision


def write_database(revision, path, board_url=BOARD):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(_text(f"{revision}.sql", board_url))


def fill_board(revision, scene):
    board, topic = scene.board, None
    for kind, *values in map(json.loads, _text(f"{revision}.jsonl", board.url).strip().split("\n")):
        if kind == "now":
            scene.clock.advance_to(datetime.fromisoformat(values[0]))
        elif kind == "member" and values[0] != scene.bot.name:
            scene.member(values[0])
        elif kind == "topic":
            topic = board.topics[values[0]] = Topic(*values, f"{board.url}viewtopic.php?t={values[0]}")
        elif kind == "post":
            number, author, at, text = values
            topic.posts.append(Post(number, topic, board.members[author], text, datetime.fromisoformat(at)))
        elif kind == "message":
            number, sender, recipient, at, place, subject, text = values
            people, sent_at = (board.members[sender], board.members[recipient]), datetime.fromisoformat(at)
            board.messages[number] = Message(number, *people, subject, text, sent_at, place=Place[place])
    board._post_ids = itertools.count(sum(len(topic.posts) for topic in board.topics.values()) + 1)


def _text(name, board_url):
    return (FOLDER / name).read_text("utf-8").replace(BOARD, board_url)


def newest():
    return max(file.stem for file in FOLDER.glob("*.sql"))
