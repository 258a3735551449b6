"""Title, date and text of each page, by trafilatura and by newspaper3k."""

import json
import sys
import time

import newspaper
import trafilatura


def by_trafilatura(html):
    found = trafilatura.bare_extraction(html, include_comments=False, with_metadata=True)
    return found.text if found else ""


def by_newspaper3k(html):
    article = newspaper.Article("http://127.0.0.1/", fetch_images=False)
    article.download(input_html=html)
    article.parse()
    return article.text


pages = json.load(sys.stdin)
results = {}
for name, read in {"trafilatura": by_trafilatura, "newspaper3k": by_newspaper3k}.items():
    read(pages[0])
    start = time.perf_counter()
    texts = [read(html) for html in pages]
    results[name] = {"seconds": time.perf_counter() - start, "texts": texts}
print(json.dumps(results))
