"""Carries on a game that was begun by hand."""
