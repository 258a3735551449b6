"""The training examples for all heads. A text read once trains every head it can."""

import random
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from newsgauge.classify.base import SUBJECTS
from newsgauge.classify.encoder import FEELINGS
from newsgauge.classify.identities import without_identities
from newsgauge.classify.wording import headline, story

from . import augment, sources
from .sources import Row

# Outputs per head. One is a logit and several are a softmax, but `tone` and `gist` are values.
HEADS = {
    "news": 3,
    "subject": len(SUBJECTS),
    "feeling": len(FEELINGS),
    "stirs": 1,
    "clickbait": 1,
    "tone": 1,
    "opinion": 1,
    "loaded": 1,
    # The teacher's own vector for a story, shortened. It guides training and is not shipped.
    "gist": 128,
}

# A lean is a softer target than a clear case, so that good minus bad ranks headlines.
_VALENCE = {
    2: [0.98, 0.02, 0.0],
    1: [0.8, 0.19, 0.01],
    0: [0.025, 0.95, 0.025],
    -1: [0.01, 0.19, 0.8],
    -2: [0.0, 0.02, 0.98],
}
HARD_NEWS = {"war", "disaster", "crime", "politics", "economy"}
_CLICKBAIT_ROWS = 8000
_PER_PATTERN = 30


@dataclass
class Example:
    kind: str
    text: str
    targets: dict[str, list[float]]
    weight: float = 1.0
    loaded_spans: list[list[int]] | None = None


class Curriculum(NamedTuple):
    """The teacher learns the `stories`, and judges them and the `doubtful` ones for the student."""

    stories: list[Example]
    doubtful: list[Example]
    untaught: list[Example]


def _one_hot(name: str, names: tuple[str, ...]) -> list[float]:
    return [float(name == other) for other in names]


def _news_targets(row: Row) -> dict[str, list[float]]:
    subject = {"subject": _one_hot(row["subject"], SUBJECTS)} if "subject" in row else {}
    return {"news": _VALENCE[row["valence"]]} | subject


@cache
def _held_out_titles() -> set[str]:
    rows = sources.corpus("dev") + sources.corpus("test") + sources.human_titles()
    return {headline(row["title"]) for row in rows}


def _example(row: Row) -> Example:
    kind, weight = ("article", 2.5) if row.get("text") else ("headline", 1.0)
    return Example(kind, story(row["title"], row.get("text") or ""), _news_targets(row), weight)


def _stories(chance: random.Random) -> list[Example]:
    held_out = _held_out_titles()
    line_tests = {
        headline(row["title"])
        for split in ("dev", "test")
        for row in sources.clickbait(split) + sources.emotion(split)
    }
    headlines: dict[str, Example] = {}
    articles = []

    def add(title: str, targets: dict[str, list[float]], weight: float = 1.0) -> None:
        text = headline(title)
        if text and text not in held_out:
            headlines.setdefault(text, Example("headline", text, {}, weight)).targets |= targets

    news = [(row, 1.5) for row in sources.corpus("train")]
    news += [(row, 1.0) for row in sources.own_news("news")]
    for row, weight in news:
        targets = _news_targets(row)
        if row.get("text") and headline(row["title"]) not in held_out:
            articles.append(_example(row))
        # House style leaks the clickbait set's labels; other outlets' hard news corrects for it.
        hard = row["subject"] in HARD_NEWS and row["valence"] < 0 and chance.random() < 0.2
        calm = {"clickbait": [0.0]} if hard and headline(row["title"]) not in line_tests else {}
        add(row["title"], targets | calm, 0.6 if row.get("text") else weight)
    for row in sources.emotion("train"):
        feeling = _one_hot(row["feeling"], FEELINGS)
        add(row["title"], {"feeling": feeling, "stirs": [float(row["stirs"])]})
    for row in chance.sample(sources.clickbait("train"), _CLICKBAIT_ROWS):
        add(row["title"], {"clickbait": [float(row["label"] == "clickbait")]})
    return [*headlines.values(), *articles]


def _sentences() -> list[Example]:
    tone = [
        Example("tone", row["text"], {"tone": [row["valence"]]}) for row in sources.tone("train")
    ]
    newssd = [
        Example("opinion", row["text"], {"opinion": [float(row["subjective"])]}, 2.0)
        for row in sources.subjectivity("train")
    ]
    own = [
        Example(
            "wording",
            row["text"],
            {"opinion": [float(row["subjective"])], "loaded": [float(bool(row["loaded"]))]},
            loaded_spans=row["loaded"],
        )
        for row in sources.own_sentences("train")
    ]
    return tone + newssd + own


def _examples(rows: list[Row]) -> list[Example]:
    kept = (_example(row) for row in rows if headline(row["title"]) not in _held_out_titles())
    return list({example.text: example for example in kept}.values())


def curriculum() -> Curriculum:
    stories = _stories(random.Random(0))
    judged = [example for example in stories if "subject" in example.targets]
    for_lines = [example for example in stories if "subject" not in example.targets]
    invented = _examples(sources.own_contrasts() + sources.own_turns(_PER_PATTERN))
    doubtful = _examples(sources.own_news("doubtful"))
    return Curriculum(judged, doubtful, for_lines + _sentences() + invented)


def varied(example: Example, chance: random.Random) -> Example:
    """The example as one epoch sees it."""
    if example.kind not in ("headline", "article"):
        return example
    text, targets = without_identities(example.text), example.targets
    if "news" not in targets:
        return replace(example, text=text)
    if example.kind == "article" and chance.random() < 0.25:
        text = text.rpartition(" : ")[2]
    if example.kind == "headline" and chance.random() < 0.02:
        text = augment.add_outlet(text, chance)
    swapped = without_identities(augment.swap_identities(text, chance))
    if swapped != text and chance.random() < 0.3:
        # A country can be the only sign of the subject.
        text, targets = swapped, {"news": targets["news"]}
    return replace(example, text=text, targets=targets)
