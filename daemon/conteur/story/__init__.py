"""Turns events into words, and words into a channel's markup."""
