"""The default model's scores on data that it was neither trained nor tuned on."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from newsgauge.classify.base import LABELS, Floats, Item
from newsgauge.classify.encoder import FEELINGS, Encoder
from newsgauge.lines import slant
from newsgauge.lines.emotion import stirring

from . import sources
from .calibrate import article_vectors
from .sources import Row

_CALIBRATION_BINS = 10
_HARD_NEWS_SECTIONS = {
    "streams/bbc_2021_2023": ("/news/world", "/news/uk", "/news/business"),
    "streams/nyt_2018_2021": ("World", "U.S.", "Business Day"),
}
_HARD_NEWS_PER_OUTLET = 1000
_LEAN_ARTICLES_PER_OUTLET = 25


def macro_f1(truth: Sequence[object], predicted: object) -> float:
    return float(f1_score(truth, predicted, average="macro"))


def calibration_error(probabilities: Floats, right: Floats) -> float:
    sure = probabilities.max(axis=1)
    bins = np.minimum(sure * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, sure - right)).sum() / len(sure))


def verdict_scores(encoder: Encoder, split: str) -> dict[str, float]:
    rows = sources.corpus(split)
    probabilities, subjects = encoder.score(sources.items(rows))
    truth = np.array([LABELS.index(row["label"]) for row in rows])
    called = probabilities.argmax(axis=1)
    is_article = np.array([bool(row.get("text")) for row in rows])
    untitled = encoder.score([Item(text=row["text"]) for row in rows if row.get("text")])
    return {
        "headlines_f1": macro_f1(truth[~is_article], called[~is_article]),
        "articles_f1": macro_f1(truth[is_article], called[is_article]),
        "untitled_articles_f1": macro_f1(truth[is_article], untitled.probabilities.argmax(axis=1)),
        "opposite_share": float(np.mean(np.abs(truth - called) == 2)),
        "calibration_error": calibration_error(probabilities, truth == called),
        "subject_accuracy": float(np.mean(np.array(subjects) == [row["subject"] for row in rows])),
    }


def _of_sentences(encoder: Encoder, head: str, rows: Sequence[Row]) -> Floats:
    return encoder.head(head, encoder.network.embed([row["text"] for row in rows]))[:, 0]


def _of_headlines(encoder: Encoder, head: str, rows: Sequence[Row]) -> Floats:
    return encoder.head(head, encoder.embed([Item(row["title"]) for row in rows]))


def line_scores(encoder: Encoder, split: str) -> dict[str, float]:
    tone, opinion = sources.tone(split), sources.subjectivity(split)
    emotion, clickbait = sources.emotion(split), sources.clickbait(split)
    tones = _of_sentences(encoder, "tone", tone)
    feelings = [FEELINGS.index(row["feeling"]) for row in emotion]
    named = _of_headlines(encoder, "feeling", emotion).argmax(axis=1)
    felt = [row["stirs"] for row in emotion]
    stirs = stirring(_of_headlines(encoder, "news", emotion))
    trained = _of_headlines(encoder, "stirs", emotion)[:, 0]
    subjective = _of_sentences(encoder, "opinion", opinion) > 0
    baits = _of_headlines(encoder, "clickbait", clickbait)[:, 0] > 0
    return {
        "tone_r": float(np.corrcoef(tones, [row["valence"] for row in tone])[0, 1]),
        "emotion_accuracy": float(np.mean(named == feelings)),
        "emotion_commonest": max(Counter(feelings).values()) / len(feelings),
        "emotion_stirs_auc": float(roc_auc_score(felt, stirs)),
        "emotion_stirs_head_auc": float(roc_auc_score(felt, trained)),
        "opinion_f1": macro_f1([row["subjective"] for row in opinion], subjective),
        "clickbait_f1": float(f1_score([row["label"] == "clickbait" for row in clickbait], baits)),
    }


def _hard_news() -> list[Row]:
    labelled = sources.own_news("news", "doubtful") + sources.corpus("train")
    trained_on = {row["title"] for row in labelled}
    sample: list[Row] = []
    for stream, sections in _HARD_NEWS_SECTIONS.items():
        rows = [
            row
            for row in sources.rows(stream)
            if row.get("section") in sections or any(s in row.get("url", "") for s in sections)
            if row.get("title") and row["title"] not in trained_on
        ]
        sample += rows[:: len(rows) // _HARD_NEWS_PER_OUTLET]
    return sample


def _lean_f1(encoder: Encoder) -> float:
    """Left, centre or right, by a linear head tested on outlets that it was not trained on."""
    outlets = sources.lean_by_outlet()
    pairs = [(o, row) for o in outlets for row in islice(outlets[o], _LEAN_ARTICLES_PER_OUTLET)]
    groups, rows = zip(*pairs, strict=True)
    truth = [row["label"] for row in rows]
    model = LogisticRegression(class_weight="balanced", max_iter=500)
    vectors = article_vectors(encoder, rows)
    return macro_f1(truth, cross_val_predict(model, vectors, truth, groups=groups, cv=GroupKFold()))


def final_scores(encoder: Encoder) -> dict[str, float]:
    """Everything that the manifest records and the label quotes."""
    titles, articles = sources.human_titles(), sources.hyperpartisan("test")
    babe = [
        row
        for row in sources.rows("lines/loaded_wording_babe")
        if row["label_bias"] != "No agreement"
    ]
    verdicts = encoder.score(sources.items(titles)).probabilities.argmax(axis=1)
    loaded = _of_sentences(encoder, "loaded", babe) > 0
    one_sided = (
        np.array([slant.measure(sources.document(r, encoder)).value for r in articles]) > 0.5
    )
    scores = {
        "human_titles_f1": macro_f1([LABELS.index(row["label"]) for row in titles], verdicts),
        **verdict_scores(encoder, "test"),
        **line_scores(encoder, "test"),
        "loaded_f1": macro_f1([row["label_bias"] == "Biased" for row in babe], loaded),
        "slant_accuracy": float(np.mean(one_sided == [row["one_sided"] for row in articles])),
        "lean_f1": _lean_f1(encoder),
        "clickbait_hard_news": float(
            np.mean(_of_headlines(encoder, "clickbait", _hard_news()) > 0)
        ),
    }
    return {name: round(score, 4) for name, score in scores.items()}
