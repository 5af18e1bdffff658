"""The running daemon: its tick, its workers and their threads, and its life under systemd."""
