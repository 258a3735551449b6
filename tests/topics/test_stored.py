import pytest
import sqlalchemy as sa

from newsgauge import compare
from newsgauge.errors import StoreError
from newsgauge.store import articles, gaps, open_store, sources
from newsgauge.topics import online
from newsgauge.topics.simulate import invent, stream
from newsgauge.training.jobs.gaps import refresh, update

*TOPICS, LATE = invent(1, 1, 2)
NEWS = stream(TOPICS, "news", items=80, periods=4)
POSTS = stream([*TOPICS, LATE._replace(first_period=2)], "social", items=80, periods=4)


def ask(store):
    with store.write() as connection:
        sides = (gaps.chosen(connection, (), kind) for kind in ("news", "social"))
        return gaps.ensure(connection, gaps.Question(*sides), automatic=False)


def stored(store, comparison):
    with store.read() as connection:
        return gaps.periods(connection, comparison.id)


def at_once(news=NEWS, posts=POSTS):
    return compare([r | {"source": "Post"} for r in news], [r | {"source": "Forum"} for r in posts])


def test_new_unfinished_and_back_dated_periods_give_the_result_of_one_run(store, add):
    add(store, "Post", "news", NEWS[80:])
    add(store, "Forum", "social", POSTS[:120] + POSTS[160:280])
    comparison = ask(store)
    assert update(store, comparison) == 3
    assert update(store, comparison) == 0
    for source, kind, rows, fitted in [
        ("Forum", "social", POSTS[280:], 1),
        ("Forum", "social", POSTS[120:160], 3),
        ("Post", "news", NEWS[:5], 0),
        ("Post", "news", NEWS[5:80], 4),
    ]:
        add(store, source, kind, rows)
        assert update(store, comparison) == fitted
    assert stored(store, comparison) == at_once()


def test_a_full_text_fetched_later_is_used(add):
    store = open_store()
    add(store, "Post", "news", NEWS)
    add(store, "Forum", "social", POSTS)
    update(store, comparison := ask(store))
    last, text = max(NEWS, key=lambda row: row["published"]), " ".join(LATE.words * 20)
    with store.write() as connection:
        articles.set_text(connection, len(NEWS), text)
    assert update(store, comparison) == 1
    assert stored(store, comparison) == at_once(
        [r | {"text": text} if r is last else r for r in NEWS]
    )


def test_an_interrupted_update_carries_on(add, monkeypatch):
    store, step = open_store(), online.step
    add(store, "Post", "news", NEWS)
    add(store, "Forum", "social", POSTS[40:])
    update(store, comparison := ask(store))
    add(store, "Forum", "social", POSTS[:40])

    def failing(state, span, *rest):
        if span.name == "2021-03":
            raise KeyboardInterrupt
        return step(state, span, *rest)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(online, "step", failing)
        update(store, comparison)
    assert update(store, comparison) == 2
    assert stored(store, comparison) == at_once()


def test_refresh_follows_the_sources_and_keeps_the_users_comparisons(store, add):
    def kept():
        refresh(store)
        with store.read() as connection:
            return [
                (c.question.names("social"), c.question.period)
                for c in gaps.all_comparisons(connection)
            ]

    add(store, "Post", "news", NEWS[:80])
    assert kept() == []
    forum = add(store, "Forum", "social", POSTS[:40])
    assert kept() == [(["Forum"], "month"), (["Forum"], "week")]
    own = ask(store)
    add(store, "Forum", "social", POSTS[40:80])
    add(store, "Toots", "social", [])
    assert kept() == [
        (["Forum"], "month"),
        (["Forum", "Toots"], "month"),
        (["Forum", "Toots"], "week"),
    ]
    assert stored(store, own)[0]["social_items"] == 80
    with store.write() as connection:
        sources.remove(connection, forum.id)
        assert connection.scalar(sa.select(sa.func.count()).select_from(gaps.results)) == 0


def test_a_rumour_found_by_two_comparisons_comes_once(add):
    store = open_store()
    add(store, "Post", "news", NEWS)
    add(store, "Forum", "social", POSTS)
    update(store, first := ask(store))
    add(store, "Times", "news", [])
    update(store, ask(store))
    with store.read() as connection:
        (rumour,) = gaps.rumours(connection)
    assert (rumour.comparison, str(rumour.start)) == (first, "2021-03-01")
    assert set(rumour.topic["terms"][:5]) <= set(LATE.words)


def test_an_older_format_is_computed_again_and_a_newer_refused(add, monkeypatch):
    store = open_store()
    add(store, "Post", "news", NEWS[:80])
    add(store, "Forum", "social", POSTS[:80])
    update(store, ask(store))
    with monkeypatch.context() as patch:
        patch.setattr(gaps, "FORMAT", gaps.FORMAT + 1)
        assert update(store, ask(store)) == 1
    with pytest.raises(StoreError, match="newer release"):
        refresh(store)
