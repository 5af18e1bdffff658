"""Third step: makes of a player's text a command, a question for him, or nothing."""
