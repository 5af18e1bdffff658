"""From a new game to the deal."""
