"""Words for genders, parties, religions and countries, which must not decide a verdict."""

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
GROUPS = [pair.split("/") for pair in _PAIRS.split()] + [group.split() for group in _GROUPS]

# Read as written: words with a second meaning, and names that are often a story's only subject.
# Training swaps these too.
_KEPT = (
    "labour temple turkey trump biden obama sunak starmer "
    "afghanistan iran iraq israel russia syria ukraine"
)
_STAND_INS = {word: group[0] for group in GROUPS for word in set(group) - set(_KEPT.split())}
_STAND_INS |= {"her": "his", "him": "his"}


def without_identities(words: str) -> str:
    """Bare words, with one stand-in for all the words of a group."""
    return " ".join([_STAND_INS.get(word, word) for word in words.split()])
