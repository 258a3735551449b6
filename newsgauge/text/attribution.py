"""Who an article credits with what it reports."""

import re
from collections.abc import Iterable, Iterator

from .lexicon import english

_SHORTEST_QUOTATION = 4  # words
_VERB = (
    r"(?:said|says|told|tells|wrote|writes|added|adds|explain(?:ed|s)|stated|argue[ds]|warn(?:ed|s)"
    r"|note[ds]|confirm(?:ed|s)|announce[ds]|report(?:ed|s)|tweeted|claim(?:ed|s)|insist(?:ed|s)"
    r"|estimate[ds]|testified|recall(?:ed|s)|admit(?:ted|s)|acknowledged|denied|commented)\b"
)
_PART = r"[A-ZÀ-Þ][\w&'’-]*+(?:(?<=\b[A-Z])\.|(?<=\b[DM]r)\.|(?<=\bMs)\.)?+"
_NAME = rf"\b(?P<name>{_PART}(?: (?:(?:of|for|de|van|von|bin|al) (?:the )?)?{_PART}){{0,6}})"
_ASIDE = r"(?:, [^,\"“”]{1,120}+(?:, [^,\"“”]{1,60}+)??,| \([^)]{1,40}\))?"
_VOICE = r"(?: (?:spokes\w+|officials?|police|statement|representative))?"
_CUE = re.compile(rf"{_VERB}|[Aa]ccording to")
_SPEAKERS = (
    re.compile(rf"{_NAME}{_ASIDE}{_VOICE}(?: (?:also|has|have|had|later|\w+ly)){{0,2}} {_VERB}"),
    re.compile(rf"(?:[,\"”’'] (?!told|tells){_VERB}|[Aa]ccording to) (?:[a-z-]+ ){{0,4}}{_NAME}"),
)
_OBJECT = re.compile(r"\b(?:in|on|near|to|about|against|told) (?:the )?$", re.IGNORECASE)
_NOT_A_SOURCE = re.compile(
    r"(?:(?:On|In|Last) .*)|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March"
    r"|April|June|July|August|(?:Septem|Octo|Novem|Decem)ber|I|(?:\S+ )?(?:CEO|President|Minister)"
)
_LEADING_WORDS = re.compile(r"^(?:(?:The|An?|But|And|As|While|When|However|Meanwhile) )+")
_OPENING = re.compile(r"""\W*|.*[:,] ["“‘']""")
_LONGEST_SENTENCE = 1000


def is_speech(passage: str) -> bool:
    """Whether words in quotation marks are someone's, rather than a title or scare quotes."""
    words = passage.split()
    is_title = len(words) < 9 and all(word[0].isupper() for word in words[1:] if len(word) > 3)
    return len(words) >= _SHORTEST_QUOTATION and not is_title


def named_sources(sentences: Iterable[str]) -> list[str]:
    """The people and bodies that statements are credited to, each once, as first named."""
    by_last_word: dict[str, str] = {}
    for sentence in filter(_CUE.search, sentences):
        for name in _speakers(sentence[:_LONGEST_SENTENCE]):
            last_word = re.sub(r"['’]s$", "", name.split()[-1].lower())
            by_last_word.setdefault(last_word, name)
    return list(by_last_word.values())


def _speakers(sentence: str) -> Iterator[str]:
    for pattern in _SPEAKERS:
        for found in pattern.finditer(sentence):
            name = _LEADING_WORDS.sub("", found["name"])
            before = sentence[: found.end("name") - len(name)]
            # "Police said" has its capital only because it opens the sentence.
            is_common_noun = _OPENING.fullmatch(before) and name.lower() in english().ranks
            is_object = found.start() == found.start("name") and _OBJECT.search(before)
            if not (is_common_noun or is_object or _NOT_A_SOURCE.fullmatch(name)):
                yield name
