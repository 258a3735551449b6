"""The Flask app: the API, its viewer and the dashboard."""

from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

from apiflask import APIFlask

from . import access, failures, spec
from .messages import MAX_BODY_BYTES, JsonProvider, JsonRequest


def create_app(token: str | None = None) -> APIFlask:
    """Build the app. It loads no model, so it is safe to fork afterwards.

    Without a `token` it answers only requests addressed to this computer.
    """
    app = APIFlask(
        __name__, title="newsgauge", version=version("newsgauge"), static_folder=None,
        docs_oauth2_redirect_path=None,
    )  # fmt: skip
    app.request_class = JsonRequest
    app.json = JsonProvider(app)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    access.install(app, token)
    failures.install(app)
    spec.install(app)
    for part in (".api.labels", ".api.dynamics", ".api.gap", ".dashboard"):
        if find_spec(part, __package__) and hasattr(import_module(part, __package__), "blueprint"):
            app.register_blueprint(import_module(part, __package__).blueprint)
    return app
