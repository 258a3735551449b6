"""Events as an Atom feed, one entry each."""

import re
from collections.abc import Sequence
from datetime import date
from html import escape
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from newsgauge.store.alerts import KINDS, Event

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def feed(events: Sequence[Event], address: str, dashboard: str) -> str:
    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = max(map(_updated, events), default=date(1970, 1, 1))
    _describe(root, address, "newsgauge alerts", updated, dashboard)
    SubElement(root, "link", rel="self", href=address)
    SubElement(SubElement(root, "author"), "name").text = "newsgauge"
    for event in events:
        entry = SubElement(root, "entry")
        title = f"{KINDS[event['kind']]}: {', '.join(event['terms'])}"
        _describe(entry, event["event"], title, _updated(event), dashboard)
        SubElement(entry, "published").text = _midnight(event["raised"])
        SubElement(entry, "category", term=event["kind"])
        SubElement(entry, "content", type="html").text = _content(event)
    return _NOT_XML.sub(" ", tostring(root, "unicode", xml_declaration=True))


def _describe(element: Element, name: str, title: str, updated: date, link: str) -> None:
    SubElement(element, "id").text = uuid5(NAMESPACE_URL, f"newsgauge:{name}").urn
    SubElement(element, "title").text = title
    SubElement(element, "updated").text = _midnight(updated)
    SubElement(element, "link", href=link)


def _updated(event: Event) -> date:
    return max(alert["end"] or alert["raised"] for alert in event["alerts"])


def _midnight(day: date) -> str:
    return f"{day}T00:00:00Z"


def _content(event: Event) -> str:
    days = f"{event['start']} to {event['end']}" if event["end"] else f"since {event['start']}"
    lines = "".join(f"<li>{escape(line['title'])}</li>" for line in event["headlines"])
    return f"<p>{escape(', '.join(event['sources']))}: {days}</p><ul>{lines}</ul>"
