"""Confusion matrices as a picture."""

import io
from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import ConfusionMatrixDisplay

from newsgauge.classify.base import LABELS

from .evaluation import Measures


def confusion_picture(models: Mapping[str, Measures], title: str) -> bytes:
    """A PNG with one matrix per model."""
    figure = Figure(figsize=(3.2 * len(models), 3.4), layout="constrained")
    figure.suptitle(title)
    panels = figure.subplots(1, len(models), squeeze=False)[0]
    for axes, (name, measures) in zip(panels, models.items(), strict=True):
        matrix = ConfusionMatrixDisplay(np.array(measures["confusion"]), display_labels=LABELS)
        matrix.plot(ax=axes, cmap="Blues", colorbar=False, values_format="d")
        axes.set_title(f"{name}: macro-F1 {measures['f1']:.3f}")
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return png.getvalue()
