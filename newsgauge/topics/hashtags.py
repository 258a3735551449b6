"""Hashtags read as the words they are made of, so that they can meet the news's words."""

import re
from collections.abc import Mapping

_SEPARATOR = re.compile(r"[\d_]+")
_SHORTEST_PART, _LONGEST_TAG = 3, 40
_LEAST_USES = 2


def spell_out(tag: str, uses: int, plain: Mapping[str, int]) -> list[str]:
    """The words of a tag: "#PfizerBioNTech" is two, where posts also write those two apart.

    `plain` counts the batch's words outside hashtags.
    """
    if len(tag) > _LONGEST_TAG or 4 * plain.get(tag, 0) >= uses:
        return [tag]
    parts = [_known_words(part, plain) for part in _SEPARATOR.split(tag) if part]
    return [word for part in parts for word in part] if parts and all(parts) else [tag]


def _known_words(letters: str, plain: Mapping[str, int]) -> list[str]:
    cuts = range(_SHORTEST_PART, len(letters) - _SHORTEST_PART + 1)
    ways = [[letters], *([letters[:cut], letters[cut:]] for cut in cuts)]
    uses = [min(plain.get(word, 0) for word in way) for way in ways]
    return ways[uses.index(max(uses))] if max(uses) >= _LEAST_USES else []
