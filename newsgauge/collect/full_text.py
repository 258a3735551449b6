"""Fetching queued pages: the articles of a site with no feed, and a source's full texts."""

import asyncio
from datetime import UTC, datetime

from ..errors import FetchError, InputError
from ..store import Store, articles, feeds, pages
from ..store.articles import Entry
from ..store.pages import Page
from .client import Client
from .dates import parse_date
from .failures import HoldError, StatusError, UnreachableError
from .fetcher import ForbiddenError, Response
from .hosts import web_url
from .saving import believable

_FEWEST_WORDS = 25


async def read_page(client: Client, page: Page) -> Entry | None:
    """The article on the page, or None if there is none."""
    if (url := web_url(page.url)) is None:
        return None
    return await asyncio.to_thread(_article, page, await client.get(url, robots=True))


def _article(page: Page, response: Response) -> Entry | None:
    from ..text.extract import extract
    from ..text.screening import notice

    if "html" not in response.headers.get("Content-Type", "html").lower():
        return None
    try:
        article = extract(response.text, page.url)
    except InputError:  # too large or too deep to be an article
        return None
    if not article.is_article or len(article.text.split()) < _FEWEST_WORDS or notice(article.text):
        return None
    entry = Entry(parse_date(article.published or ""), article.title, article.text, page.url)
    return believable(entry, datetime.now(UTC))


def save_page(store: Store, source_id: int, page: Page, result: Entry | FetchError | None) -> int:
    """Returns how many articles were new."""
    if isinstance(result, HoldError | UnreachableError):
        return 0  # not the page's fault, so it costs no try
    final = isinstance(result, ForbiddenError) or (
        isinstance(result, StatusError) and result.status < 500
    )
    with store.write() as connection:
        still_wanted = pages.tried(
            connection, page, again=isinstance(result, FetchError) and not final
        )
        if not still_wanted or not isinstance(result, Entry):
            return 0
        if page.article_id is None:
            return articles.add(connection, source_id, [result])
        # A shorter text is a teaser, and the feed's own is better.
        if len(result.text) > pages.text_length(connection, page.article_id):
            articles.set_text(connection, page.article_id, result.text)
        return 0


def note_failure(store: Store, feed_id: int, error: FetchError) -> None:
    message = f"Its articles' pages could not be fetched. {error}"
    until = error.until if isinstance(error, HoldError) else None
    with store.write() as connection:
        feeds.update(connection, feed_id, error=message, hold_until=until)
