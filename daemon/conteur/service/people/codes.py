"""The code that ties a mail address to a member. It goes to him by private message."""

import hmac

from conteur.service.table import Table
from conteur.store.tables import Holder


def confirmation_code(table: Table, holder: Holder) -> str:
    digest = hmac.digest(table.state.seed.encode(), f"code:{holder.token}".encode(), "sha256")
    return f"{int.from_bytes(digest) % 10**6:06}"
