"""Naive Bayes, the SVM and logistic regression, on the TF-IDF of words chosen by chi-square."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.feature_selection import SelectFpr, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC

from newsgauge.classify.base import LABELS
from newsgauge.classify.linear import Linear

from ..labelled import Row
from .words import documents, vocabulary

# The paper leaves these two open. They were chosen on the corpus's dev split.
WORDS = 70
SIGNIFICANCE = 0.001
# In a few hundred rows almost no word is significant.
FEWEST_TERMS = 500

_INNER_FOLDS = 3
_COSTS = ("C", [0.1, 1, 10, 50, 100])
_GRIDS = {"nb": ("alpha", [0.001, 0.01, 0.1, 1]), "svm": _COSTS, "lr": _COSTS}


def pipeline(name: str) -> Pipeline:
    """From word counts to a label, with the paper's settings."""
    classifiers = {
        "nb": MultinomialNB(alpha=0.01),
        "svm": LinearSVC(C=10, max_iter=20_000, random_state=0),
        "lr": LogisticRegression(C=50, max_iter=2000),
    }
    select = SelectFpr(_chi_square, alpha=SIGNIFICANCE)
    return Pipeline([("select", select), ("tfidf", TfidfTransformer()), (name, classifiers[name])])


def fit(name: str, rows: Sequence[Row], grid_search: bool) -> tuple[Linear, dict[str, Any]]:
    """The trained model and its settings."""
    counter = CountVectorizer(analyzer=list)
    counts = counter.fit_transform(documents(rows, WORDS))
    targets = np.array([LABELS.index(row.label) for row in rows])
    folds = StratifiedKFold(min(_INNER_FOLDS, *np.bincount(targets)), shuffle=True, random_state=0)
    parameter, values = _GRIDS[name]
    steps = pipeline(name)
    if grid_search:
        grid = {f"{name}__{parameter}": values, "select__alpha": [0.001, 0.01, 0.05]}
        search = GridSearchCV(steps, grid, scoring="f1_macro", cv=folds, refit=False)
        steps.set_params(**search.fit(counts, targets).best_params_)
    steps.fit(counts, targets)
    if name == "nb":
        weights, bias = steps[name].feature_log_prob_, steps[name].class_log_prior_
    else:
        scale = _margin_scale(steps, counts, targets, folds) if name == "svm" else 1.0
        weights, bias = scale * steps[name].coef_, scale * steps[name].intercept_
    kept = counter.get_feature_names_out()[steps["select"].get_support()]
    idf, weights, bias = (np.asarray(a, np.float32) for a in (steps["tfidf"].idf_, weights, bias))
    settings = {
        parameter: getattr(steps[name], parameter),
        "significance": steps["select"].alpha,
        "terms": len(kept),
        "candidate_terms": counts.shape[1],
    }
    return Linear(vocabulary(kept.tolist(), WORDS), idf, weights, bias), settings


def _chi_square(counts: Any, targets: Any) -> tuple[Any, Any]:
    """Scores and p-values, with the FEWEST_TERMS best words always significant."""
    scores, p_values = chi2(counts, targets)
    p_values[np.argsort(-scores, kind="stable")[:FEWEST_TERMS]] = 0
    return scores, p_values


def _margin_scale(steps: Pipeline, counts: Any, targets: Any, folds: StratifiedKFold) -> float:
    """The factor that turns an SVM's margins into log-probabilities, fitted on held-out rows."""
    calibrated = CalibratedClassifierCV(steps, method="temperature", cv=folds, ensemble=False)
    return float(calibrated.fit(counts, targets).calibrated_classifiers_[0].calibrators[0].beta_)
