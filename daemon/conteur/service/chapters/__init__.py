"""Chapters that wait for the game master: see docs/running/chapters.md."""
