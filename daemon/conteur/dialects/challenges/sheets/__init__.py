"""Character sheets, as the storyteller writes them in a file or a message."""
