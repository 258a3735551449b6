"""Coherence and stability by setting: `python -m newsgauge.training.experiments.gap.quality`."""

import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from sklearn.decomposition import NMF

from newsgauge.cli.output import print_table
from newsgauge.topics import batches, online
from newsgauge.topics.api import by_span
from newsgauge.topics.periods import Span
from newsgauge.topics.results import LISTS, Item
from newsgauge.topics.settings import PRESETS, Settings
from newsgauge.topics.state import State

from .streams import stream_items

Month = tuple[Span, list[Item], list[Item]]
Topics = list[list[str]]
Method = Callable[[Sequence[Month], int], Iterator[Topics]]

_DEFAULT = PRESETS["default"]


def ours(settings: Settings, months: Sequence[Month], seed: int) -> Iterator[Topics]:
    state = State()
    for span, news, social in months:
        result, state = online.step(state, span, news, social, settings, seed)
        yield [topic["terms"] for name in LISTS for topic in result[name]]


def scikit_learn(count: int, months: Sequence[Month], seed: int) -> Iterator[Topics]:
    for month in months:
        terms, both = _batches(month)
        with warnings.catch_warnings(action="ignore"):  # of fits that use all their iterations
            fits = [NMF(count, random_state=seed).fit(batch.matrix) for batch in both]
        rows = np.vstack([fit.components_ for fit in fits])
        yield [[terms[column] for column in batches.largest(row, 10)] for row in rows]


def _batches(month: Month) -> tuple[list[str], list[batches.Batch]]:
    return batches.weigh([batches.clean(items) for items in month[1:]], _DEFAULT.terms)


class Coherence:
    """The mean NPMI of pairs of a topic's terms, over a month's items of both streams."""

    def __init__(self, month: Month) -> None:
        terms, both = batches.weigh([batches.clean(items) for items in month[1:]], 10**6)
        self._columns = {term: column for column, term in enumerate(terms)}
        self._presence = sparse.vstack([batch.matrix for batch in both]).sign().tocsc()

    def __call__(self, topics: Topics) -> float:
        return fmean(self._npmi(topic) for topic in topics if len(topic) > 1)

    def _npmi(self, topic: list[str]) -> float:
        presence = self._presence[:, [self._columns[term] for term in topic]]
        together = (presence.T @ presence).toarray() / presence.shape[0]
        first, second = np.triu_indices(len(topic), 1)
        both, alone = np.maximum(together[first, second], 1e-12), together.diagonal()
        npmi = np.log(both / (alone[first] * alone[second])) / -np.log(both)
        return float(np.where(together[first, second] > 0, npmi, -1).mean())


def agreement(first: Topics, second: Topics) -> float:
    """The mean Jaccard index of the best pairing; a topic left over counts as 0."""
    jaccard = np.array([[len({*a} & {*b}) / len({*a, *b}) for b in second] for a in first])
    return float(jaccard[linear_sum_assignment(jaccard, maximize=True)].sum() / max(jaccard.shape))


def _months(news: list[Item], social: list[Item]) -> list[Month]:
    articles, posts = by_span(news, "month"), by_span(social, "month")
    return [(span, articles[span], posts[span]) for span in sorted(posts)]


def _most_of(months: Sequence[Month]) -> list[Month]:
    def sample(items: list[Item]) -> list[Item]:
        return random.Random(0).sample(items, len(items) * 9 // 10)

    return [(span, sample(news), sample(social)) for span, news, social in months]


def _figures(method: Method, months: Sequence[Month], judges: Sequence[Coherence]) -> list[str]:
    base = list(method(months, 0))
    return [
        f"{fmean(judge(topics) for judge, topics in zip(judges, base, strict=True)):.2f}",
        f"{fmean(map(agreement, base, method(months, 1))):.2f}",
        f"{fmean(map(agreement, base, method(_most_of(months), 1))):.2f}",
        f"{fmean(map(len, base)):.0f}",
    ]


def main() -> None:
    vaccine, spring = ("2021-01", "2021-05"), ("2020-02", "2020-04")
    pairs = {
        "Vaccine news and tweets": _months(
            stream_items("vaccine_news", *vaccine), stream_items("vaccine_tweets", *vaccine)
        ),
        "New York Times and Reddit": _months(
            stream_items("nyt_2018_2021", *spring)[::2], stream_items("reddit_2020", *spring)[::12]
        ),
    }
    methods: dict[str, Method] = {
        "default": partial(ours, _DEFAULT),
        "alpha 1000": partial(ours, _DEFAULT._replace(alpha=1000)),
        "30 steps": partial(ours, _DEFAULT._replace(steps=30)),
        "4 + 6 topics": partial(ours, _DEFAULT._replace(common=4, distinct=6)),
        "paper": partial(ours, PRESETS["paper"]),
        "scikit-learn, 10 a batch": partial(scikit_learn, 10),
        "scikit-learn, 20 a batch": partial(scikit_learn, 20),
    }
    for title, months in pairs.items():
        judges = [Coherence(month) for month in months]
        rows = [[name, *_figures(method, months, judges)] for name, method in methods.items()]
        print_table(("", "NPMI", "Another seed", "90% of the items", "Topics"), rows, title)


if __name__ == "__main__":
    main()
