from tests.service.quick import quick_databases  # noqa: F401
