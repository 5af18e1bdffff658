"""Absences and other standing decisions of the game master."""
