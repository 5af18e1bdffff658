"""What the doors show of a game. Nothing here changes it."""
