"""Games in which the bot does not write: shadow mode and paste mode."""
