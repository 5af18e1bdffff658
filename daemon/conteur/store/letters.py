"""What game masters write to the bot."""
