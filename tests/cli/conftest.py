from tests.cli.voyage import desk, lobby, night  # noqa: F401
from tests.service.quick import quick_databases  # noqa: F401
