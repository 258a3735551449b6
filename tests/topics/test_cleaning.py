import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.topics import batches
from newsgauge.topics.results import Item
from newsgauge.topics.simulate import invent, stream


def terms(*texts):
    cleaned = batches.clean([Item(second, "", text) for second, text in enumerate(texts)])
    return [{cleaned.terms[i] for i in row} for row in cleaned.presence.tolil().rows]


def posts(count=200):
    return [row["title"] for row in stream(invent(), "social", items=count, periods=1)]


@pytest.mark.parametrize(
    "text",
    [
        "RT @mayor_ann: Bridge closed https://t.example/Ab3x",
        "@ann@social.example bridge closed www.example.org/x pic.example.com/Zz9",
        "/u/ann says (r/town) the bridge is closed, [removed]",
        '<p>Bridge <a href="https://example.org">closed</a></p>',
        "BRIDGE &amp; closed on 3rd, 10:30 🚧",
        "The #bridge's closed, isn't it? Traff…",
        "Ｂｒｉｄｇｅ closed",
    ],
)
def test_only_the_words_remain(text):
    assert terms(text) == [{"bridge", "closed"}]


def test_hashtags_become_the_words_other_posts_use():
    found = terms(
        "storm warning",
        "warning of storm sun set",
        "sun set sunset",
        "#StormWarning #storm2021 #sunset #blizzard",
    )
    assert found[-1] == {"storm", "warning", "sunset", "blizzard"}


def test_names_with_digits_and_marks_stay_whole():
    assert terms("5G h5n1 topic_3 चुनाव") == [{"5g", "h5n1", "topic_3", "चुनाव"}]


def test_unspaced_scripts_are_read_in_pairs():
    assert terms("地震速報") == [{"地震", "震速", "速報"}]


def test_function_words_of_the_batchs_language_are_left_out():
    found = terms(
        "Die Brücke wird nach dem Sturm für eine Woche gesperrt",
        "Der Bürgermeister will sich nicht zu den Vorwürfen äußern",
    )
    assert "brücke" in found[0]
    assert not {"die", "wird", "für", "nicht"} & set.union(*found)


def test_reposts_count_once():
    copies = [f"RT @user{n}: Dam burst! https://t.example/{n}" for n in range(30)]
    assert terms("dam burst", *copies) == [{"dam", "burst"}]


def test_spam_with_a_detail_changed_is_left_out():
    spam = [f"Claim x{n}z your crypto bonus before midnight friends code q{n}" for n in range(40)]
    assert not any({"crypto", "bonus"} & row for row in terms(*posts(), *spam))


@pytest.mark.parametrize(
    "form",
    [
        "{} Sent from my iPhone",
        "{} | Acme Gazette",
        "Acme Gazette: {}",
        "{} #ad #sponsored",
        "[Update] {} (xpost)",
        "{}\nSubscribe to our newsletter for daily updates",
    ],
)
def test_boilerplate_goes_and_the_post_stays(form):
    plain = posts()
    dressed = [form.format(text) if n % 3 == 1 else text for n, text in enumerate(plain)]
    assert terms(*dressed) == terms(*plain)


def test_a_phrase_that_many_use_in_their_own_sentences_stays():
    rng = random.Random(0)
    texts = [text.split() for text in posts(100)]
    for words in texts[:40]:
        words.insert(rng.randint(0, len(words)), "toilet paper shortage")
    assert sum("toilet" in row for row in terms(*map(" ".join, texts))) == 40


@given(st.lists(st.text(max_size=40), min_size=1, max_size=8))
def test_any_text_gives_terms_without_spaces(texts):
    found = terms(*texts)
    assert len(found) <= len(texts)
    assert all(row and all(term.split() == [term] for term in row) for row in found)


def test_a_story_name_that_opens_items_stays():
    named = [f"New Zorblax variant {text}" for text in posts(40)]
    assert all("zorblax" in row for row in terms(*named))


def test_one_footer_does_not_hide_another():
    plain = posts()
    dressed = [
        text + " #ad #sponsored" * (n % 2) + " (xpost)" * (n % 3 == 1)
        for n, text in enumerate(plain)
    ]
    assert terms(*dressed) == terms(*plain)
