"""Reads and writes forums, with no more rights than any member has."""
