import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.errors import LimitError
from newsgauge.text.dates import iso_date
from newsgauge.text.extract import extract
from newsgauge.text.screening import CONSENT, PAYWALL, refusal
from newsgauge.training.experiments.saved_pages import pages, text_f1

TITLE = "Harbour bridge reopens after repairs"
STORY = [
    "The harbour bridge reopened on Monday after eight months of repairs that cost £12 million.",
    "Engineers replaced forty corroded cables and resurfaced the deck, the city’s council said.",
    "Shopkeepers on the north bank, who lost a third of their trade, handed out cake to drivers.",
    "The ferry that stood in for the bridge will keep running at weekends until the end of June.",
]
TEXT = "\n".join(STORY)
OTHER = "I have driven over that thing for thirty years, and nobody ever asked me about it at all."
COOKIES = "We use cookies to personalise content and adverts, and to analyse our traffic."


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def page(body=None, head=""):
    body = body or f"<article><h1>{TITLE}</h1>{paragraphs(STORY)}</article>"
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"


def teasers(count):
    link = "<h3><a href='/s/{0}'>Another story that you might like, number {0}</a></h3>"
    return "".join(f"<div>{link.format(n)}<p>{OTHER}</p></div>" for n in range(count))


H1, FIRST, SECOND, ALL = f"<h1>{TITLE}</h1>", *map(paragraphs, (STORY[:2], STORY[2:], STORY))
OTHERS = paragraphs([OTHER] * 9)
FOOTER = (
    "<footer><p>Nothing on this site may be copied or sold without our written leave.</p></footer>"
)
LAYOUTS = {
    "no containers": H1 + ALL,
    "line breaks": f"{H1}<table><tr><td>{'<br><br>'.join(STORY)}</td></tr></table>",
    "split by an advert": f"{H1}<div>{FIRST}</div><div class=ad>Buy</div><div>{SECOND}</div>",
    "split and wrapped": f"<main>{H1}<section><div class='body has-ads'>{FIRST}</div></section>"
    f"<section><div class='body has-ads'>{SECOND}</div></section></main>",
    "a container a paragraph": H1 + "".join(f"<div><p>{text}</p></div>" for text in STORY),
    "longer comments": f"{H1}<div>{ALL}</div><div id=userComments>{paragraphs([OTHER] * 20)}</div>",
    "unmarked comments": f"<article>{H1}{ALL}<h2>3 comments</h2>{OTHERS}</article>",
    "teasers after": f"{H1}<div>{ALL}</div><div>{teasers(12)}</div>",
    "teasers within": f"<article>{H1}{FIRST}<aside>{teasers(2)}</aside><p>Read more: "
    f"<a href=/x>Tolls rise</a></p>{SECOND}</article>",
    "a longer next story": f"<article>{H1}{ALL}</article><article>{OTHERS}</article>",
    "consent banner": f"<div id=cookies>{paragraphs([COOKIES] * 9)}</div>{H1}<div>{ALL}</div>",
    "consent in the story": H1 + paragraphs([COOKIES, *STORY]),
    "caption": f"{H1}{FIRST}<figure><figcaption>{OTHER}</figcaption></figure>{SECOND}",
    "endless comments": f"{H1}<div>{ALL}</div><div id=comments>{OTHERS * 30}</div>",
    "comments under a heading": f"<div>{H1}{ALL}</div><div><h3>9 replies</h3>{OTHERS}</div>",
    "comments to reply to": f"<div>{H1}{ALL}</div>"
    + f"<div><div><p>{OTHER}</p><a href=#>Reply</a></div></div>" * 9,
    "far more text elsewhere": f"<article>{H1}{ALL}</article><div>{OTHERS * 4}</div>",
    "the only article": f"{H1}<article>{ALL}</article><div>{paragraphs([OTHER] * 3)}</div>",
    "teasers under a heading": f"<div>{H1}{ALL}</div><div><h2>Most read</h2>{OTHERS}</div>",
    "a long aside": f"<div>{H1}{ALL}</div><aside>{OTHERS * 2}</aside>",
    "a wrapper that has comments": f"{H1}<div class='post has-comments'>{ALL}</div>{FOOTER}",
    "a wrapper named for its tags": f"{H1}<div class='post tag-cookies'>{ALL}</div>{FOOTER}",
    "hidden text": f"<div>{H1}{ALL}<p style='VISIBILITY: hidden'>{OTHER}</p></div>"
    f"<div hidden>{OTHERS}</div>",
    "marked-up words": H1 + ALL.replace("council", "<span class=author>council</span>")
    .replace("forty", "<data value=40>forty</data>").replace("ferry", "<x-tip>ferry</x-tip>"),
    "only without scripts": f"<div id=app></div><noscript>{H1}{ALL}</noscript>{FOOTER}",
    "only declared": f"{H1}<p>Loading</p><script type='application/ld+json'>"
    + json.dumps({"@type": "NewsArticle", "articleBody": TEXT}) + "</script>",
    "a misnamed wrapper": f"{H1}<div class=related>{ALL}</div><p>Call us at any time.</p>",
    "ending in a caption": f"{H1}<div>{ALL}<p class=caption>{OTHER}</p></div>"
    f"<div class=sidebar>{OTHERS}</div>",
    "a ticker": f"<ul>{f'<li><a href=/s>Tolls to rise again in the spring</a> {OTHER}' * 6}</ul>"
    f"<div>{H1}<main>{ALL}</main></div>",
    "a dialog": f"<div role=dialog>{OTHERS}</div><div>{H1}{ALL}</div>",
    "more text outside main": f"<main>{H1}{ALL}</main><div>{OTHERS}</div>",
    "teasers without headings": f"<div>{H1}{ALL}</div><div>{teasers(6).replace('h3', 'div')}</div>",
    "a copyright line": f"{H1}{ALL}<p>© 2024 Harbour Post. All rights reserved.</p>",
    "hidden until loaded": f"<div style='display: none'>{H1}{ALL}</div>",
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_story_and_nothing_else(layout):
    article = extract(page(LAYOUTS[layout]))
    assert (article.title, article.text, article.is_article) == (TITLE, TEXT, True)


@pytest.mark.parametrize(
    ("reason", "body"),
    [
        (CONSENT, f"<div id=consent><p>{COOKIES}</p><button>Accept all</button></div>"),
        (PAYWALL, f"{H1}<p>{STORY[0]}</p><p>Subscribe to continue reading this article.</p>"),
        (CONSENT, f"{H1}<div id=consent><p>{COOKIES}</p></div>{FOOTER}"),
        (PAYWALL, f"<article>{H1}{FIRST}</article><div><h2>Subscribe to read on</h2></div>"),
    ],
)
def test_a_stub_is_seen_for_what_it_is(reason, body):
    article = extract(page(body))
    assert refusal(article.title, article.text) == reason


@pytest.mark.parametrize(
    "html",
    [
        "",
        "<div id=app></div>",
        page(f"<h1>World</h1>{teasers(30)}"),
        page(teasers(4)),
        page("<a href=/>Home"),
        page(f"{H1}<video></video>{FOOTER}"),
        page(f"<h1>Your account</h1><form><p>{OTHER}</p><input type=password></form>"),
        page(f"<li><a href=/s>{TITLE}</a><p>{OTHER}</p></li>" * 5),
    ],
)
def test_a_front_page_or_an_empty_one_is_no_article(html):
    assert not extract(html).is_article


@pytest.mark.parametrize(
    "layout",
    [
        "<div>{}<br>{}<br>{}</div>",
        "<div><div>{}</div><div>{}</div><div>{}</div></div>",
        "<article><div><p>{}</p><p>{}</p></div><hr><div><p>{}</p></div></article>",
    ],
)
def test_short_sentences_open_and_close_a_story(layout):
    lines = ["The wait is over at last.", STORY[0], "Sign up for the ferry has since halved."]
    assert extract(page(H1 + layout.format(*lines))).text.split("\n") == lines


@pytest.mark.parametrize("heading", ["Racist comments", "Responses"])
def test_a_subheading_about_comments_does_not_end_the_story(heading):
    html = page(f"<article>{H1}{ALL}<h2>{heading}</h2><p>{OTHER}</p></article>")
    assert extract(html).text == f"{TEXT}\n{heading}\n{OTHER}"


def test_a_site_that_heads_every_page_with_its_name_keeps_it_out_of_the_title():
    html = page(f"<h1>Harbour Post</h1>{ALL}", f"<title>{TITLE} - Harbour Post</title>")
    assert extract(html).title == TITLE


def test_metadata_comes_from_json_ld():
    record = {
        "@type": ["NewsArticle"],
        "headline": "Bridge &amp; ferry both run",
        "datePublished": "2024-03-04T23:30:00.120-05:00",
        "author": [{"name": "By Ana Reyes and Li Wei"}],
        "publisher": {"name": "Harbour Post"},
    }
    scripts = ("{broken", json.dumps({"@graph": [{"@type": "WebSite"}, record]}))
    head = "".join(f"<script type='application/ld+json'>{text}</script>" for text in scripts)
    article = extract(page(head=head))
    assert (article.title, article.source) == ("Bridge & ferry both run", "Harbour Post")
    assert article.published == "2024-03-04T23:30:00-05:00"
    assert article.authors == ("Ana Reyes", "Li Wei")


def test_metadata_comes_from_what_is_visible():
    labels = "<div>By Ana Reyes, Transport Editor</div><div>4 March 2024</div>"
    link = "<p>It is all in <a href='https://city.example/report'>a report</a> from the city.</p>"
    html = page(f"{labels}<div>{ALL}{link}</div>", f"<title>{TITLE} | Harbour Post</title>")
    article = extract(html, "https://www.post.example/bridge")
    assert (article.title, article.source, article.language) == (TITLE, "post.example", "en")
    assert (article.published, article.authors) == ("2024-03-04", ("Ana Reyes",))
    assert article.links == ("https://city.example/report",)


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("Mon, 04 Mar 2024 10:00:00 +0100", "2024-03-04T10:00:00+01:00"),
        ("2024-03-04 10:00", "2024-03-04"),
        ("Published Sept. 3rd, 2021", "2021-09-03"),
        ("03/04/2024", None),
        ("0001-01-01T00:00:00Z", None),
        ("2024-02-30", None),
    ],
)
def test_a_date_is_read_or_left_unknown(written, iso):
    assert iso_date(written) == iso


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("head", ["", "<meta charset='iso-8859-1'>"])
def test_a_saved_page_reads_the_same_in_any_encoding(encoding, head):
    assert extract(page(head=head).encode(encoding)) == extract(page())


