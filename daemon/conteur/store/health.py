"""What the daemon last said of its own health."""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from conteur.store.tables import Base


class Pulse(Base):
    """One row, written once a minute."""

    __tablename__ = "pulse"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[datetime]
    stalled: Mapped[dict[str, Any]]
    """Why, by the name of the tick or of a worker."""
    alerts: Mapped[dict[str, Any]]
    """Who has been told of which trouble."""
