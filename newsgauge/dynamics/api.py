"""`newsgauge.novelty` and `newsgauge.changepoints`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError, LimitError
from ..tables.cells import to_text
from ..tables.frames import named_frame, read_times
from ..tables.header import Needs, require
from ..text.stopwords import stop_words
from . import divergence
from .divergence import WINDOW, Signals
from .history import gather
from .results import ChangePoints
from .series import fit_series
from .tokens import Floats
from .words import count_words

Representation = str | Callable[[list[str]], Any]

_LONGEST_WINDOW = 365
_LANGUAGE_SAMPLE = 40
_COLUMNS = pd.Index(Signals._fields)


def novelty(
    data: Any,
    window: int = WINDOW,
    *,
    representation: Representation | None = None,
    language: str | None = None,
    topics: int = 30,
) -> pd.DataFrame:
    """A data frame of `novelty`, `transience` and `resonance`, NaN where a window is incomplete.

    `data` is one vector a day, one text a day, or one source's articles: a data frame or dicts
    with `published`, and `title` or `text`. Articles give a row a day, with `published`.

    `representation` turns texts into vectors: "lda" (the default where there are bodies), "words"
    (the default for headlines), or a function from a list of texts to one vector each.
    `language` is an ISO 639-1 code, and is detected if left out.
    """
    for name, value in (("window", window), ("topics", topics)):
        if not isinstance(value, int | np.integer) or value < 1:
            raise InputError(f"`{name}` must be a whole number from 1 up, not {value!r}.")
    if window > _LONGEST_WINDOW:
        raise LimitError(f"`window` is at most {_LONGEST_WINDOW}.")
    if not callable(representation) and representation not in (None, "lda", "words"):
        raise InputError(
            f"`representation` is 'lda', 'words' or a function, not {representation!r}."
        )
    if _is_table(data):
        table = _table(data, [])
        if "published" in table:
            return _of_articles(table, window, representation, language, topics)
        if "title" in table or "text" in table:
            require("The table", list(table.columns), [("published",)])
    elif not isinstance(data, np.ndarray) and _is_texts(data):
        if representation == "words":
            raise InputError("'words' needs each headline on its own, with `published`.")
        data = _represent(list(data), representation, language, topics)
    index = data.index if isinstance(data, pd.DataFrame) else None
    return _frame(divergence.of_vectors(_vectors(data), window), index)


def changepoints(data: Any, resonance: Iterable[float] | None = None) -> ChangePoints:
    """Where novelty fell and where it came back, as in Nielbo et al. 2021.

    `data` is a data frame or dicts with `published`, `novelty` and optionally `resonance`, such as
    `novelty` returns. Or it is the novelty values alone; positions then stand in for dates.
    """
    table = _table(data if _is_table(data) else {"novelty": data}, [("novelty",)])
    if resonance is not None:
        given = _numbers(resonance, "resonance")
        if given.shape != (len(table),):
            raise InputError("`resonance` needs one value for each novelty value.")
        table["resonance"] = given
    days: Sequence[Any] = range(len(table))
    if "published" in table:
        days = [day.isoformat() for day in _days(table)]
    missing = np.full(len(table), np.nan)
    columns = (_numbers(table.get(name, missing), name) for name in ("novelty", "resonance"))
    return fit_series(days, *columns)


def _is_table(data: Any) -> bool:
    rows = isinstance(data, list | tuple) and len(data) > 0 and isinstance(data[0], Mapping)
    return rows or isinstance(data, pd.DataFrame | Mapping)


def _is_texts(data: Any) -> bool:
    texts = isinstance(data, list | tuple | pd.Series) and len(data) > 0
    return texts and all(isinstance(text, str) for text in data)


def _table(data: Any, needs: Needs) -> pd.DataFrame:
    """One source's rows, with standard column names."""
    try:
        table = pd.DataFrame(data)
    except (TypeError, ValueError) as error:
        raise InputError(f"The data is not a table or a series of values: {error}") from error
    table = named_frame(table)
    require("The table", list(table.columns), needs)
    if "source" in table and table["source"].nunique() > 1:
        found = ", ".join(map(str, table["source"].unique()[:10]))
        raise InputError(f"The table has several sources ({found}). Pass the rows of one.")
    return table


def _days(table: pd.DataFrame) -> list[date]:
    return [time.date() for time in read_times(table["published"].tolist(), "The table")]


def _numbers(values: Any, name: str) -> Floats:
    try:
        return np.asarray(values, np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"Expected numbers for {name}: {error}") from error


def _vectors(data: Any) -> Floats:
    vectors = _numbers(data.toarray() if hasattr(data, "toarray") else data, "the vectors")
    if vectors.ndim != 2 or not vectors.size:
        raise InputError(f"Expected one vector a day, not an array of shape {vectors.shape}.")
    if vectors.min() < 0:
        # An embedding becomes a distribution over each dimension's two directions.
        vectors = np.maximum(np.hstack([vectors, -vectors]), 0)
    sums = vectors.sum(axis=1)
    for row in np.flatnonzero(~np.isfinite(sums) | (sums == 0))[:1]:
        raise InputError(f"Vector {row} is all zeros, or not finite. Leave that day out.")
    return vectors


def _of_articles(
    table: pd.DataFrame,
    window: int,
    representation: Representation | None,
    language: str | None,
    topics: int,
) -> pd.DataFrame:
    if "title" not in table and "text" not in table:
        table = table.set_axis(_days(table)).sort_index()
        vectors = _vectors(table.drop(columns=["published", "source"], errors="ignore"))
        return _dated(divergence.of_vectors(vectors, window), table.index)
    cells = table.reindex(columns=["title", "text"]).astype(object).fillna("")
    articles = defaultdict(list)
    for day, title, text in zip(_days(table), cells["title"], cells["text"], strict=True):
        if title or text:
            articles[day].append((to_text(title), to_text(text)))
    if not articles:
        raise InputError("No row has a title or a text.")
    days = sorted(articles)
    if representation == "words" or (representation is None and not any(cells["text"])):
        titles = [(day.toordinal(), [a or b for a, b in articles[day]]) for day in days]
        language = language or _language([" ".join(of_day) for _, of_day in titles])
        history = gather(list(count_words(titles, stop_words(language))))
        places = [day - history.first for day, _ in titles]
        return _dated([values[places] for values in divergence.of_words(history, window)], days)
    documents = ["\n".join(map("\n".join, articles[day])) for day in days]
    vectors = _vectors(_represent(documents, representation, language, topics))
    return _dated(divergence.of_vectors(vectors, window), days)


def _represent(
    documents: list[str], representation: Representation | None, language: str | None, topics: int
) -> Floats:
    if not callable(representation):
        from .lda import topic_shares

        return topic_shares(documents, language or _language(documents), topics)
    vectors = _vectors(representation(documents))
    if len(vectors) != len(documents):
        raise InputError(
            f"`representation` gave {len(vectors)} vectors for {len(documents)} texts."
        )
    return vectors


def _language(documents: Sequence[str]) -> str | None:
    from ..text.language import detect

    sample = documents[:: 1 + len(documents) // _LANGUAGE_SAMPLE]
    return Counter(map(detect, sample)).most_common(1)[0][0]


def _frame(signals: Sequence[Floats], index: Any = None) -> pd.DataFrame:
    return pd.DataFrame(np.array(signals).T, index, _COLUMNS.copy(), copy=False)


def _dated(signals: Sequence[Floats], days: Iterable[date]) -> pd.DataFrame:
    frame = _frame(signals)
    frame.insert(0, "published", pd.to_datetime(list(days)))
    return frame
