"""The paper's four models: labelling 10,000 and 100,000 headlines, and training."""

import csv
import gzip
import json
import subprocess
import sys
from functools import partial
from itertools import cycle, islice

import newsgauge
from newsgauge.paths import home, research_data

from .harness import ROOT, peer, report, seconds


def _rows(name):
    with gzip.open(research_data() / f"{name}.jsonl.gz") as file:
        return list(map(json.loads, file))


def _command_seconds(*arguments):
    command = [sys.executable, "-m", "newsgauge", *map(str, arguments)]
    return seconds(partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True), 1)


def main():
    pool = [row["title"] for row in _rows("pool/headlines")]
    train = [row for row in _rows("goodbad/corpus") if row["split"] == "train"][:2000]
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
            ours = _command_seconds("predict", table, "--model", model, "--json")
            report(f"{model}, {count:,} headlines, CLI", f"{ours:.2f} s")
    example = _command_seconds("train", "--data", ROOT / "training/example.csv")
    report("train nb, svm and lr on the example, with 10 folds", f"{example:.1f} s")
    report("train nb, svm and lr on the corpus", f"{_command_seconds('train'):.1f} s")
