"""The figures of docs/text.md: `python -m newsgauge.training.experiments.text`."""

import ast
import csv
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import distribution
from itertools import product
from pathlib import Path
from statistics import fmean

from newsgauge.lines import reading_ease, sourcing, technicality
from newsgauge.lines.base import Document, Line
from newsgauge.text.article import Article
from newsgauge.text.extract import extract
from newsgauge.text.language import detect
from newsgauge.text.screening import notice

from ..default.sources import rows
from .saved_pages import pages, text_f1

Figure = tuple[str, str]

STREAMS = (
    "bbc_2021_2023", "guardian_business_2017_2020", "nyt_2000_2002", "us_outlets_2022_2024",
    "tagesschau_2014_2023", "iltalehti_2018_2022",
)  # fmt: skip
HEADLINES_SAMPLED = 15_000
SOURCING_LABELS = Path(__file__).with_name("sourcing_labels.csv")


def extraction() -> Iterator[Figure]:
    for folder in ("articles", "metadata"):
        saved = pages(folder)
        found = [extract(page.html) for page in saved]
        yield f"{folder}: text F1", f"{text_f1((a.text for a in found), saved):.3f}"
        yield f"{folder}: taken for an article", _tally(a.is_article for a in found)
    pairs = [(article, page.expected) for article, page in zip(found, saved, strict=True)]
    yield "metadata: same title", _tally(_bare(a.title) == _bare(e["title"]) for a, e in pairs)
    yield "metadata: same day", _tally(str(a.published)[:10] == e["date"][:10] for a, e in pairs)
    yield "metadata: same authors", _tally(set(a.authors) == set(e["authors"]) for a, e in pairs)
    fronts = (extract(page.html) for page in pages("fronts"))
    yield "fronts: taken for an article", _tally(front.is_article for front in fronts)


def language() -> Iterator[Figure]:
    for stream in STREAMS:
        titles = [row["title"] for row in rows(f"streams/{stream}") if row.get("title")]
        sample = random.Random(1).sample(titles, HEADLINES_SAMPLED)
        yield f"{stream}: not English", _tally(detect(t) not in ("en", None) for t in sample)
        yield f"{stream}: taken for a notice", _tally(bool(notice(title)) for title in sample)


def levels() -> Iterator[Figure]:
    stories: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for row in rows("lines/reading_levels"):
        stories[row["title"]][row["label"]] = row["text"]
    pairs = [(story["ele"], story["adv"]) for story in stories.values()]
    ease, jargon = _valuer(reading_ease.measure), _valuer(technicality.measure)
    yield "ease: easy version above hard", _tally(ease(easy) > ease(hard) for easy, hard in pairs)
    yield "technicality: hard above easy", _tally(jargon(h) > jargon(e) for e, h in pairs)


def technical_writing() -> Iterator[Figure]:
    jargon = _valuer(technicality.measure)
    held_out = [r for r in rows("goodbad/corpus") if r["split"] == "test" and r.get("text")]
    news = [(row["subject"], jargon(row["text"])) for row in held_out]
    manuals = list(map(jargon, _scipy_manual()))
    science = [value for subject, value in news if subject == "science"]
    politics = [value for subject, value in news if subject == "politics"]
    contrasts = {
        "SciPy's manual above news": (manuals, [value for _, value in news]),
        "science above politics": (science, politics),
    }
    for name, (higher, lower) in contrasts.items():
        share = fmean(high > low for high, low in product(higher, lower))
        yield f"technicality: {name}", f"{share:.1%} of {len(higher)} x {len(lower)} pairs"


def sources() -> Iterator[Figure]:
    """A count is right if it is within one of the label."""
    saved = {page.name[:12]: page for page in pages("articles")}
    errors: defaultdict[str, list[int]] = defaultdict(list)
    for labels in csv.DictReader(SOURCING_LABELS.read_text().splitlines()):
        page = saved[labels.pop("page")]
        details = sourcing.measure(Document(extract(page.html, page.expected["url"]))).details
        for field, label in labels.items():
            errors[field].append(abs(details[field] - int(label)))
    right = []
    for field, sizes in errors.items():
        close = [size <= (field not in ("byline", "dated")) for size in sizes]
        right += close
        yield f"sourcing: {field}", f"{_tally(close)}, exactly {sizes.count(0)}"
    yield "sourcing: all five", _tally(right)


def _scipy_manual() -> Iterator[str]:
    """The running text of the longer docstrings, without code, formulas or parameter lists."""
    for area in ("linalg", "optimize", "signal", "stats"):
        for file in sorted(
            Path(str(distribution("scipy").locate_file(f"scipy/{area}"))).glob("*.py")
        ):
            for node in ast.parse(file.read_bytes()).body:
                if isinstance(node, ast.FunctionDef):
                    paragraphs = (ast.get_docstring(node) or "").split("\n\n")
                    prose = (p for p in paragraphs if not re.search(r">>>|---|  |\\|`|::", p))
                    if len(words := " ".join(prose).split()) >= 150:
                        yield " ".join(words)


def _valuer(measure: Callable[[Document], Line]) -> Callable[[str], float]:
    return lambda text: measure(Document(Article(text=text))).value


def _bare(title: str) -> str:
    return re.sub(r"\W", "", title).lower()


def _tally(outcomes: Iterable[bool]) -> str:
    results = list(outcomes)
    return f"{sum(results):,} of {len(results):,} ({fmean(results):.2%})"


if __name__ == "__main__":
    for experiment in (extraction, language, levels, technical_writing, sources):
        for measure, figure in experiment():
            print(f"| {measure} | {figure} |", flush=True)
