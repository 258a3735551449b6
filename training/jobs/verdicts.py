"""Labelling stored articles as good, neutral or bad."""

import time

from newsgauge.classify.base import Item
from newsgauge.classify.verdicts import Labeller
from newsgauge.store import Store, languages, verdicts

_SLICE = 500


def refresh(store: Store, seconds: float = 60) -> int:
    """Label what the current model has not seen, newest first, and return how many that was.

    It stops after about `seconds`, so that a large archive does not hold up polling.
    """
    languages.fill_in(store)
    labeller = Labeller()
    deadline = time.monotonic() + seconds
    done = 0
    while True:
        with store.read() as connection:
            days, articles = verdicts.pending(connection, labeller.version, _SLICE)
        if not days:
            return done
        results = labeller([Item(article.title, article.text) for article in articles])
        with store.write() as connection:
            labelled = list(zip(articles, results, strict=True))
            verdicts.save(connection, labeller.version, labelled, days)
        done += len(articles)
        if time.monotonic() >= deadline:
            return done
