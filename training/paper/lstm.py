"""The paper's LSTM, trained with Keras."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from newsgauge.classify.base import LABELS
from newsgauge.classify.lstm import Lstm, padded
from newsgauge.classify.vocabulary import Vocabulary

from ..labelled import Row
from .export import to_onnx
from .words import documents, vocabulary

WORDS = 400
UNITS = 50
BATCH = 64
EPOCHS = 40
# The paper leaves these open.
MOST_TERMS = 20_000
DIMENSIONS = 50
L2 = 1e-4
PATIENCE = 8


def network(terms: int) -> Any:
    """Keras starts these layers' kernels by Xavier's rule."""
    penalty = keras.regularizers.L2(L2)
    recurrent = keras.layers.LSTM(UNITS, dropout=0.1, kernel_regularizer=penalty)
    recurrent.supports_masking = True  # it obeys the mask either way, but Keras would warn
    return keras.Sequential(
        [
            keras.Input((None,), dtype="int32"),
            keras.layers.Embedding(terms + 1, DIMENSIONS, "glorot_uniform", mask_zero=True),
            recurrent,
            keras.layers.Dense(UNITS, "relu", kernel_regularizer=penalty),
            keras.layers.Dropout(0.35),
            keras.layers.Dense(len(LABELS), "softmax", kernel_regularizer=penalty),
        ]
    )


def fit(rows: Sequence[Row], dev: Sequence[Row]) -> tuple[Lstm, dict[str, Any]]:
    """The trained model and its settings. With `dev` rows, the best epoch on them is kept."""
    frequent = Counter(chain.from_iterable(documents(rows, WORDS))).most_common(MOST_TERMS)
    known = vocabulary([lemma for lemma, _ in frequent], WORDS)
    keras.utils.set_random_seed(0)
    model = network(len(frequent))
    metrics = [keras.metrics.F1Score("macro", name="f1")] if dev else []
    model.compile(keras.optimizers.Adam(0.001), "categorical_crossentropy", metrics=metrics)
    best = keras.callbacks.EarlyStopping(
        "val_f1", mode="max", patience=PATIENCE, restore_best_weights=True
    )
    checks = {"validation_data": _dataset(dev, known), "callbacks": [best]} if dev else {}
    model.fit(_dataset(rows, known), epochs=EPOCHS, shuffle=False, verbose=0, **checks)
    settings = {"terms": len(frequent), "epochs": best.best_epoch + 1 if dev else EPOCHS}
    return Lstm(known, to_onnx(model.get_weights())), settings


def _dataset(rows: Sequence[Row], known: Vocabulary) -> Any:
    """Batches of stories of like length, so that headlines are not padded to articles."""
    stories = [known.terms(row.item) for row in rows]
    targets = np.array([[row.label == label for label in LABELS] for row in rows], np.float32)
    lengths = np.array([len(terms) + 1 for terms in stories])
    chance = np.random.default_rng(0)

    def epoch() -> Iterator[tuple[Any, Any]]:
        order = np.argsort(lengths * chance.uniform(0.8, 1.2, len(rows)))
        for start in chance.permutation(range(0, len(rows), BATCH)):
            chosen = order[start : start + BATCH]
            yield padded([stories[index] for index in chosen]), targets[chosen]

    shapes = tf.TensorSpec((None, None), tf.int32), tf.TensorSpec((None, len(LABELS)), tf.float32)
    batches = tf.data.Dataset.from_generator(epoch, output_signature=shapes)
    return batches.apply(tf.data.experimental.assert_cardinality(ceil(len(rows) / BATCH)))
