"""Chapters under review."""
