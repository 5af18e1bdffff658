"""After the rules have decided: renders each event for its audience, and queues it."""
