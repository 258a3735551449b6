"""The token that a shared service asks for."""

import os
import re
import secrets
from pathlib import Path

from newsgauge.errors import InputError

_USABLE = re.compile(r"[!-~]{16,}")


def find_token(file: Path | None) -> str | None:
    """`NEWSGAUGE_TOKEN`, or else what `file` holds. A missing file gets a new token."""
    token = os.environ.get("NEWSGAUGE_TOKEN", "").strip()
    if not token:
        if file is None:
            return None
        if not file.exists():
            _create(file)
        token = file.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not _USABLE.fullmatch(token):
        raise InputError("The token must be at least 16 ASCII characters, without spaces.")
    return token


def _create(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.write_text(secrets.token_urlsafe(32) + "\n", encoding="ascii")
