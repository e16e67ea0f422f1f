"""What holds for the tests of both the program and the package."""

import pytest


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """Skips a test that fails because the build has no Cbc, which is optional."""
    report = (yield).get_result()
    if report.failed and "this sepset was built without it" in report.longreprtext:
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], "this build has no Cbc")
