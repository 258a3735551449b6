import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.text.sentences import split_sentences, split_words
from newsgauge.text.stopwords import stop_words


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met Sen. Ruiz on Jan. 5.", "They talked."],
        ["The U.S. Senate voted.", "It passed in the U.S.", "The vote was close."],
        ["“Is it over?” she asked.", "“It is.”", "Nobody moved."],
        ["Prices rose 3.5% at example.com.", "J. K. Okafor was not surprised!"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_ends_a_sentence():
    assert split_sentences("A heading\r\n\r\nIts text.") == ["A heading", "Its text."]


@given(st.text("ab AB.!?\"'“”\n"))
def test_sentences_are_verbatim_and_lose_nothing(text):
    sentences = split_sentences(text)
    assert all(sentence in text for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_words_keep_their_inner_marks():
    assert split_words("Don’t pay 1,000.50, well-known café!") == [
        "Don’t", "pay", "1,000.50", "well-known", "café",
    ]  # fmt: skip


def test_stop_words_follow_the_language():
    assert "und" in stop_words("de") - stop_words("en")
    assert "ikke" in stop_words("no")
    assert stop_words(None) == stop_words("zz") == stop_words("../en") == frozenset()
