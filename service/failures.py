"""Every failure becomes `{"error": message}` with a fitting status."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any

from apiflask import APIFlask, HTTPError
from flask import Response, jsonify, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from newsgauge.errors import InputError, LimitError, NewsgaugeError, NotFoundError

from .logs import without_message
from .messages import MAX_BODY_BYTES

log = logging.getLogger(__name__)

_STATUSES = {NotFoundError: 404, LimitError: 413, InputError: 400, NewsgaugeError: 503}
_FAULTS_SHOWN = 3
_MEGABYTES_DISCARDED = 256


def install(app: APIFlask) -> None:
    app.register_error_handler(NewsgaugeError, _ours)
    app.register_error_handler(HTTPError, _invalid)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(Exception, _unexpected)


def failure(status: int, message: str) -> Response:
    response = jsonify(error=message)
    response.status_code = status
    # A client still sending its body would see a broken connection instead of this reply.
    response.call_on_close(partial(_discard, request.environ["wsgi.input"]))
    return response


def _discard(body: IO[bytes]) -> None:
    with suppress(OSError):
        for _ in range(_MEGABYTES_DISCARDED):
            if not body.read(1 << 20):
                return


def _ours(error: NewsgaugeError) -> Response:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return failure(status, str(error))


def _invalid(error: HTTPError) -> Response:
    faults = list(_faults(error.detail))[:_FAULTS_SHOWN]
    return failure(error.status_code, "; ".join(faults) or str(error.message))


def _faults(detail: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Flatten `{location: {field: [message]}}` to "field: message"."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _faults(inner, path if key == "_schema" else (*path, str(key)))
    elif detail:
        field, message = ".".join(path[1:]), detail[0].removeprefix("Value error, ")
        yield f"{field}: {message}" if field else message


def _http(error: HTTPException) -> Response:
    if isinstance(error, RequestEntityTooLarge):
        return failure(413, f"The body is too large: the limit is {MAX_BODY_BYTES // 10**6} MB.")
    response = failure(error.code or 500, error.description or error.name)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def _unexpected(error: Exception) -> Response:
    log.error("A request to %s failed.\n%s", request.endpoint, without_message(error))
    return failure(500, "The service failed on this request. Its log says where.")
