"""Seconds that the paper's own tools, spaCy and scikit-learn, take to label headlines."""

import json
import sys
import time

import spacy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

request = json.load(sys.stdin)
nlp = spacy.blank("en")
nlp.add_pipe("lemmatizer", config={"mode": "lookup"})
nlp.initialize()


def lemmas(titles):
    return [
        [
            "#" if word.like_num else word.lemma_
            for word in doc
            if not (word.is_stop or word.is_punct)
        ]
        for doc in nlp.pipe(map(str.lower, titles))
    ]


model = make_pipeline(TfidfVectorizer(analyzer=list), MultinomialNB(alpha=0.01))
train = request["train"]
model.fit(lemmas(row["title"] for row in train), [row["label"] for row in train])
start = time.perf_counter()
model.predict_proba(lemmas(request["titles"]))
print(time.perf_counter() - start)
