"""A small board on loopback that behaves as phpBB does, for the demo and for tests."""

from conteur.practice.board.records import Group, Member, Message, Post, Section, Topic
from conteur.practice.board.server import PracticeBoard

__all__ = ["Group", "Member", "Message", "Post", "PracticeBoard", "Section", "Topic"]
