import pytest

from newsgauge.lines import sourcing
from newsgauge.lines.base import Document
from newsgauge.text.article import Article


def measure(text, **fields):
    return sourcing.measure(Document(Article(text=text, **fields)))


def noted(line, note):
    return [item["text"] for item in line.evidence if item["note"] == note]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("“It is safe,” said Ana Reyes. Reyes added that it held.", ["Ana Reyes"]),
        ("Li Wei, the port's director, said it was over.", ["Li Wei"]),
        ("Prices fell, according to the Bank of England.", ["Bank of England"]),
        ("The World Health Organization has warned of more.", ["World Health Organization"]),
        ("Police said little. Experts say more. He said Okafor lied.", []),
        ("A man in Leeds said so, and a report on Tuesday confirmed it.", []),
    ],
)
def test_named_sources(text, names):
    assert noted(measure(text), "named source") == names


def test_titles_and_scare_quotes_are_not_quotations():
    text = 'Her "big" film, "The Long Road Home", is out. "We never gave up on it," she said.'
    assert noted(measure(text), "quotation") == ['"We never gave up on it,"']


def test_only_links_to_other_sites_count():
    links = ("https://sport.post.co.uk/a", "https://who.int/b", "https://x.com/intent/tweet")
    line = measure("Words.", url="https://www.post.co.uk/story", links=links)
    assert line.evidence == [{"text": "who.int", "note": "outside link", "url": links[1]}]


def test_each_sign_adds_to_the_value():
    bare = measure("Some say that things are getting worse.")
    full = measure(
        "“The numbers are now falling fast,” said Ana Reyes.",
        authors=("Li Wei",),
        published="2024-03-04",
    )
    assert (bare.value, bare.summary) == (0, "No quotes, named sources or links")
    assert (full.value, full.summary) == (2.67, "1 quote, 1 named source")
