"""Second step: takes each item from the inbox, and finds its sender and its game."""
