import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from newsgauge.service.app import create_app
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance


@pytest.fixture
def spec():
    return schemathesis.openapi.from_wsgi("/openapi.json", create_app())


schema = schemathesis.pytest.from_fixture("spec")


@schema.parametrize()
@settings(max_examples=15, derandomize=True, suppress_health_check=list(HealthCheck))
def test_no_request_breaks_the_service_or_its_spec(case):
    case.call_and_validate(
        checks=[not_a_server_error, status_code_conformance, response_schema_conformance]
    )
