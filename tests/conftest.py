"""With CONTEUR_FORBID_SKIPS set, as in CI, whatever would be skipped fails instead."""

import gc
import os
from contextlib import closing

import pytest


def pytest_configure():
    """Collecting garbage as often as Python does took a tenth of the run, spent on objects that live to its end."""
    gc.set_threshold(50_000, 20, 20)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since some tests wait on the real clock."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    gc.freeze()


def _forbid_skip(report):
    if os.environ.get("CONTEUR_FORBID_SKIPS") and report.skipped and not hasattr(report, "wasxfail"):
        _file, _line, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"{reason} (CONTEUR_FORBID_SKIPS allows no skip)"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="keep each scene's games on a PostgreSQL server")


@pytest.fixture(scope="session")
def cluster():
    from tests.postgres import Cluster

    with closing(Cluster()) as cluster:
        yield cluster


@pytest.fixture(scope="session", autouse=True)
def scenes_on_postgres(request):
    if request.config.getoption("postgres"):
        from tests.service.scene import Scene

        Scene.cluster = request.getfixturevalue("cluster")
