import pytest

from tests.health.ward import Ward
from tests.service.conftest import day, night, scene, snapshots, stage  # noqa: F401
from tests.service.quick import quick_databases  # noqa: F401


@pytest.fixture
def ward(scene, night, monkeypatch):  # noqa: F811
    with Ward(scene, monkeypatch) as watched:
        yield watched
