"""Made-up events and games, to read and check templates with no board. The daemon never imports it."""
