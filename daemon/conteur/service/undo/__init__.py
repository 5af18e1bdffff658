"""Taking back a step: the journal only grows, and gains a return to an earlier state."""
