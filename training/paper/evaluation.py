"""The paper's measures: macro scores, stratified folds and paired t-tests."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from scipy.stats import ttest_rel
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold

from newsgauge.classify.base import LABELS

from ..labelled import Row

Measures = dict[str, Any]

_MACRO = ("precision", "recall", "f1")
_SIGNIFICANCE = 0.05


def measure(rows: Sequence[Row], predicted: Sequence[str]) -> Measures:
    """Macro scores, and the confusion matrix with one row per true label."""
    true = [row.label for row in rows]
    scores = precision_recall_fscore_support(true, predicted, average="macro", zero_division=0)
    return {
        "rows": len(rows),
        **{name: round(float(score), 4) for name, score in zip(_MACRO, scores[:3], strict=True)},
        "confusion": confusion_matrix(true, predicted, labels=LABELS).tolist(),
    }


def summarise(folds: Sequence[Measures]) -> Measures:
    """The folds' mean scores and summed confusion matrix."""
    return {
        "rows": sum(fold["rows"] for fold in folds),
        **{name: round(float(np.mean([fold[name] for fold in folds])), 4) for name in _MACRO},
        "f1_by_fold": [fold["f1"] for fold in folds],
        "confusion": np.sum([fold["confusion"] for fold in folds], axis=0).tolist(),
    }


def distinct_counts(rows: Sequence[Row]) -> dict[str, int]:
    """How many different stories have each label."""
    counts = Counter({row.item: row.label for row in rows}.values())
    return {label: counts[label] for label in LABELS}


def split_folds(rows: Sequence[Row], count: int) -> Iterator[tuple[list[Row], list[Row]]]:
    """Each fold's training and held-out rows. Copies of a story stay on one side."""
    labels = {row.item: row.label for row in rows}
    stories = list(labels)
    folds = StratifiedKFold(count, shuffle=True, random_state=0)
    for _, indices in folds.split(np.zeros(len(stories)), list(labels.values())):
        held_out = {stories[index] for index in indices}
        yield (
            [row for row in rows if row.item not in held_out],
            [row for row in rows if row.item in held_out],
        )


def t_tests(f1_by_fold: Mapping[str, Sequence[float]]) -> list[dict[str, Any]]:
    """A paired t-test for each pair of models, with Bonferroni's correction for their number."""
    pairs = list(combinations(f1_by_fold, 2))
    tests = []
    for first, second in pairs:
        differences = np.subtract(f1_by_fold[first], f1_by_fold[second])
        # Differences that never vary have no t statistic.
        varies = np.ptp(differences) > 1e-9
        p = float(ttest_rel(f1_by_fold[first], f1_by_fold[second]).pvalue) if varies else None
        threshold = _SIGNIFICANCE / len(pairs)
        tests.append(
            {
                "models": [first, second],
                "f1_difference": round(float(differences.mean()), 4),
                "p": p,
                "threshold": threshold,
                "significant": p is not None and p < threshold,
            }
        )
    return tests
