from hypothesis import given
from hypothesis import strategies as st

from newsgauge.text.lemmas import lemmas, tokens
from newsgauge.text.stopwords import stop_words


def test_numbers_become_a_sign_and_contractions_go():
    assert tokens("They’ve paid 1,200.50; China's won't!") == ["they", "paid", "#", "china"]


def test_lemmas_hold_no_stop_words_or_numbers():
    assert lemmas(["The 3 children were RESCUED", ""], "en") == [["child", "rescue"], []]


def test_nouns_that_the_table_capitalises_are_found():
    assert lemmas(["Die Häuser"], "de") == [["haus"]]


def test_a_language_without_a_table_keeps_its_words():
    assert lemmas(["Talot ja autot"], "fi") == [["talot", "autot"]]
    assert lemmas(["Talot"], None) == [["talot"]]


def test_decomposed_accents_do_not_split_a_word():
    assert tokens("cafe\u0301s") == ["cafés"]


@given(st.text())
def test_no_stop_word_survives(text):
    assert not stop_words("en") & set(lemmas([text], "en")[0])
