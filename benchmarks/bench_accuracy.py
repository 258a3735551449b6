"""The verdict and the wording lines on held-out data, beside their peers."""

from itertools import combinations

import numpy as np

from newsgauge.classify import registry
from newsgauge.classify.base import LABELS
from newsgauge.classify.wording import lead
from newsgauge.lines.reading import shipped_encoder
from newsgauge.training.default import evaluate, sources

from .harness import peer, report

RESAMPLES = 1000


def macro_f1(truth, called):
    classes = max(truth.max(), called.max()) + 1
    counts = np.bincount(truth * classes + called, minlength=classes**2).reshape(classes, -1)
    return np.mean(2 * counts.diagonal() / np.maximum(counts.sum(0) + counts.sum(1), 1))


def with_interval(truth, called):
    draws = np.random.default_rng(0).integers(len(truth), size=(RESAMPLES, len(truth)))
    low, high = np.percentile([macro_f1(truth[d], called[d]) for d in draws], [2.5, 97.5])
    return f"{macro_f1(truth, called):.3f} ({low:.2f} to {high:.2f})"


def best_cuts(scores, truth):
    """A peer's verdicts with the two thresholds that suit this very test set best."""
    cuts = np.quantile(scores, np.linspace(0.02, 0.98, 49))
    options = (2 - np.digitize(scores, pair) for pair in combinations(cuts, 2))
    return max(options, key=lambda called: macro_f1(truth, called))


def main():
    test = sources.corpus("test")
    sets = {
        "300 human-labelled titles": sources.human_titles(),
        "test headlines": [row for row in test if not row.get("text")],
        "test articles": [row for row in test if row.get("text")],
    }
    tone, opinion = sources.tone("test"), sources.subjectivity("test")
    jobs = {
        f"{name} {kind}": (f"{kind}_scores", [f"{t} {lead(x)}" for t, x in sources.items(rows)])
        for name, rows in sets.items()
        for kind in ("vader", "distilbert")
    }
    jobs["tone"] = "vader_scores", [row["text"] for row in tone]
    jobs["opinion"] = "textblob_scores", [row["text"] for row in opinion]
    peers = {name: np.array(scores) for name, scores in peer("models", jobs).items()}

    for (name, rows), target in zip(sets.items(), ["0.72", "0.85", "0.83"], strict=True):
        truth = np.array([LABELS.index(row["label"]) for row in rows])
        called = {
            model: registry.load(model).score(sources.items(rows)).probabilities.argmax(axis=1)
            for model in registry.MODELS
        }
        called |= {k: best_cuts(peers[f"{name} {k}"], truth) for k in ("vader", "distilbert")}
        ours = with_interval(truth, called.pop("default"))
        beside = "; ".join(f"{model} {with_interval(truth, c)}" for model, c in called.items())
        report(f"macro-F1, {name}", ours, beside, target)

    subjective = np.array([row["subjective"] for row in opinion], dtype=int)
    textblob = max(macro_f1(subjective, peers["opinion"] > cut) for cut in np.arange(0, 1, 0.05))
    vader = np.corrcoef(peers["tone"], [row["valence"] for row in tone])[0, 1]
    beside = {"tone_r": f"VADER {vader:.3f}", "opinion_f1": f"TextBlob {textblob:.3f}"}
    for name, score in evaluate.final_scores(shipped_encoder()).items():
        report(name, f"{score:.3f}", beside.get(name, ""))
