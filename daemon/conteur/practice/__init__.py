"""A board, a mailbox and players on loopback, for the demo and the tests."""
