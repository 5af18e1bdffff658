"""Logins to the console."""
