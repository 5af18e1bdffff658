"""Which formats of the database this version knows. It spares each command the loading of Alembic."""

from pathlib import Path

MIGRATIONS = Path(__file__).parent / "migrations"


def known_formats() -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
