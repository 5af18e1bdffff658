"""Whether the service works, and who is told when it does not."""
