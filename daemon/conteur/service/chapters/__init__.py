"""Chapters that wait for the game master: see docs/chapters.md."""
