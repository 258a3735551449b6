"""Columns of numbers."""

import math
from unicodedata import normalize

from .table import Batch

_NO_VALUE = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}


def read_numbers(batch: Batch, column: str) -> list[float]:
    """Finite numbers, with a decimal point or comma, and NaN where a cell has no value."""
    numbers = []
    cells = batch[column]
    has_points = any("." in cell for cell in cells)
    for index, cell in enumerate(cells):
        if cell.casefold() in _NO_VALUE:
            numbers.append(math.nan)
            continue
        plain = normalize("NFKC", cell).replace("−", "-")
        try:
            # Beside decimal points, a comma could as well mark thousands.
            number = float(plain if has_points else plain.replace(",", "."))
        except ValueError:
            number = math.inf
        if not math.isfinite(number):
            raise batch.error(index, f"{column} is {cell[:40]!r}, not a number like 0.25")
        numbers.append(number)
    return numbers
