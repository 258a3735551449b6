"""The peers of the verdict and the label: VADER, TextBlob, DistilBERT and newspaper3k."""

import gzip
import json
import sys
import time
from pathlib import Path

import newspaper
import spacy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from textblob import TextBlob
from transformers import pipeline
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

vader = SentimentIntensityAnalyzer()
distilbert = pipeline(
    "sentiment-analysis", "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
)
nlp = spacy.blank("en")
nlp.add_pipe("lemmatizer", config={"mode": "lookup"}).initialize()


def timed(work, inputs):
    work(inputs[0])
    times = []
    for each in inputs:
        start = time.perf_counter()
        work(each)
        times.append(time.perf_counter() - start)
    return times


def article(html):
    page = newspaper.Article("http://localhost/", fetch_images=False)
    page.set_html(html)
    page.parse()
    return f"{page.title}\n{page.text}"


def lemmas(text):
    return [token.lemma_.lower() for token in nlp(text) if token.is_alpha and not token.is_stop]


def pages(paths):
    return [gzip.decompress(Path(path).read_bytes()).decode() for path in paths]


def vader_scores(texts):
    return [vader.polarity_scores(text)["compound"] for text in texts]


def textblob_scores(texts):
    return [TextBlob(text).subjectivity for text in texts]


def distilbert_scores(texts):
    order = sorted(range(len(texts)), key=lambda i: len(texts[i]))
    results = distilbert([texts[i] for i in order], batch_size=32, truncation=True)
    signed = [(r["score"] - 0.5) * (1 if r["label"] == "POSITIVE" else -1) for r in results]
    return [score for _, score in sorted(zip(order, signed, strict=True))]


def distilbert_seconds(request):
    return timed(lambda texts: distilbert(texts, batch_size=request["batch"]), request["batches"])


def naive_bayes_seconds(request):
    model = make_pipeline(TfidfVectorizer(analyzer=lemmas), MultinomialNB(alpha=0.01))
    model.fit(request["titles"], request["labels"])
    return timed(lambda html: model.predict([article(html)]), pages(request["pages"]))


def label_seconds(paths):
    def label(html):
        text = article(html)
        return vader_scores([text]), textblob_scores([text]), distilbert(text, truncation=True)

    return timed(label, pages(paths))


jobs = json.load(sys.stdin)
print(json.dumps({name: globals()[job](given) for name, (job, given) in jobs.items()}))
