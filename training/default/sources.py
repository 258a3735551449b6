"""The research data and our own labels, read and split the same way for training and testing."""

import csv
import gzip
import hashlib
import json
import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from newsgauge.classify.base import Item
from newsgauge.classify.encoder import Encoder
from newsgauge.classify.wording import bare
from newsgauge.errors import InputError
from newsgauge.lines.base import Document
from newsgauge.paths import research_data
from newsgauge.text.article import Article

from ..labelled import read_labelled

Row = dict[str, Any]

OWN_LABELS = Path(__file__).parent / "labels"

# Where the texts behind our own labels are found.
_LABELLED_FROM = (
    "pool/articles",
    "pool/headlines",
    "lines/emotion",
    "lines/clickbait",
    "lines/political_lean",
    "lines/hyperpartisan",
    "streams/nyt_2018_2021",
    "streams/nyt_2000_2002",
    "streams/bbc_2021_2023",
    "streams/guardian_business_2017_2020",
    "streams/us_outlets_2022_2024",
)

_OUTLET_PADDING = re.compile(r" - .*|\(.*|\b(?:the|online|web|news|opinion|editorial)\b")
_LEAST_ARTICLES = 20

_MERGED_FEELINGS = {
    "anger": ("anger", "annoyance", "disgust"),
    "fear": ("fear", "negative_anticipation_including_pessimism"),
    "sadness": ("sadness", "guilt", "shame"),
    "shock": ("negative_surprise",),
    "joy": (
        "joy",
        "love_including_like",
        "pride",
        "trust",
        "positive_surprise",
        "positive_anticipation_including_optimism",
    ),
}


def _lines(path: Path) -> Iterator[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def rows(name: str) -> Iterator[Row]:
    path = research_data() / f"{name}.jsonl.gz"
    if not path.is_file():
        raise InputError(
            f"Rebuilding the default model needs {path}; set NEWSGAUGE_DATA to the folder that "
            "holds it. To adapt the model to labels of your own, pass --data FILE instead."
        )
    return _lines(path)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or punctuation."""
    return "".join(bare(text))


def split_of(group: str) -> str:
    """A fixed 70/10/20 split, for data that comes without one."""
    return (["train"] * 7 + ["dev"] + ["test"] * 2)[int(digest(group), 16) % 10]


def items(stories: Iterable[Row]) -> list[Item]:
    return [Item(row["title"], row.get("text") or "") for row in stories]


def document(row: Row, encoder: Encoder) -> Document:
    return Document(Article(row["title"], row["text"]), encoder)


def human_titles() -> list[Row]:
    """The 300 titles that people labelled for Agarwal et al. 2019."""
    paper = read_labelled(research_data() / "goodbad/good_badnews_NewsArticles.csv")
    pairs = zip(paper.items, paper.labels, strict=True)
    return [{"title": item.title, "label": label} for item, label in pairs]


def corpus(split: str) -> list[Row]:
    return [row for row in rows("goodbad/corpus") if row["split"] == split]


def tone(split: str) -> list[Row]:
    return [row for row in rows("lines/tone_editorials") if split_of(row["article"]) == split]


def emotion(split: str) -> list[Row]:
    merged = {name: feeling for feeling, names in _MERGED_FEELINGS.items() for name in names}
    return [
        {
            "title": row["title"],
            "feeling": merged[row["dominant_emotion"]],
            "stirs": row["reader_emotions"] != "no_i_did_not_feel_any_emotion",
        }
        for row in rows("lines/emotion")
        if split_of(key(row["title"])) == split
    ]


def clickbait(split: str) -> list[Row]:
    return [row for row in rows("lines/clickbait") if split_of(key(row["title"])) == split]


def subjectivity(split: str) -> list[Row]:
    """NewsSD to train and choose on; the CheckThat! sentences that it lacks to test on."""
    newssd = list(rows("lines/subjectivity_newssd"))
    if split == "test":
        seen = {key(row["text"]) for row in newssd}
        kept = [r for r in rows("lines/subjectivity_checkthat") if key(r["text"]) not in seen]
    else:
        kept = [row for row in newssd if (row["split"] == "val") == (split == "dev")]
    return [{"text": row["text"], "subjective": row["label"] == "SUBJ"} for row in kept]


def hyperpartisan(split: str) -> list[Row]:
    """The articles of the `training` or the `test` split."""
    kept = (row for row in rows("lines/hyperpartisan") if row["split"] == split and row["text"])
    return [row | {"one_sided": str(row["hyperpartisan"]) == "True"} for row in kept]


def lean_by_outlet() -> dict[str, list[Row]]:
    """Articles by outlet, spellings merged. A name with few articles is mostly an author's."""
    outlets = defaultdict(list)
    for row in rows("lines/political_lean"):
        name = _OUTLET_PADDING.sub("", (row.get("source") or "").lower())
        outlets[key(name)].append(row)
    return {
        name: found
        for name, found in outlets.items()
        if name and "writer" not in name and len(found) >= _LEAST_ARTICLES
    }


def own_news(*sets: str) -> list[Row]:
    """Model-labelled headlines and articles. An article's label has its `body` hash too.

    The set `news` was drawn at random, and `doubtful` where a model trained on `news` was unsure.
    """
    labels = (label for name in sets for label in _lines(OWN_LABELS / f"{name}.jsonl.gz"))
    wanted = {label["title"]: label for label in labels}
    found = {}
    for name in _LABELLED_FROM:
        for row in rows(name):
            label = wanted.get(digest(row.get("title") or ""))
            if label and ("body" not in label or label["body"] == digest(row.get("text") or "")):
                text = row["text"] if "body" in label else ""
                found[label["title"]] = label | {"title": row["title"], "text": text}
    return list(found.values())


def own_contrasts() -> list[Row]:
    """Model-written headlines and openings whose words alone would mislead."""
    with (OWN_LABELS / "contrasts.tsv").open(encoding="utf-8") as file:
        table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row | {"valence": int(row["valence"])} for row in table]


def own_turns(per_pattern: int) -> list[Row]:
    """Headlines filled in from model-written patterns: deaths fall, wages fall, aid cancelled."""
    turns = tomllib.loads((OWN_LABELS / "turns.toml").read_text(encoding="utf-8"))
    chance = random.Random(0)

    def choose(slot: re.Match[str]) -> str:
        return str(chance.choice(turns["lists"][slot[1]].split("|")))

    return [
        {"valence": int(valence), "title": re.sub(r"{(\w+)}", choose, pattern)}
        for valence, patterns in turns["patterns"].items()
        for pattern in patterns * per_pattern
    ]


@cache
def _own_sentences() -> list[Row]:
    bodies = {
        digest(row["text"]): " ".join(row["text"].split())
        for name in ("pool/articles", "lines/political_lean", "lines/hyperpartisan")
        for row in rows(name)
    }
    labels = _lines(OWN_LABELS / "sentences.jsonl.gz")
    return [label | {"text": bodies[label["body"]][slice(*label["at"])]} for label in labels]


def own_sentences(split: str) -> list[Row]:
    """Model-labelled sentences: `subjective`, and the character spans of `loaded` words."""
    return [row for row in _own_sentences() if (split_of(row["body"]) == "dev") == (split == "dev")]
