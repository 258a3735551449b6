"""The paper's model in PyMC, with its 4,000 draws. Timed on a second run, once compiled."""

import json
import logging
import sys
import time

import numpy as np
import pymc as pm

novelty = np.array(json.load(sys.stdin))
days = np.arange(len(novelty))
# A start near the data, so that the chains converge within the draws.
INITIAL = {
    "means": np.full(3, novelty.mean()),
    "sigma": novelty.std(),
    "start": len(days) // 3,
    "end": 2 * len(days) // 3,
}


def sample(draws):
    with pm.Model():
        means = pm.Normal("means", 0, 0.5, shape=3)
        sigma = pm.HalfCauchy("sigma", 0.5)
        start = pm.DiscreteUniform("start", 1, len(days) - 2)
        end = pm.DiscreteUniform("end", start + 1, len(days) - 1)
        level = pm.math.switch(
            days < start, means[0], pm.math.switch(days < end, means[1], means[2])
        )
        pm.Normal("novelty", level, sigma, observed=novelty)
        return pm.sample(
            draws, tune=draws, chains=4, cores=1, random_seed=0, progressbar=False,
            compute_convergence_checks=False, initvals=INITIAL,
        )  # fmt: skip


logging.disable(logging.WARNING)
sample(5)
began = time.perf_counter()
draws = sample(1000).posterior
seconds = time.perf_counter() - began
means = np.median(draws["means"].to_numpy(), axis=(0, 1))
print(json.dumps({"seconds": seconds, "means": means.tolist()}))
