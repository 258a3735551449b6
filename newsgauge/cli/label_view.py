"""The label as the terminal draws it."""

from typing import Any

from rich import box
from rich.console import Console, Group
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from .output import printable

_COLOURS = {"good": "green", "neutral": "blue", "bad": "red"}
_SCALE_STEPS = 11
_WIDTH = 84


def show(label: dict[str, Any], explain: bool) -> None:
    article, lines = label["article"], dict(label["lines"])
    news = lines.pop("news")
    origin = " · ".join(filter(None, [article["source"], (article["published"] or "")[:10]]))
    heading = [_text(text, style) for text, style in [(article["title"], "bold"), (origin, "dim")]]
    table = Table(
        Column(style="bold", no_wrap=True),
        Column(ratio=1),
        Column("low  typical  high", justify="center", no_wrap=True, header_style="dim"),
        box=None,
        expand=True,
        pad_edge=False,
    )
    for line in lines.values():
        summary = _text(line["summary"], "dim" if line["value"] is None else "")
        table.add_row(line["name"], summary, _scale(line["percentile"]))
        if explain:
            table.add_row("", Group(*_evidence(line), _text(line["method"], "dim"), ""))
    subject = f" · {news['subject']}" if news["subject"] else ""
    verdict = _text(news["summary"] + subject, f"bold {_COLOURS.get(news['label'], '')}")
    method = [_text(news["method"], "dim")] * explain
    body = Group(*filter(None, heading), Rule(style=""), verdict, *_evidence(news), *method, table)
    console = Console(highlight=False)
    console.print(Panel(body, box.HEAVY, title="News Facts", width=min(console.width, _WIDTH)))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _evidence(line: dict[str, Any]) -> list[Text]:
    return [_text(f"› {each['text']} {each.get('url', '')}", "italic") for each in line["evidence"]]


def _scale(percentile: int | None) -> str:
    if percentile is None:
        return ""
    place = round(percentile / 100 * (_SCALE_STEPS - 1))
    return "".join("●" if step == place else "─" for step in range(_SCALE_STEPS))
