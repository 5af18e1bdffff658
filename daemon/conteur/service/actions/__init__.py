"""What the game master can do to a game. Messages, the command line and the console all go through `perform`."""
