"""For health."""
