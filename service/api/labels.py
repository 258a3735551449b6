"""Verdicts, labels and readiness."""

from functools import cache
from importlib.metadata import version

from apiflask import APIBlueprint
from flask import Response, jsonify, make_response

from newsgauge.classify import registry, verdicts
from newsgauge.classify.base import Item
from newsgauge.errors import NewsgaugeError
from newsgauge.lines import api

from ..schemas import Health, LabelReply, LabelRequest, PredictReply, PredictRequest

blueprint = APIBlueprint("labels", __name__)

_VERSION = version("newsgauge")
_EXAMPLE = {
    "title": "Miners rescued after three days underground",
    "text": "All twelve miners trapped by a rockfall on Tuesday were brought to the surface on "
    'Friday morning. "Everyone is safe and well," said Ana Reyes, who led the rescue. Doctors '
    "expect the men to go home within days. The mine will stay closed while inspectors find out "
    "why its roof gave way, according to the regional safety office.",
}


@blueprint.post("/v1/predict")
@blueprint.input(PredictRequest, arg_name="body")
@blueprint.output(PredictReply)
def predict(body: PredictRequest) -> Response:
    """Say whether each item is good, neutral or bad news"""
    model = body.model or "default"
    items = [Item(item.title or "", item.text or "") for item in body.items]
    return jsonify(model=model, results=verdicts.predict(items, model))


@blueprint.post("/v1/label")
@blueprint.input(LabelRequest, arg_name="body", example=_EXAMPLE)
@blueprint.output(LabelReply)
def label(body: LabelRequest) -> Response:
    """Give one article its full label"""
    model = body.model or "default"
    return jsonify(
        api.label(body.text, html=body.html, title=body.title, url=body.url, model=model)
    )


@blueprint.get("/healthz")
@blueprint.output(Health)
def health() -> Response:
    """Say whether the service can give labels

    The reply is 503, with the cause, while a model or the store that labels need is unusable.
    """
    about = {"service": "newsgauge", "version": _VERSION}
    try:
        warm_up()
        return jsonify(status="ok", model_version=registry.load().version, **about)
    except NewsgaugeError as error:
        return make_response(jsonify(status="unavailable", error=str(error), **about), 503)


@cache
def warm_up() -> None:
    """Load everything that a label needs, so that no reader waits for it."""
    api.label(html="<html><body><h1>{title}</h1><p>{text}</p></body></html>".format(**_EXAMPLE))
