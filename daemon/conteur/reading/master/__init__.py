"""Reads what a game master writes to the bot: one command a line. docs/running/messages.md lists them."""
