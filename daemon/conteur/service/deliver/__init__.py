"""Last step: sends what is in the outbox, once, at each channel's pace."""
