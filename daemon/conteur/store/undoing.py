"""What was undone."""
