"""One training run from top to bottom: check the rows, evaluate, fit, and only then publish."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from newsgauge import parallel
from newsgauge.classify.manifest import publish
from newsgauge.errors import InputError, ModelError
from newsgauge.files import replacing

from ..labelled import Row
from ..progress import track
from . import evaluation, recipes
from .evaluation import Measures
from .picture import confusion_picture

FOLDS = 10
# A fold holds one story of each label out, and calibrating the SVM needs two more.
FEWEST_STORIES = 3


class Study(NamedTuple):
    models: list[dict[str, Any]]
    t_tests: list[dict[str, Any]]
    picture: Path | None


class _Fold(NamedTuple):
    model: str
    train: list[Row]
    held_out: list[Row]
    grid_search: bool


def run(
    names: Sequence[str],
    rows: Sequence[Row],
    source: str,
    out: Path,
    *,
    folds: int | None = None,
    grid_search: bool = False,
) -> Study:
    """Train the named models and publish each in `out / name`.

    `folds` is ten by default. It is none where the rows have a test split of their own, and for
    the LSTM alone, whose folds take minutes and would be compared with nothing.
    """
    train, dev, test = ([r for r in rows if r.split == s] for s in ("train", "dev", "test"))
    counts = evaluation.distinct_counts(train)
    _require_enough(counts, source)
    if folds is None:
        folds = 0 if test or list(names) == ["lstm"] else FOLDS
    folds = min(folds, *counts.values())
    validated = _cross_validate(names, train, folds, grid_search) if folds else {}
    trained = {
        name: recipes.fit(name, train, dev, grid_search) for name in track(names, "Training")
    }
    metrics = {name: _test(model, test) for name, model in trained.items()}
    for name, measures in validated.items():
        metrics[name]["cross_validation"] = measures
    picture = _draw(metrics, "test" if test else "cross_validation", out) if test or folds else None
    reports = []
    for name, (kind, model, settings) in trained.items():
        data = {"file": source, "rows": len(train), "stories": counts, "settings": settings}
        version = publish(out / name, kind, model.files(), data=data, metrics=metrics[name]).version
        saved = {"model": name, "version": version, "folder": str(out / name)}
        reports.append(saved | data | metrics[name])
    f1_by_fold = {name: measures["f1_by_fold"] for name, measures in validated.items()}
    return Study(reports, evaluation.t_tests(f1_by_fold), picture)


def _require_enough(counts: dict[str, int], source: str) -> None:
    if lacking := [label for label, count in counts.items() if count < FEWEST_STORIES]:
        found = ", ".join(f"{count} {label}" for label, count in counts.items())
        raise InputError(
            f"{source} has too few rows to train on: {found}. Each label needs at least "
            f"{FEWEST_STORIES} different stories, so add some that are {' and '.join(lacking)}."
        )


def _cross_validate(
    names: Sequence[str], rows: Sequence[Row], folds: int, grid_search: bool
) -> dict[str, Measures]:
    splits = list(evaluation.split_folds(rows, folds))
    tasks = [_Fold(name, *split, grid_search) for name in names for split in splits]
    scores = list(track(parallel.run(_score_fold, tasks), "Cross-validating", len(tasks)))
    return {
        name: evaluation.summarise(scores[place * folds : (place + 1) * folds])
        for place, name in enumerate(names)
    }


def _score_fold(fold: _Fold) -> Measures:
    """Everything learnt from labels, the choice of words included, is learnt inside the fold."""
    trained = recipes.fit(fold.model, fold.train, [], fold.grid_search)
    return evaluation.measure(fold.held_out, trained.labels(fold.held_out))


def _test(trained: recipes.Trained, rows: Sequence[Row]) -> dict[str, Measures]:
    parts = {"test": rows}
    headlines = [row for row in rows if not row.item.text]
    if 0 < len(headlines) < len(rows):
        parts |= {"test_headlines": headlines, "test_articles": [r for r in rows if r.item.text]}
    return {
        name: evaluation.measure(part, trained.labels(part)) for name, part in parts.items() if part
    }


def _draw(metrics: dict[str, dict[str, Measures]], part: str, out: Path) -> Path:
    shown = {name: measures[part] for name, measures in metrics.items()}
    png = confusion_picture(shown, "Test split" if part == "test" else "Cross-validation")
    path = out / "confusion.png"
    try:
        out.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(png)
    except OSError as error:
        raise ModelError(
            f"Could not write {path}: {error.strerror}. The models in use are unchanged."
        ) from error
    return path
