"""The Flask app: the API, its viewer and the dashboard."""

from importlib.metadata import version

from apiflask import APIFlask

from . import access, dashboard, failures, spec
from .api import dynamics, gap, labels
from .messages import MAX_BODY_BYTES, JsonProvider, JsonRequest


def create_app(token: str | None = None) -> APIFlask:
    """Build the app. It loads no model, so it is safe to fork afterwards.

    Without a `token` it answers only requests addressed to this computer.
    """
    app = APIFlask(
        __name__,
        title="newsgauge",
        version=version("newsgauge"),
        static_folder=None,  # type: ignore[arg-type]
        docs_oauth2_redirect_path=None,
    )
    app.request_class = JsonRequest
    app.json = JsonProvider(app)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    access.install(app, token)
    failures.install(app)
    spec.install(app)
    for part in (labels, dynamics, gap, dashboard):
        app.register_blueprint(part.blueprint)
    return app
