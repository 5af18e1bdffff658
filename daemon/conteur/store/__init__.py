"""The database: tables, migrations and transactions."""

# Every table is then in the metadata, whichever module is asked for.
from conteur.store import contacts, season, signups, tables

__all__ = ["contacts", "season", "signups", "tables"]
