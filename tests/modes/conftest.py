from tests.rooms.conftest import village  # noqa: F401
from tests.service.conftest import day, night, scene, snapshots, stage  # noqa: F401
from tests.service.quick import quick_databases  # noqa: F401