@pytest.mark.parametrize(
    ("cause", "make"),
    [
        ("nested", lambda: "<div>" * 5000),
        ("tags", lambda: "<br>" * 300_000),
        ("attributes", lambda: "<p " + " ".join(f"a{n}" for n in range(6000)) + ">"),
        ("too large", lambda: "x" * 20_000_001),
        ("too long", lambda: "<p>" + "word " * 500_000),
    ],
)
def test_a_page_past_a_limit_is_refused(cause, make):
    with pytest.raises(LimitError, match=cause):
        extract(make())


def test_a_deep_page_within_the_limit_is_read_whole():
    assert extract(page("<div>" * 490 + ALL)).text == TEXT


PIECES = [
    "<p>", "</p>", "<div>", "</div>", "<h1>", "<a href='http://['>", "</html>", "<title>", "<td>",
    "<article>", "<time datetime=9>", "<script type='application/ld+json'>[{\"@type\":1}]</script>",
    "<link rel=canonical href='http://['>", "\0", "\ud83d", "&#xD800;", " | ", STORY[0],
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.none() | st.text())
def test_any_markup_gives_an_article_that_can_be_sent(html, url):
    article = extract(html, url)
    assert (article.title + article.text).encode().decode() == article.title + article.text
    assert "" not in article.text.split("\n") or not article.text


def test_saved_pages_are_read_well(shared):
    saved = pages("articles")
    assert text_f1((extract(page.html).text for page in saved), saved) >= 0.95
    for page in pages("metadata"):
        article = extract(page.html)
        assert (article.is_article, article.published[:10]) == (True, page.expected["date"][:10])
    assert not any(extract(page.html).is_article for page in pages("fronts"))
