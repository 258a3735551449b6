"""The dashboard: pages drawn on the server, with no script and nothing from other hosts."""

import os
from datetime import UTC, datetime

from flask import Blueprint, Response, render_template

from newsgauge.errors import NewsgaugeError, NotFoundError
from newsgauge.store.alerts import KINDS

from . import filters, following, gap, overview, source

blueprint = Blueprint(
    "dashboard",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static",
)
blueprint.enable_openapi = False  # type: ignore[attr-defined]

blueprint.get("/")(overview.home)
blueprint.get("/alerts")(overview.events)
blueprint.get("/gap")(gap.gap)
blueprint.get("/sources/<int:source_id>")(source.source)
blueprint.get("/sources/<int:source_id>/remove")(following.confirm_removal)
blueprint.post("/sources/<int:source_id>/remove")(following.remove)
blueprint.post("/follow")(following.follow)
blueprint.post("/follow/starter")(following.follow_starter)
for function in filters.ALL:
    blueprint.add_app_template_filter(function)

_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)


@blueprint.after_request
def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-DNS-Prefetch-Control"] = "off"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


@blueprint.context_processor
def _for_every_page() -> dict[str, object]:
    return {
        "simulated": bool(os.environ.get("NEWSGAUGE_SIMULATED")),
        "kind_names": KINDS,
        "today": datetime.now(UTC).date(),
    }


@blueprint.errorhandler(NewsgaugeError)
def _explain(error: NewsgaugeError) -> tuple[str, int]:
    status = 404 if isinstance(error, NotFoundError) else 503
    return render_template("dashboard/error.html", error=error, status=status), status
