"""The finder alone. Its modules are served by the test site and run in the page."""

import gzip
import hashlib
import json
from pathlib import Path

import pytest

from tests.support.browser import EXTENSION
from tests.support.site import BAD, page

# Model-labelled: the first 8 hex digits of the SHA-256 of each story's `href`.
MARKS = json.loads(Path(__file__).with_name("front_page_marks.json").read_text())
FIND = """(async () => {
  const [{ headlineOf }, { cardOf, leadsItsCard, looseParts }, { links }] = await Promise.all(
    ["headlines", "cards", "tree"].map((name) => import(`/content/${name}.js`)));
  return [...links(document.body)].map(headlineOf).filter((found) => found && leadsItsCard(found))
    .map((found) => ({
      title: found.title,
      href: found.link.getAttribute("href"),
      parts: [cardOf(found), ...looseParts(found, cardOf(found))].map(({ id }) => id).sort().join(),
    }));
})()"""
TITLE, OTHER = BAD[:2]
NEXT = f'<div><a href="/news/99999">{OTHER}</a></div>'


@pytest.fixture(scope="module")
def find(running_chromium, site):
    for path in EXTENSION.glob("*/*.js"):
        headers = {"Content-Type": "text/javascript; charset=utf-8"}
        site.add(path.read_text(), path=f"/{path.parent.name}/{path.name}", headers=headers)

    def found_in(html):
        tab = running_chromium.open(site.add(html))
        found = tab.run(FIND)
        tab.page.close()
        return found

    return found_in


CARDS = {
    "kicker, heading and summary in one link": (
        f'<div id="a"><a href="/news/12345"><b>World</b><h3>{TITLE}</h3><p>{OTHER}</p></a></div>',
        "a",
    ),
    "no headings at all": (
        f'<div id="a"><a href="/world/quake-hits-coastal-town"><div>World</div><div>{TITLE}</div>'
        f"<div>{OTHER}, the police said on Tuesday.</div></a></div>",
        "a",
    ),
    "a wordless link laid over the card": (
        f'<div id="a"><a href="/news/12345"></a><div><img><h3>{TITLE}</h3></div></div>',
        "a",
    ),
    "only a Read more link": (
        f'<div id="a"><h2>{TITLE}</h2><p>Summary.</p><a href="/?p=12">Read more</a></div>',
        "a",
    ),
    "caption and summary linked too": (
        '<article id="a"><a href="/news/12345"><img>Photograph by Ada Tern for the Herald</a>'
        f'<h2><a href="/news/12345">{TITLE}</a></h2><a href="/news/12345">{OTHER}</a>'
        '<a href="/by/ada-van-der-tern">Ada van der Tern</a>'
        '<a href="/news/12345#comments">12 comments</a></article>',
        "a",
    ),
    "a lead story with others under it": (
        f'<article><img id="a"><div><h2 id="b"><a href="/news/12345">{TITLE}</a></h2>'
        f'<p id="c">Summary.</p><ul><li>{NEXT}</li></ul></div></article>',
        "a,b,c",
    ),
    "the first story of a page that is all one article element": (
        f'<article><h1 id="page">News</h1><div id="a"><a href="/news/12345">{TITLE}</a></div>',
        "a",
    ),
    "parts loose in a shared container": (
        f'<a id="a" href="/news/12345"><img></a><h3 id="b"><a href="/news/12345">{TITLE}</a></h3>'
        '<p id="c">Summary.</p><img id="next">',
        "a,b,c",
    ),
    "the only story of a section": (
        f'<section><h2>UK</h2><div id="a"><h3><a href="/12345">{TITLE}</a></h3></div></section>',
        "a",
    ),
    "a component with a slot": (
        f'<news-card id="a"><template shadowrootmode="open"><img><a href="/news/12345"><slot>'
        f"</slot></a></template>{TITLE}</news-card>",
        "a",
    ),
}


@pytest.mark.parametrize("shape", CARDS)
def test_a_story_is_found_once_with_its_whole_card(find, shape):
    markup, parts = CARDS[shape]
    first, *others = find(page(markup + NEXT))
    assert (first["title"], first["parts"]) == (TITLE, parts)
    assert {other["title"] for other in others} == {OTHER}


def test_menus_prose_and_the_sites_own_links_are_no_headlines(find):
    html = page(
        f"""<p>It was the worst day since <a href="/news/12345">{TITLE}</a> in May.</p>
        <div class="site-footer"><a href="/standards">How we cover death and disaster</a></div>
        <div role="dialog"><a href="/news/23456">{TITLE}</a></div>
        <h2><a href="/topics/war-in-the-north">War in the north: all our coverage</a></h2>
        <a href="/news/34567">3 hours ago</a> <a href="#top">Go back up to the very top</a>
        <a href="/offer/2025/spring">Subscribe today for a pound a week</a>
        <a href="mailto:desk@herald.example">Send your story to our news desk</a>
        <a href="http://[broken">{TITLE}</a>"""
    )
    assert find(html) == []


@pytest.mark.parametrize("name", MARKS)
def test_precision_and_recall_on_saved_front_pages(find, shared, name):
    html = gzip.decompress((shared / f"pages/fronts/{name}.html.gz").read_bytes()).decode()
    found = {hashlib.sha256(s["href"].encode()).hexdigest()[:8]: s["title"] for s in find(html)}
    marked = set(MARKS[name].split())
    right = len(found.keys() & marked)
    print(f"{name}: {right} right of {len(found)} found and {len(marked)} marked")
    assert right >= 0.95 * max(len(found), len(marked)), [
        found[key] for key in found.keys() - marked
    ]
