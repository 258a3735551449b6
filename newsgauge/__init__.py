"""Nutrition labels for the news."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import NewsgaugeError

if TYPE_CHECKING:
    from .classify.verdicts import predict
    from .dynamics.api import changepoints, novelty
    from .lines.api import label
    from .topics.api import compare

__all__ = ["NewsgaugeError", "changepoints", "compare", "label", "novelty", "predict"]

# Otherwise importing onnxruntime starts a thread that reports to Microsoft and aborts forks.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Loaded on first use, so that importing newsgauge costs nothing.
_HOMES = {
    "changepoints": ".dynamics.api",
    "compare": ".topics.api",
    "label": ".lines.api",
    "novelty": ".dynamics.api",
    "predict": ".classify.verdicts",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'newsgauge' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
