"""Conteur runs games on a community's own forum and mailbox."""
