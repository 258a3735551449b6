"""Where newsgauge keeps and finds its files."""

import os
from importlib.resources import files
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The user's data folder. It may not exist yet."""
    chosen = os.environ.get("NEWSGAUGE_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("newsgauge", appauthor=False)


def shipped(folder: str) -> Path:
    """The installed `models` or `extension` folder."""
    package = files(f"newsgauge.{folder}")
    return Path(str(next(package.iterdir()))).parent


def research_data() -> Path:
    """The corpora for training and evaluation, which are not distributed with newsgauge."""
    chosen = os.environ.get("NEWSGAUGE_DATA")
    return Path(chosen) if chosen else Path(__file__).resolve().parents[2] / "shared" / "data"
