"""`newsgauge label`."""

import sys
from pathlib import Path
from typing import Any

import click

from ..errors import InputError, LimitError, ModelError, NewsgaugeError
from .output import json_option, print_json, printable


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="PATH|URL|-...")
@click.option("--model", default="default", help="default, nb, svm, lr or lstm.")
@click.option("--explain", is_flag=True, help="Show each line's evidence and how it is measured.")
@json_option
def label(inputs: tuple[str, ...], model: str, explain: bool, as_json: bool) -> None:
    """Give web pages or text files their nutrition label."""
    from ..classify import registry
    from ..lines import api

    registry.locate(model)
    failed = False
    for given in inputs:
        try:
            result = api.label(**_read(given), model=model)
        except ModelError:
            raise
        except (NewsgaugeError, OSError) as error:
            failed, cause = True, getattr(error, "strerror", None) or str(error)
            click.echo(printable(f"Error: {given}: {cause}"), err=True)
            if as_json:
                print_json([{"input": given, "error": cause}])
            continue
        if as_json:
            print_json([result])
        else:
            from .label_view import show

            show(result, explain)
    sys.exit(int(failed))


def _read(given: str) -> dict[str, Any]:
    """The arguments of `newsgauge.label` for one input."""
    if given.lower().startswith(("http://", "https://")):
        from ..collect.fetcher import fetch_pages

        (page,) = fetch_pages([given], typed=True)
        if isinstance(page, Exception):
            raise page
        return {"html": page.text, "url": str(page.url)}
    content = _content(given)
    suffixes = {suffix.lower() for suffix in Path(given).suffixes}
    if suffixes & {".html", ".htm"} or content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return {"html": content}
    from ..text.markup import decode

    return {"text": decode(content)}


def _content(given: str) -> bytes:
    import gzip
    import zlib

    from ..text.markup import MAX_PAGE_CHARACTERS

    try:
        with gzip.open(given) if given.endswith(".gz") else click.open_file(given, "rb") as file:
            content: bytes = file.read(MAX_PAGE_CHARACTERS + 1)
    except (EOFError, zlib.error) as error:
        raise InputError("The compressed file is damaged or cut short.") from error
    if len(content) > MAX_PAGE_CHARACTERS:
        raise LimitError(f"The file is too large: the limit is {MAX_PAGE_CHARACTERS // 10**6} MB.")
    return content
