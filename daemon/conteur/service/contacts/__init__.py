"""Reminders that a member asks for in his profile."""
