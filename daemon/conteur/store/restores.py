"""For restores."""
