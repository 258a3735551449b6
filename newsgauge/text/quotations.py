"""Where a text quotes someone."""

import re

# A quotation that runs on into the next paragraph has no closing mark. A single mark counts only
# where it cannot be an apostrophe.
_QUOTATION = re.compile(
    r"""
      “[^”\n]*+”?
    | (?<![\w.,!?])"(?=\S)[^"”\n]*+["”]?
    | (?<![^\s(:—])['‘](?=[^\W\d])(?:[^'‘’\n]++|(?<=\w)['’](?=\w))*+['’]
    """,
    re.VERBOSE,
)


def quotations(text: str) -> list[tuple[int, int]]:
    """The character span of each quotation, marks included, in order."""
    return [found.span() for found in _QUOTATION.finditer(text)]
