"""Erases what is private about one member, and leaves his games whole."""
