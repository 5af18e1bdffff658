"""Before a game: who wants to play, who is enrolled, and the deal."""
