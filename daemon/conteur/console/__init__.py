"""The game master's web console."""
