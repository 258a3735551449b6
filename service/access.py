"""Who may use the service: this computer, or anyone with the token; never another site's page."""

import hashlib
import hmac
import ipaddress
import re
import secrets
from datetime import timedelta

from flask import Blueprint, Flask, current_app, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug import Response

from .failures import failure

blueprint = Blueprint("access", __name__, template_folder="templates")

_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")
_OPEN = {"labels.health", "access.sign_in", "openapi.spec", "openapi.docs", "viewer.static"}
_PORT = re.compile(r":\d*$")
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    # With "no-referrer", browsers would post our own forms with `Origin: null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def install(app: Flask, token: str | None) -> None:
    app.config.update(
        TOKEN=token,
        # Tied to the token, so that changing it signs everyone out.
        SECRET_KEY=hashlib.sha256(token.encode()).digest() if token else secrets.token_bytes(),
        SESSION_COOKIE_NAME="newsgauge",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=90),
    )
    app.before_request(_check_origin)
    app.before_request(_check_token if token else _check_host)
    app.after_request(_protect)
    if token:
        app.register_blueprint(blueprint)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@blueprint.route("/signin", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("signin.html")
    if not _is_token(request.form.get("token", "").strip()):
        return render_template("signin.html", refused=True), 401
    session.permanent = True
    session["signed_in"] = True
    return redirect("/", 303)


def _check_origin() -> Response | None:
    """Another port of this computer is another site, and `null` is a sandbox or a local file."""
    origin, host = request.origin, request.headers.get("Host")
    if origin in (None, f"http://{host}", f"https://{host}") or str(origin).startswith(_EXTENSIONS):
        return None
    return failure(403, "Pages of other sites may not use this service.")


def _check_host() -> Response | None:
    """A site that points its own name at 127.0.0.1 (DNS rebinding) still sends that name."""
    if is_loopback(_PORT.sub("", request.headers.get("Host", ""))):
        return None
    return failure(403, "Without a token, the Host must be localhost or a loopback address.")


def _check_token() -> Response | None:
    if request.endpoint in _OPEN or session.get("signed_in") or _is_token(_offered()):
        return None
    if request.method == "GET" and not request.path.startswith("/v1/"):
        return redirect("/signin")
    response = failure(401, "The token is missing or wrong. Send `Authorization: Bearer TOKEN`.")
    # Feed readers know only Basic. Elsewhere it would open the browser's password prompt.
    is_feed = request.path.endswith(".atom")
    response.headers["WWW-Authenticate"] = f'{"Basic" if is_feed else "Bearer"} realm="newsgauge"'
    return response


def _offered() -> str:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return credentials.strip()
    return (request.authorization and request.authorization.password) or ""


def _is_token(offered: str) -> bool:
    return hmac.compare_digest(offered.encode(), current_app.config["TOKEN"].encode())


def _protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
