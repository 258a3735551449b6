import random
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsgauge.dynamics import HISTORY_NEEDED, episodes, repetition, stories
from newsgauge.dynamics.history import gather
from newsgauge.dynamics.words import count_words
from newsgauge.text.stopwords import stop_words
from tests.support.streams import CUP, FIRST, QUAKE, WORDS, calm, with_story, words

STOP = stop_words("en")
CALM = calm(110)


def measure(stream):
    return repetition.measure(gather(list(count_words(sorted(stream.items()), STOP))))


def detect(stream):
    """Each alert's start, raising, end and first term, with days counted from the first."""
    measured = measure(stream)
    found = []
    for episode in episodes.detect(measured):
        titles = [
            t for day in range(episode.start, episode.raised + 1) for t in stream.get(day, [])
        ]
        story, *_ = stories.tell(episodes.story(measured, episode), titles, STOP)
        found.append((*(day and day - FIRST for day in episode), story.terms[0]))
    return found


@pytest.mark.parametrize("size", [6, 30, 200])
def test_calm_news_raises_nothing(size):
    assert detect(calm(150, size, seed=size)) == []


def test_a_story_is_raised_once_on_its_fourth_day_and_ends_with_it():
    assert detect(with_story(CALM, range(60, 80))) == [(61, 63, 79, "earthquake")]


def test_an_alert_stays_open_while_its_story_runs():
    assert detect(with_story(CALM, range(100, 110))) == [(101, 103, None, "earthquake")]


def test_a_story_of_two_days_raises_nothing():
    assert detect(with_story(CALM, range(60, 62))) == []


def test_an_open_alert_does_not_hide_a_new_story():
    stream = with_story(with_story(CALM, range(50, 75), CUP, 0.3), range(65, 85), QUAKE, 0.6)
    cup, quake = detect(stream)
    assert (cup[3], quake[3]) == ("tournament", "earthquake")
    assert cup[2] < quake[1] <= 72


def test_a_story_that_takes_over_is_raised_again():
    stream = with_story(with_story(CALM, range(50, 65), share=0.2), range(65, 80), share=0.7)
    assert [raised for _, raised, _, _ in detect(stream)] == [53, 67]


def test_a_new_source_counts_down_and_can_alert_within_three_weeks():
    needed = [measure(calm(days)).days_needed() for days in (1, 10, HISTORY_NEEDED)]
    assert needed == [HISTORY_NEEDED - 1, HISTORY_NEEDED - 10, 0]
    assert [raised for _, raised, _, _ in detect(with_story(CALM, range(17, 30)))] == [20]


def test_a_source_that_rests_at_weekends_is_ready_in_three_weeks():
    weekdays = {day: t for day, t in calm(22).items() if date.fromordinal(day).weekday() < 5}
    assert measure(weekdays).days_needed() == 0


@pytest.mark.parametrize("missing", [3, 31, 200])
def test_days_not_polled_raise_nothing(missing):
    stream = {day + missing * (day >= FIRST + 50): titles for day, titles in CALM.items()}
    assert detect(stream) == []


@pytest.mark.parametrize(("usual", "thin"), [(10, 4), (100, 12)])
def test_thin_days_raise_nothing_whatever_they_say(usual, thin):
    stream = with_story(calm(70, usual), range(50, 60), share=1)
    assert detect(stream | {day: stream[day][:thin] for day in range(FIRST + 50, FIRST + 60)}) == []


def test_weekends_given_to_sport_raise_nothing():
    weekends = [day for day in range(110) if day % 7 >= 5]
    assert detect(with_story(CALM, weekends, CUP, 0.8)) == []


def test_a_feed_that_sticks_raises_nothing():
    stuck = with_story(CALM, [60])[FIRST + 60]
    assert detect(CALM | dict.fromkeys(range(FIRST + 60, FIRST + 80), stuck)) == []


@pytest.mark.parametrize("pages", [2, 10, 200])
@pytest.mark.parametrize(
    "template",
    [
        "Lottery results for {0} on day {n}",
        "{0} county flood warning, issued {n}",
        "Obituary: {0} {1}",
        "Crime Briefing | {0}: {1} {2} {3}",
        "{0} {1} {2} fast facts",
        "{0} {1} {2} {3} - Daily Disaster",
        "{0} {1} obituary",
    ],
)
def test_a_new_template_raises_nothing(template, pages):
    chance = random.Random(1)
    stream = dict(calm(80))
    for day in range(FIRST + 50, FIRST + 80):
        filled = (template.format(*chance.sample(WORDS, 4), n=day + n) for n in range(pages))
        stream[day] = stream[day] + list(filled)
    assert detect(stream) == []


def test_an_outlet_s_name_on_every_headline_hides_nothing():
    stream = with_story(CALM, range(60, 80))
    signed = {day: [f"{t} - The Evening Gazette" for t in titles] for day, titles in stream.items()}
    assert detect(signed) == detect(stream)


def test_two_stories_that_break_together_are_told_apart():
    stream = with_story(with_story(CALM, range(60, 80), CUP, 0.3), range(60, 80), QUAKE, 0.3)
    measured = measure(stream)
    parts = episodes.story(measured, episodes.detect(measured)[0])
    told = stories.tell(parts, stream[FIRST + 62] + stream[FIRST + 63], STOP)
    assert {frozenset(story.terms[:5]) for story in told} == {frozenset(CUP), frozenset(QUAKE)}


@settings(max_examples=12)
@given(st.integers(20, 100), st.integers(18, 60), st.sets(st.integers(1, 109), max_size=25))
def test_later_days_change_nothing_but_an_alert_s_end(cut, onset, missing):
    stream = with_story(with_story(CALM, range(onset, onset + 15)), range(70, 90), CUP)
    stream = {day: titles for day, titles in stream.items() if day - FIRST not in missing}
    whole = [alert for alert in detect(stream) if alert[1] <= cut]
    early = detect({day: titles for day, titles in stream.items() if day - FIRST <= cut})
    assert [(a[:2], a[3]) for a in early] == [(a[:2], a[3]) for a in whole]
    assert all(a[2] in (None, b[2]) for a, b in zip(early, whole, strict=True))


@given(st.lists(st.text(), max_size=8), st.randoms(use_true_random=False))
def test_any_text_in_any_order_gives_the_same_counts(titles, chance):
    titles = [*titles, " ".join(words(random.Random(0), 5))]
    shuffled = chance.sample(titles, len(titles))
    assert list(count_words([(FIRST, titles)], STOP)) == list(
        count_words([(FIRST, shuffled)], STOP)
    )


def test_a_day_without_words_is_not_usable():
    assert measure({FIRST: ["", "?", "12"], FIRST + 1: []}).days_needed() == HISTORY_NEEDED
