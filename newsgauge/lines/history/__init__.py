"""What the user's store holds around an article, for the lines that need history."""

import os
from typing import TYPE_CHECKING

from ...classify.base import Evidence
from ...errors import NewsgaugeError
from ...paths import home
from ..base import Document, Unknown

if TYPE_CHECKING:
    from .lookup import Surroundings

NO_HISTORY = "No history yet: follow or import sources"


def quote(headline: str, note: str, url: str | None) -> Evidence:
    """A stored headline as evidence, linked only if its address leads to a web page."""
    found: Evidence = {"text": headline, "note": note}
    if url and url.lower().startswith(("http://", "https://")):
        found["url"] = url
    return found


def surroundings(document: Document) -> "Surroundings | Unknown":
    """Looked up once for each document, however many lines ask."""
    if "surroundings" not in vars(document):
        vars(document)["surroundings"] = _look_up(document)
    found: Surroundings | Unknown = vars(document)["surroundings"]
    return found


def comparable(document: Document) -> "Surroundings | Unknown":
    """The surroundings, if the article's words can be compared with the stored ones."""
    found = surroundings(document)
    return found if isinstance(found, Unknown) or not found.obstacle else Unknown(found.obstacle)


def _look_up(document: Document) -> "Surroundings | Unknown":
    # Asked here first, since merely importing the store would slow a label that needs none.
    if not os.environ.get("NEWSGAUGE_DATABASE_URL") and not (home() / "store.db").exists():
        return Unknown(NO_HISTORY)
    from .lookup import look_up

    try:
        return look_up(document) or Unknown(NO_HISTORY)
    except NewsgaugeError:
        return Unknown("Cannot read the store: run newsgauge doctor")
