"""Where newsgauge keeps and finds its files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The user's data folder. It may not exist yet."""
    chosen = os.environ.get("NEWSGAUGE_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("newsgauge", appauthor=False)


def shipped(folder: str) -> Path:
    """The `models` or `extension` folder: inside an installed package, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def research_data() -> Path:
    """The corpora for training and evaluation, which are not distributed with newsgauge."""
    chosen = os.environ.get("NEWSGAUGE_DATA")
    return Path(chosen) if chosen else Path(__file__).resolve().parents[2] / "shared" / "data"
