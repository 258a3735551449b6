import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.lines import reading_ease
from newsgauge.lines.base import Document
from newsgauge.text.article import Article

EASY = "The dog ran to the park. It was a warm day. We threw a ball and he brought it back. "
HARD = (
    "Notwithstanding considerable institutional opposition, the administration implemented "
    "comprehensive regulatory modifications affecting international telecommunications. "
)


def measure(text):
    return reading_ease.measure(Document(Article(text=text)))


def test_plain_writing_is_easier_than_officialese():
    easy, hard = measure(EASY * 3), measure(HARD * 3)
    assert easy.value > 90 > 10 > hard.value
    assert easy.details["grade"] < 4 < 16 < hard.details["grade"]


def test_the_longest_sentence_is_the_evidence():
    assert measure(EASY + HARD).evidence[0] == {"text": HARD.strip(), "note": "13 words"}


def test_minutes_follow_length():
    assert measure(EASY * 60).summary == "Very easy: grade 1, 5 min read"


@pytest.mark.parametrize(
    ("word", "count"),
    [("make", 1), ("table", 2), ("walked", 1), ("wanted", 2), ("houses", 2), ("being", 2),
     ("radio", 3), ("nation", 2), ("well-known", 2), ("2024", 1)],
)  # fmt: skip
def test_syllables(word, count):
    assert reading_ease.syllables(word) == count


@given(st.text())
def test_the_value_stays_on_its_scale(text):
    assert 0 <= measure(f"Word {text}").value <= 100
