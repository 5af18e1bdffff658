"""Brings a backup back without repeating what was sent since it was taken."""
