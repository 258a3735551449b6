"""Each source's language, told from its latest articles."""

from collections import Counter

import sqlalchemy as sa

from . import sources
from .database import Store
from .schema import articles

_SAMPLE = 40
_LEAST_AGREEING = 3


def fill_in(store: Store) -> None:
    """Give a language to the sources that have none, where most of their articles agree."""
    from ..text.language import detect

    latest = (
        sa.select(articles.c.title + " " + sa.func.substr(articles.c.text, 1, 200))
        .where(articles.c.source_id == sa.bindparam("source"))
        .order_by(articles.c.published.desc())
        .limit(_SAMPLE)
    )
    told = {}
    with store.read() as connection:
        for source in sources.all_sources(connection):
            if source.language is None:
                texts = connection.scalars(latest, {"source": source.id}).all()
                votes = Counter(
                    filter(None, map(detect, texts if len(texts) >= _LEAST_AGREEING else ()))
                )
                for language, count in votes.most_common(1):
                    if count >= _LEAST_AGREEING and 2 * count > votes.total():
                        told[source.id] = language
    if told:
        with store.write() as connection:
            for source_id, language in told.items():
                sources.update(connection, source_id, language=language)
