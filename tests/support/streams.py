"""Simulated headlines with known answers, as {date.toordinal(): titles}."""

import random
from datetime import UTC, date, datetime, time
from itertools import accumulate

from newsgauge.store import articles, sources
from newsgauge.store.articles import Entry

FIRST = date(2024, 1, 1).toordinal()  # a Monday

_letters = random.Random(0)
WORDS = ["".join(_letters.choices("bcdfghklmnprstvaeiou", k=7)) for _ in range(3000)]
_ZIPF = list(accumulate(1 / (rank + 30) for rank in range(len(WORDS))))

QUAKE = ("earthquake", "victims", "killed", "rubble", "aftershock")
CUP = ("tournament", "football", "striker", "goal", "semifinal")


def words(chance, count):
    return chance.choices(WORDS, cum_weights=_ZIPF, k=count)


def calm(days, size=30, seed=0):
    chance = random.Random(seed)
    return {FIRST + day: [" ".join(words(chance, 7)) for _ in range(size)] for day in range(days)}


def with_story(stream, days, story=QUAKE, share=0.4):
    """A copy that gives a share of these days' headlines to a story, named by its first word."""
    chance = random.Random(story[0])
    changed = dict(stream)
    for day in (FIRST + day for day in days if FIRST + day in stream):
        count = round(share * len(stream[day]))
        told = [[story[0], *chance.sample(story[1:], 2), *words(chance, 4)] for _ in range(count)]
        titles = [" ".join(chance.sample(title, len(title))) for title in told]
        changed[day] = stream[day][count:] + titles
    return changed


def save(store, name, stream, language="en"):
    entries = [
        Entry(datetime.combine(date.fromordinal(day), time(12), UTC), title, "", None, None)
        for day, titles in stream.items()
        for title in titles
    ]
    with store.write() as connection:
        source = sources.ensure(connection, name)
        sources.update(connection, source.id, language=language)
        articles.add(connection, source.id, entries)
    return source.id
