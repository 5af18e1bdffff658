"""With CONTEUR_FORBID_SKIPS set, as in CI, whatever would be skipped fails instead."""

import os

import pytest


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
