"""The state of the article's outlet: its novelty, change-point flag, alert and bad news."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

from ..classify.base import Evidence
from .base import Document, Line, Unknown
from .history import quote, surroundings

NAME = "Source"
METHOD = (
    "How much this outlet's headlines changed from day to day over the past week, 0 to 1, with "
    "its share of bad news over 30 days. An alert means that one story has taken them over. "
    "It says nothing of whether the outlet is reliable."
)
_NOT_KNOWN = dict.fromkeys(("outlet", "nid", "alert", "bad_share"))
_REPETITIVE_PERCENTILE = 10
_CURRENT = timedelta(14)


def measure(document: Document) -> Line | Unknown:
    around = surroundings(document)
    if isinstance(around, Unknown):
        return Unknown(around.reason, _NOT_KNOWN)
    status, shares = around.status, around.shares
    if status is None:
        named = document.article.url or document.article.source
        reason = "You do not follow this outlet" if named else "The outlet is not known"
        return Unknown(reason, _NOT_KNOWN)
    alert = status["alert"]
    bad_share = round(shares.bad / shares.rated, 3) if shares and shares.rated else None
    details = {
        "outlet": status["name"],
        "source_id": status["id"],
        "as_of": _plain(status["as_of"]),
        "typical_novelty": status["typical_novelty"],
        "nid": status["nid"],
        "alert": _plain(alert),
        "bad_share": bad_share,
    }
    bad = "" if bad_share is None else f"; {bad_share:.0%} bad news"
    if status["novelty"] is None:
        days = status["days_needed"]
        waiting = (
            f"Needs {days} more day{'s' * (days > 1)} of news" if days else "Too few headlines"
        )
        return Unknown(waiting + bad, details)
    evidence: list[Evidence] = []
    if status["as_of"] and datetime.now(UTC).date() - status["as_of"] > _CURRENT:
        state = f"As of {status['as_of']}"
    elif alert:
        state = "Crisis alert" if alert["kind"] == "crisis" else "Focused on one story"
        note = f"{state}: {', '.join(alert['terms'][:3])}"
        evidence = [quote(line["title"], note, line["url"]) for line in alert["headlines"]]
    elif (rank := status["novelty_percentile"]) is not None and rank < _REPETITIVE_PERCENTILE:
        state = "More repetitive than usual"
    else:
        state = "Usual mix of stories"
    return Line(round(status["novelty"], 3), state + bad, evidence, details)


def _plain(value: Any) -> Any:
    """With dates as text, so that a label is JSON as it stands."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value.isoformat() if isinstance(value, date) else value
