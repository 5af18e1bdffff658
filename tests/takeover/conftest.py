import pytest

from tests.service.scene import Scene


@pytest.fixture
def scene(tmp_path):
    scene = Scene(tmp_path)
    with scene.exits:
        yield scene
