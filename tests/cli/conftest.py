from tests.service.quick import quick_databases, rare_collections  # noqa: F401
