import pytest

from tests.service.quick import quick_databases  # noqa: F401
from tests.service.scene import Scene


@pytest.fixture
def stage(tmp_path):
    """Sets up a daemon and a board, with any of `Scene`'s settings."""
    scenes = []

    def set_up(**settings):
        scenes.append(Scene(tmp_path / str(len(scenes)), **settings))
        return scenes[-1]

    yield set_up
    for scene in scenes:
        scene.exits.close()


@pytest.fixture
def scene(stage):
    return stage()


@pytest.fixture(scope="session")
def snapshots(tmp_path_factory):
    scene = Scene(tmp_path_factory.mktemp("snapshots"))
    with scene.exits:
        game = scene.resume_game()
        night = scene.snapshot(game)
        scene.restart()
        return {"night": night, "day": scene.snapshot(game.quiet_first_night())}


@pytest.fixture
def night(scene, snapshots):
    """The usual cast, as the first night opens."""
    return scene.restore(snapshots["night"])


@pytest.fixture
def day(scene, snapshots):
    """The usual cast, as the first day opens with everybody alive."""
    return scene.restore(snapshots["day"])
