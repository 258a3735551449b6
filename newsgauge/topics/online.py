"""One period's comparison, from its items and the state that the periods before it left."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from . import batches, describe, joint, lists, scores, shares
from .batches import Batch, Dense, largest
from .periods import Span
from .results import Item, ListName, Period, Topic
from .settings import Settings
from .state import State

LEAST_ITEMS = 20
_LEADING_TERMS = 2


def enough(news_items: int, social_items: int) -> bool:
    return min(news_items, social_items) >= LEAST_ITEMS


def unscored(span: Span, news_items: int, social_items: int, counted: str = "") -> Period:
    """The result of a period that is empty or thin on either side."""
    counts = {"news items": news_items, "posts": social_items}
    if missing := [f"no {name}" for name, count in counts.items() if not count]:
        reason = f"There are {' and '.join(missing)}{counted}."
    else:
        reason = (
            f"There are fewer than {LEAST_ITEMS} {min(counts, key=counts.__getitem__)}{counted}."
        )
    return Period(
        period=span.name, start=span.start.isoformat(), end=span.end.isoformat(),
        status="empty" if missing else "thin", reason=reason,
        news_items=news_items, social_items=social_items,
        gap=None, cscore=None, dscore=None, re=None, common=[], news_only=[], social_only=[],
    )  # fmt: skip


def step(
    state: State,
    span: Span,
    news: Sequence[Item],
    social: Sequence[Item],
    settings: Settings,
    seed: int,
) -> tuple[Period, State]:
    """The period's result and the next state. One that cannot be compared leaves the state."""
    if not enough(len(news), len(social)):
        return unscored(span, len(news), len(social)), state
    streams = [batches.clean(news), batches.clean(social)]
    sizes = [len(stream.items) for stream in streams]
    result = unscored(span, sizes[0], sizes[1], " once reposts and boilerplate are left out")
    result["status"] = "thin"
    if not enough(*sizes):
        return result, state

    terms, both = batches.weigh(streams, settings.terms)
    topics, memory, measured = _factorise(both, state.memory(terms), settings, seed)
    result["reason"] = "Too few items are about the same things to form topics."
    if not len(topics):
        return result, state
    found, members = shares.settle(topics, both)
    counts = np.array([membership.counts(found) for membership in members])
    if counts.sum() < LEAST_ITEMS:
        return result, state
    result.update({"status": "ok", "reason": None, "gap": round(lists.gap(counts), 4)})
    if measured:
        cscore, dscore, error = (round(float(mean), 6) for mean in np.mean(measured, axis=0))
        result.update({"cscore": cscore, "dscore": dscore, "re": error})
    for name, topic in _listed(terms, both, members, counts, state):
        result[name].append(topic)
    return result, State.of(terms, memory, streams[1])


def _listed(
    terms: Sequence[str],
    both: Sequence[Batch],
    members: Sequence[shares.Membership],
    counts: NDArray[np.intp],
    before: State,
) -> Iterator[tuple[ListName, Topic]]:
    """The topics that can be placed, largest first, each with its list."""
    sizes = [len(batch.items) for batch in both]
    names = [lists.belongs(items, sizes) for items in counts.T.tolist()]
    columns = describe.telling_terms(both, members, [name == "common" for name in names])
    in_news, in_posts = (batch.rates() for batch in both)
    for index in largest((counts.T / sizes).sum(axis=1), len(names)):
        name, words = names[index], [terms[column] for column in columns[index]]
        if name is None or len(words) < 2:
            continue
        news_items, social_items = counts[:, index].tolist()
        leading = columns[index][:_LEADING_TERMS]
        growing = (
            name == "social_only"
            and lists.growing(
                social_items, sizes[1], in_posts[leading], before.rates(words[:_LEADING_TERMS])
            )
            and lists.unreported(in_news[leading], in_posts[leading])
        )
        examples = []
        if name != "social_only":
            examples += describe.examples("news", both[0], members[0], index)
        if name != "news_only":
            examples += describe.examples("social", both[1], members[1], index)
        topic = Topic(
            terms=words,
            news_share=round(news_items / sizes[0], 5),
            social_share=round(social_items / sizes[1], 5),
            news_items=news_items,
            social_items=social_items,
            growing=growing,
            examples=examples,
        )
        yield name, topic


def _factorise(
    both: Sequence[Batch], memory: Dense, settings: Settings, seed: int
) -> tuple[Dense, Dense, list[scores.Scores]]:
    """The posts, then the news: their topics, the memory after them, and their scores."""
    topics, measured = [], []
    for batch in reversed(both):
        factors = joint.factorise(batch.matrix, memory, settings, seed)
        if 0 < factors.common < len(factors.new):
            measured.append(scores.score(batch.matrix, factors))
        memory = joint.advance(memory, batch.matrix, factors)
        topics.append(factors.new)
    return np.vstack(topics), memory, measured
