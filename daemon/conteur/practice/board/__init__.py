"""A small board on loopback that behaves as phpBB does, for the demo and for tests."""

from conteur.practice.board.records import Member, Message, Post, Topic
from conteur.practice.board.server import PracticeBoard

__all__ = ["Member", "Message", "Post", "PracticeBoard", "Topic"]
