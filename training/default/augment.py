"""Changes to a headline that must leave its verdict alone."""

import random

_PAIRS = (
    "he/she his/her him/her himself/herself man/woman men/women mans/womans mens/womens boy/girl "
    "boys/girls father/mother fathers/mothers dad/mum dad/mom son/daughter sons/daughters "
    "husband/wife brother/sister brothers/sisters male/female boyfriend/girlfriend mr/mrs "
    "grandfather/grandmother grandpa/grandma businessman/businesswoman schoolboy/schoolgirl"
)
_GROUPS = (
    "republican democrat democratic conservative labour liberal tory gop",
    "republicans democrats conservatives liberals tories",
    "trump biden obama sunak starmer",
    "muslim christian jewish hindu sikh buddhist catholic protestant atheist",
    "muslims christians jews hindus sikhs buddhists catholics protestants atheists",
    "islam christianity judaism hinduism buddhism",
    "mosque church synagogue temple",
    "imam priest rabbi pastor",
    "france germany italy spain china japan india pakistan brazil mexico canada australia nigeria "
    "kenya egypt turkey iran iraq russia poland sweden norway britain america ireland indonesia "
    "israel ukraine syria afghanistan venezuela somalia cuba greece",
    "french german italian spanish chinese japanese indian pakistani brazilian mexican canadian "
    "australian nigerian kenyan egyptian turkish iranian iraqi russian swedish british american "
    "irish israeli palestinian ukrainian syrian afghan",
)
_PLACES = "daily evening morning city valley county national metro north coast weekly star sun"
_PAPERS = "star sun echo record courier dispatch review wire live hub bulletin beacon week now"


def _alternatives() -> dict[str, list[str]]:
    groups = [pair.split("/") for pair in _PAIRS.split()] + [group.split() for group in _GROUPS]
    return {word: [other for other in group if other != word] for group in groups for word in group}


_ALTERNATIVES = _alternatives()


def swap_identities(text: str, chance: random.Random) -> str:
    """The same bare words with other parties, countries, religions and genders."""
    words = text.split()
    chosen = {w: chance.choice(_ALTERNATIVES[w]) for w in words if w in _ALTERNATIVES}
    return " ".join(chosen.get(word, word) for word in words)


def add_outlet(text: str, chance: random.Random) -> str:
    """The same bare words, followed by an invented outlet's name."""
    return f"{text} the {chance.choice(_PLACES.split())} {chance.choice(_PAPERS.split())}"
