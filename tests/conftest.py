import os
from pathlib import Path

import pytest
from hypothesis import settings

from newsgauge.paths import research_data

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch) -> Path:
    """Every test gets an empty data folder and none of the user's settings."""
    for name in [name for name in os.environ if name.startswith("NEWSGAUGE_")]:
        if name != "NEWSGAUGE_DATA":
            monkeypatch.delenv(name)
    monkeypatch.setenv("NEWSGAUGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared() -> Path:
    if not research_data().is_dir():
        pytest.skip("needs the research data in ../shared/data")
    return research_data()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
    return report
