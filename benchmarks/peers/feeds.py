"""feedparser on feed files: the median seconds of three passes."""

import json
import statistics
import sys
import timeit
from pathlib import Path

import feedparser

bodies = [Path(path).read_bytes() for path in json.load(sys.stdin)]
times = timeit.repeat(
    lambda: [feedparser.parse(body) for body in bodies], "gc.enable()", number=1, repeat=3
)
print(statistics.median(times))
