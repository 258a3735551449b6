import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from newsgauge.service.app import create_app

SCHEMA = schemathesis.openapi.from_wsgi("/openapi.json", create_app())
OPERATIONS = {result.ok().label: result.ok() for result in SCHEMA.get_all_operations()}
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def test_the_spec_is_valid_and_has_every_route():
    SCHEMA.validate()
    rules = [rule for rule in SCHEMA.app.url_map.iter_rules() if rule.rule.startswith("/v1/")]
    assert len([label for label in OPERATIONS if " /v1/" in label]) == len(rules)


@pytest.mark.parametrize("label", OPERATIONS)
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_request_breaks_the_service_or_its_spec(label, data):
    modes = schemathesis.GenerationMode
    case = data.draw(st.one_of(OPERATIONS[label].as_strategy(mode) for mode in modes))
    assert case.call_and_validate(checks=CHECKS).status_code < 500
