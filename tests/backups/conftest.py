from tests.service.conftest import day, night, quick_databases, scene, snapshots, stage  # noqa: F401
