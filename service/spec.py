"""What the OpenAPI document says of every route, and its viewer at /docs."""

from importlib.resources import files
from typing import Any

from apiflask import APIFlask
from flask import Blueprint

from .messages import MAX_BODY_BYTES, MAX_ITEMS

_DESCRIPTION = f"""Nutrition labels for the news.

A body may be up to {MAX_BODY_BYTES // 10**6} MB and hold {MAX_ITEMS:,} items. No address in a
request is ever fetched. Only a service that was started with a token asks for one."""

_ERROR = {"type": "object", "required": ["error"], "properties": {"error": {"type": "string"}}}
_FAILURES = {
    "400": "The request cannot be read",
    "401": "The token is missing or wrong",
    "403": "The request came from another site's page, or names a foreign Host",
    "404": "There is no such source or result",
    "413": "The request is past a limit",
    "422": "A field is missing or has the wrong type",
    "503": "A model or the store cannot be used",
}


def install(app: APIFlask) -> None:
    # Swagger UI's files come from a package, so that the viewer works offline.
    folder = str(files("flask_swagger_ui") / "dist")
    viewer = Blueprint("viewer", __name__, static_folder=folder, static_url_path="/docs/files")
    app.register_blueprint(viewer)
    app.config.update(
        DESCRIPTION=_DESCRIPTION,
        OPENAPI_VERSION="3.1.0",
        AUTO_SERVERS=False,
        AUTO_404_RESPONSE=False,
        AUTO_VALIDATION_ERROR_RESPONSE=False,
        DOCS_FAVICON="/docs/files/favicon-32x32.png",
        SWAGGER_UI_CSS="/docs/files/swagger-ui.css",
        SWAGGER_UI_BUNDLE_JS="/docs/files/swagger-ui-bundle.js",
        SWAGGER_UI_STANDALONE_PRESET_JS="/docs/files/swagger-ui-standalone-preset.js",
        SWAGGER_UI_CONFIG={"validatorUrl": None, "defaultModelsExpandDepth": -1},
    )
    app.spec_processor(_complete)


def _complete(spec: Any) -> Any:
    spec["components"]["schemas"]["Error"] = _ERROR
    spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    spec["security"] = [{}, {"token": []}]
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for path in spec["paths"].values():
        for operation in path.values():
            for status in _possible_failures(operation):
                reply = {"description": _FAILURES[status], "content": content}
                operation["responses"][status] = reply
    return spec


def _possible_failures(operation: dict[str, Any]) -> list[str]:
    statuses = ["401", "403", "503"]
    if "requestBody" in operation:
        statuses += ["400", "413", "422"]
    if operation.get("parameters"):
        statuses += ["400", "404", "422"]
    return sorted(statuses)
