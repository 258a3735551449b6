"""Fit what is left after fine-tuning, on the int8 encoder's own vectors. No test data is read."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import log_loss

from newsgauge.classify.base import LABELS, Floats
from newsgauge.classify.encoder import Encoder, softmax
from newsgauge.classify.identities import without_identities
from newsgauge.classify.network import Network
from newsgauge.classify.wording import headline
from newsgauge.lines.api import OF_WORDING, name_of
from newsgauge.lines.base import Document, Line
from newsgauge.text.extract import extract

from ..experiments.saved_pages import pages
from . import sources
from .examples import HARD_NEWS
from .sources import Row


def calibrated(network: Network, weights: Mapping[str, Floats]) -> Encoder:
    names = {name.split(".")[1] for name in weights if name.startswith("heads.")} - {"gist"}
    heads = {n: np.c_[weights[f"heads.{n}.weight"], weights[f"heads.{n}.bias"]] for n in names}
    encoder = Encoder(network, heads)
    heads["news"] = _news(encoder)
    own = sources.own_sentences("dev")
    # People's few sentences weigh as much as all the model-labelled ones.
    peoples = sources.subjectivity("dev")
    opinions = own + peoples * (len(own) // len(peoples))
    heads["opinion"] = _centred(encoder, "opinion", opinions, "subjective")
    heads["loaded"] = _centred(encoder, "loaded", own, "loaded")
    heads["clickbait"] = _centred(encoder, "clickbait", _baits_and_hard_news(), "baits")
    heads["slant"] = _slant(encoder)
    return Encoder(network, dict(sorted(heads.items())))


def _news(encoder: Encoder) -> Floats:
    """The verdict's head with the temperature and class biases that suit the dev split."""
    dev = sources.corpus("dev")
    logits = encoder.head("news", encoder.embed(sources.items(dev)))
    truth = [LABELS.index(row["label"]) for row in dev]

    def loss(x: Floats) -> float:
        return float(log_loss(truth, softmax(logits.astype(float) * x[0] + x[1:])))

    scale, *biases = minimize(loss, [1.0, 0.0, 0.0, 0.0]).x
    head = encoder.heads["news"] * np.float32(scale)
    head[:, -1] += biases
    return head


def _centred(encoder: Encoder, name: str, rows: Sequence[Row], field: str) -> Floats:
    """A yes-or-no head, shifted so that it says yes as often as the labels do.

    The lines report shares, and F1 is too flat near its peak to fix a threshold from few rows.
    """
    logits = encoder.head(name, encoder.network.embed([row["text"] for row in rows]))[:, 0]
    head = encoder.heads[name].copy()
    head[:, -1] -= np.quantile(logits, np.mean([not row[field] for row in rows]))
    return head


def _baits_and_hard_news() -> list[Row]:
    """The clickbait set's plain headlines are easier than other outlets', so both count alike."""
    known = sources.clickbait("dev")
    hard = [r for r in sources.corpus("dev") if r["subject"] in HARD_NEWS and not r.get("text")]
    rows = known + hard * (len(known) // len(hard))
    return [
        {"text": without_identities(headline(row["title"])), "baits": row["label"] == "clickbait"}
        for row in rows
    ]


def article_vectors(encoder: Encoder, rows: Sequence[Row]) -> Floats:
    """The mean vector of the sentences that the label reads of each article."""
    return np.stack([sources.document(row, encoder).reading.vectors.mean(axis=0) for row in rows])


def _slant(encoder: Encoder) -> Floats:
    rows = sources.hyperpartisan("training")
    model = LogisticRegressionCV(
        Cs=np.logspace(-2, 0.5, 6),
        l1_ratios=(0,),
        scoring="neg_log_loss",
        class_weight="balanced",
        max_iter=500,
        use_legacy_attributes=False,
    ).fit(article_vectors(encoder, rows), [row["one_sided"] for row in rows])
    head: Floats = np.c_[model.coef_, model.intercept_].astype(np.float32)
    return head


def typical(encoder: Encoder) -> dict[str, list[float]]:
    """Each line's percentiles over saved news pages, which have their links, bylines and dates."""
    articles = (extract(page.html) for page in pages("articles") + pages("metadata"))
    documents = [Document(article, encoder) for article in articles if article.language == "en"]
    quantiles = {}
    for line in OF_WORDING:
        values = [each.value for each in map(line.measure, documents) if isinstance(each, Line)]
        quantiles[name_of(line)] = np.percentile(values, np.arange(0.5, 100)).round(6).tolist()
    return quantiles


def anchors(encoder: Encoder) -> Floats:
    """Vectors of ordinary news, whose verdicts an adapted model must mostly keep.

    They come from the dev split: verdicts on trained stories are too firm to show a drift.
    """
    return encoder.embed(sources.items(sources.corpus("dev"))).astype(np.float16)
