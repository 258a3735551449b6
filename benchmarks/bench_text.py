"""Extraction beside its peers, and the screening of headlines."""

from itertools import islice

from newsgauge.text.extract import extract
from newsgauge.text.markup import decode
from newsgauge.text.screening import refusal
from newsgauge.training.default.sources import rows
from newsgauge.training.experiments.saved_pages import pages, text_f1

from .harness import peer, report, seconds

PARAGRAPH = "<p>The council said on Monday that the new bridge would open in the spring.</p>"


def main():
    saved = pages("articles")
    htmls = [decode(page.html) for page in saved]

    def describe(took, texts):
        return f"{took / len(saved) * 1000:.1f} ms, F1 {text_f1(texts, saved):.3f}"

    texts = [extract(html).text for html in htmls]
    ours = describe(seconds(lambda: list(map(extract, htmls))), texts)
    theirs = peer("extraction", htmls)
    beside = "; ".join(f"{name} {describe(r['seconds'], r['texts'])}" for name, r in theirs.items())
    report("extract a page", ours, beside, "F1 0.95")

    for words in (5_000, 50_000):
        html = PARAGRAPH * (words // len(PARAGRAPH.split()))
        report(f"extract {words:,} words", f"{seconds(lambda h=html: extract(h)) * 1000:.0f} ms")

    titles = [row["title"] for row in islice(rows("pool/headlines"), 10_000)]
    took = seconds(lambda: [refusal(title, "") for title in titles])
    report("screen a headline", f"{took / len(titles) * 1000:.3f} ms", "", "0.1 ms")
