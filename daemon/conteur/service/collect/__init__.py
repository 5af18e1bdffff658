"""First step: stores what came from a board or a mailbox, and interprets none of it."""
