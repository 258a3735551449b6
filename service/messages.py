"""JSON in and out, and the limits on it."""

import codecs
import re
from typing import Any

import orjson
from flask import Request
from flask.json.provider import JSONProvider
from pydantic_core import from_json
from werkzeug.exceptions import RequestEntityTooLarge

from newsgauge.errors import InputError, LimitError

MAX_BODY_BYTES = 20_000_000
MAX_ITEMS = 1000
MAX_VALUES = 100_000

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')


class JsonProvider(JSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_UTC_Z | orjson.OPT_NON_STR_KEYS
        return orjson.dumps(obj, option=options).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return orjson.loads(s)


class JsonRequest(Request):
    def get_json(self, force: bool = False, silent: bool = False, cache: bool = True) -> Any:
        """The body as a JSON object, whatever type it was sent as."""
        body = self.get_data(cache=False)
        if len(body) >= MAX_BODY_BYTES:  # a chunked body is cut off there without an error
            raise RequestEntityTooLarge
        # Parsed, a body of tiny values takes thirty times its size in memory.
        if _separators(body) > MAX_VALUES and _separators(_outside_strings(body)) > MAX_VALUES:
            raise LimitError(
                f"The body is too deep or holds too many values: the limit is {MAX_VALUES:,} "
                f"values and {MAX_ITEMS:,} items."
            )
        try:
            # orjson would first set aside twelve times the body's size.
            parsed = from_json(body.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            raise InputError(f"The body is not valid JSON in UTF-8: {error}.") from None
        if not isinstance(parsed, dict):
            raise InputError("The body must be a JSON object.")
        return parsed


def _separators(body: bytes) -> int:
    return body.count(b",") + body.count(b"[") + body.count(b"{")


def _outside_strings(body: bytes) -> bytes:
    return _STRING.sub(b"", body, count=2 * MAX_VALUES)
