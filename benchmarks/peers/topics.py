"""scikit-learn's NMF refitted each period: the seconds for everything so far, and for the period.

Refits on everything so far are timed every sixth period, and the rest interpolated.
"""

import json
import sys
import time
import warnings

import numpy as np
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer

request = json.load(sys.stdin)
periods = request["periods"]
warnings.simplefilter("ignore")


def fit(texts):
    start = time.perf_counter()
    tfidf = TfidfVectorizer(stop_words="english", max_features=request["terms"], dtype=np.float32)
    NMF(request["topics"], random_state=0).fit(tfidf.fit_transform(texts))
    return time.perf_counter() - start


def so_far(last):
    return [text for period in periods[: last + 1] for stream in period for text in stream]


timed = sorted({*range(0, len(periods), 6), len(periods) - 1})
refits = np.interp(range(len(periods)), timed, [fit(so_far(last)) for last in timed])
alone = sum(fit(stream) for period in periods for stream in period)
print(json.dumps({"so_far": refits.sum(), "alone": alone}))
