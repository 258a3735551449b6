import pytest

from newsgauge.service.app import create_app


@pytest.fixture
def client():
    return create_app().test_client()
