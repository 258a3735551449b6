"""Which representation of a day's headlines shows a crisis best."""

from collections.abc import Iterator
from datetime import timedelta

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

import newsgauge
from newsgauge.text.stopwords import stop_words

from . import print_markdown, read_stream
from .crises import COVID, GAZA, SEPTEMBER, UKRAINE, Crisis

CASES = (
    ("nyt_2018_2021", "nytimes", "en", COVID),
    ("guardian_business_2017_2020", "guardian_business", "en", COVID),
    ("tagesschau_2014_2023", "tagesschau_20uhr", "de", COVID),
    ("iltalehti_2018_2022", "iltalehti", "fi", COVID),
    ("bbc_2021_2023", "bbc", "en", UKRAINE),
    ("us_outlets_2022_2024", "npr", "en", GAZA),
    ("nyt_2000_2002", "nytimes", "en", SEPTEMBER),
)
_CALM, _MARGIN, _DURING = timedelta(120), timedelta(30), timedelta(14)


def falls(stream: str, source: str, language: str, crisis: Crisis) -> Iterator[float]:
    """How far novelty lies below its calm mean in the crisis, in calm standard deviations."""
    table = read_stream(stream)
    calm_end, last = crisis.onset - _MARGIN, crisis.last + _DURING
    dated = table["published"].between(str(calm_end - _CALM), str(last))
    headlines = table.loc[dated & (table["source"] == source), ["published", "title"]]
    stop = stop_words(language)
    counter = CountVectorizer(analyzer=lambda text: [w for w in _split(text) if w not in stop])
    for representation in ("lda", counter.fit_transform, "words"):
        found = newsgauge.novelty(headlines, representation=representation, language=language)
        novelty = found.set_index("published")["novelty"]
        calm, during = novelty[: pd.Timestamp(calm_end)], novelty[pd.Timestamp(crisis.last) :]
        yield float((calm.mean() - during.mean()) / calm.std())


_split = CountVectorizer().build_analyzer()


def main() -> None:
    table = np.array([list(falls(*case)) for case in CASES])
    names = [f"{source}, {crisis.name}" for _, source, _, crisis in CASES]
    rows = zip([*names, "median"], [*table, np.median(table, axis=0)], strict=True)
    print_markdown(
        ("source and event", "LDA", "word counts", "`words`"),
        ((name, *row.round(1)) for name, row in rows),
    )


if __name__ == "__main__":
    main()
