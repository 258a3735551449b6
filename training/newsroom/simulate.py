"""Invented outlets and posts, in which a crisis, a sports focus and a rumour are planted."""

import math
import random
import tomllib
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from newsgauge.store.articles import Entry
from newsgauge.store.days import midnight


class Plot(NamedTuple):
    """A story that takes a `share` of a source's items, from `first` to `last` days ago."""

    story: str
    first: int
    last: int
    share: float


class Desk(NamedTuple):
    """A source: how long it has run, how much it writes, and how much of what."""

    name: str
    kind: str
    days: int
    items_a_day: int
    stories: Mapping[str, float]
    plot: Plot | None = None


CRISIS = Plot("flood", 37, 24, 0.75)
FOCUS = Plot("cup", 10, 0, 0.75)
RUMOUR = Plot("water", 8, 0, 0.7)

_EVERYDAY = dict.fromkeys(("court", "science", "business", "nature", "accidents", "arts"), 1.0)
_BROADSHEET = _EVERYDAY | {"kindness": 1, "rail": 2, "housing": 2, "council": 1.5}
_TABLOID = _BROADSHEET | {"court": 2.5, "accidents": 2.5, "council": 0.5}
_CHATTER = {"rail": 1.5, "housing": 1.5, "games": 1.5, "baking": 1.5}
# Labelling takes most of the demo's time, which keeps the newsroom to about 2,000 items.
DESKS = (
    Desk("Harbour Herald", "news", 66, 7, _BROADSHEET, CRISIS),
    Desk("Northern Courier", "news", 66, 6, _BROADSHEET | {"business": 2.5}, CRISIS),
    Desk("Evening Lantern", "news", 66, 7, _TABLOID, CRISIS._replace(first=36, last=27)),
    Desk("Touchline", "news", 35, 6, {"sport": 1, "transfers": 1}, FOCUS),
    Desk("Valley Voice", "news", 9, 6, _EVERYDAY | {"kindness": 4, "nature": 2}),
    Desk("Town Square", "social", 42, 9, _CHATTER),
    Desk("Street Chat", "social", 13, 6, {"rail": 1, "housing": 1}, RUMOUR),
)


def entries(desk: Desk, now: datetime) -> Iterator[Entry]:
    """The desk's items up to `now`. Their words depend only on how many days ago they are."""
    draw = random.Random(desk.name)
    for ago in range(desk.days, -1, -1):
        for story in _agenda(desk, ago, draw):
            words = _sentence(story, desk.kind, draw)
            published = _moment(now.date() - timedelta(ago), now, draw)
            yield Entry(published, words) if desk.kind == "news" else Entry(published, text=words)


def _agenda(desk: Desk, ago: int, draw: random.Random) -> list[str]:
    count = desk.items_a_day
    # Dealt from a pack, as an editor would, so that no everyday story swells by chance.
    pack = [story for story, weight in desk.stories.items() for _ in range(round(2 * weight))]
    stories = draw.sample(pack * math.ceil(count / len(pack)), count)
    if desk.plot and desk.plot.last <= ago <= desk.plot.first:
        taken = round(count * desk.plot.share * draw.uniform(0.85, 1.15))
        stories[:taken] = [desk.plot.story] * taken
    return stories


def _sentence(story: str, kind: str, draw: random.Random) -> str:
    script = _script()
    words = " ".join(draw.choice(part.split("|")) for part in script["stories"][story])
    town = draw.choice(script["towns"].split())
    if kind == "social":
        return f"{draw.choice(script['openers'].split('|'))} {words.lower()} here in {town}"
    return draw.choice((f"{town}: {words}", f"{words} in {town}"))


def _moment(day: date, now: datetime, draw: random.Random) -> datetime:
    start = midnight(day)
    return start + min(now - start, timedelta(hours=23)) * draw.random()


@cache
def _script() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("stories.toml").read_text(encoding="utf-8"))
