"""One period's comparison, from its items and the state that the periods before it left."""

from collections.abc import Sequence

import numpy as np

from . import batches, describe, joint, lists, scores, shares
from .batches import Batch, Dense
from .periods import Span
from .results import Item, Period, Topic
from .settings import Settings
from .state import State

LEAST_ITEMS = 20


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
    if not terms:
        result["reason"] = "No two items have a word in common."
        return result, state
    topics, memory, measured = _factorise(both, state.memory(terms), settings, seed)
    found, members = shares.settle(topics, both)
    counts = np.array([membership.counts(found) for membership in members])
    result.update({"status": "ok", "reason": None, "gap": round(lists.gap(counts), 4)})
    if measured:
        cscore, dscore, error = (round(float(mean), 6) for mean in np.mean(measured, axis=0))
        result.update({"cscore": cscore, "dscore": dscore, "re": error})

    rates = dict(zip(terms, both[1].rates().tolist(), strict=True))
    names = describe.telling_terms(terms, both, members, found)
    for index in np.argsort(-(counts.T / sizes).sum(axis=1), kind="stable").tolist():
        items = counts[:, index].tolist()
        name = lists.belongs(items, sizes)
        if name is None or len(names[index]) < 2:
            continue
        shown = []
        if name != "social_only":
            shown += describe.examples("news", both[0], members[0], index)
        if name != "news_only":
            shown += describe.examples("social", both[1], members[1], index)
        topic = Topic(
            terms=names[index],
            news_share=round(items[0] / sizes[0], 5),
            social_share=round(items[1] / sizes[1], 5),
            news_items=items[0],
            social_items=items[1],
            growing=name != "news_only"
            and lists.growing(names[index], items[1], rates, state.social_rates),
            examples=shown,
        )
        result[name].append(topic)
    return result, State.of(memory, terms, rates)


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
