"""The game master's door by private message and mail."""
