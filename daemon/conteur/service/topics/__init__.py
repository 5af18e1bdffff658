"""Keeps a game with its topic, whatever a moderator does to it."""
