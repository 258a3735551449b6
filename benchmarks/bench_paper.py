"""The paper's four models: labelling 10,000 and 100,000 headlines, and training."""

import csv
from functools import partial
from itertools import cycle, islice

import newsgauge
from newsgauge.paths import home
from newsgauge.training.default import sources

from .harness import ROOT, command, peer, report, seconds


def main():
    pool = [row["title"] for row in sources.rows("pool/headlines")]
    train = sources.corpus("train")[:2000]
    for count in (10_000, 100_000):
        titles = list(islice(cycle(pool), count))
        table = home() / "headlines.csv"
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(zip(["title", *titles]))
        theirs = peer("spacy_naive_bayes", {"train": train, "titles": titles})
        for model in ("nb", "lstm"):
            newsgauge.predict(titles[:100], model)
            ours = seconds(partial(newsgauge.predict, titles, model), 1)
            beside = f"spaCy and scikit-learn: {theirs:.2f} s" if model == "nb" else ""
            report(f"{model}, {count:,} headlines, Python", f"{ours:.2f} s", beside)
            ours, _ = command(home(), "predict", table, "--model", model, "--json")
            report(f"{model}, {count:,} headlines, CLI", f"{ours:.2f} s")
    example, _ = command(home(), "train", "--data", ROOT / "training/example.csv")
    report("train nb, svm and lr on the example, with 10 folds", f"{example:.1f} s")
    report("train nb, svm and lr on the corpus", f"{command(home(), 'train')[0]:.1f} s")
