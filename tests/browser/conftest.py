"""One service, one site and one of each browser, shared by all tests."""

import shutil

import pytest

from tests.support.browser import chromium
from tests.support.firefox import firefox
from tests.support.service import running_service
from tests.support.site import running_site


@pytest.fixture(scope="package")
def site():
    with running_site() as running:
        yield running


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEWSGAUGE_TOKEN", "NEWSGAUGE_DATABASE_URL"):
            patch.delenv(name, raising=False)
        home = tmp_path_factory.mktemp("service")
        with running_service(home, "--no-watch", "--workers", "1") as url:
            yield url


@pytest.fixture(scope="package")
def running_chromium(site, tmp_path_factory):
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with chromium(tmp_path_factory.mktemp("chromium"), site) as running:
        yield running


@pytest.fixture(scope="package")
def running_firefox(site, tmp_path_factory):
    if not shutil.which("firefox-esr"):
        pytest.skip("needs Firefox")
    with firefox(tmp_path_factory.mktemp("firefox"), site) as running:
        yield running


@pytest.fixture(params=["chromium", "firefox"])
def browser(request, service):
    """Each browser in turn, with nothing stored."""
    running = request.getfixturevalue(f"running_{request.param}")
    running.reset(service)
    yield running
    running.close_tabs()


@pytest.fixture
def chrome(running_chromium, service):
    """Chromium alone, for what does not differ between browsers."""
    running_chromium.reset(service)
    yield running_chromium
    running_chromium.close_tabs()
