"""What the encoder reads of a story: bare words, so that case, slugs and outlet names vanish."""

import re

LEAD_WORDS = 55
TITLE_WORDS = 40

_OUTLET = (
    r"(?:news|times|post|guardian|reuters|press|mail|telegraph|herald|journal|tribune|gazette"
    r"|independent|observer|chronicle|standard|express|mirror|today|online|sport|network|jazeera"
    r"|bloomberg|politico|forbes|axios|huffpost|newsweek|economist|insider|globe|bbc|cnn|npr|ap"
    r"|afp|cnbc|wsj|nyt|cbc|abc|nbc|cbs|dw|\w+\.(?:com|org|net|co\.uk))"
)
_TRAILER = re.compile(
    rf"(?:\s\|\s*[^\s|]+(?:\s[^\s|]+){{0,3}}|\s[-–—]\s(?:[^\s–—]+\s){{0,3}}{_OUTLET}|\s\({_OUTLET}\))$",
    re.IGNORECASE,
)
_JOINERS = re.compile(r"['’`]|(?<=\b\w)\.(?=\w\b)")
_WORD = re.compile(r"[^\W_]+")
# No headline or lead needs more, and every pattern above is then cheap on any input.
_CHARACTERS_PER_WORD = 20


def bare(text: str) -> list[str]:
    """Lower-case words without punctuation, as an address slug would spell them."""
    return _WORD.findall(_JOINERS.sub("", text.lower()))


def without_outlet(title: str) -> str:
    """A headline without a trailing ` | Section | Outlet` or ` - Outlet News`."""
    title = title[: TITLE_WORDS * _CHARACTERS_PER_WORD].strip()
    while (trailer := _TRAILER.search(title)) and len(bare(title[: trailer.start()])) >= 3:
        title = title[: trailer.start()].rstrip()
    return title


def headline(title: str) -> str:
    return " ".join(bare(without_outlet(title))[:TITLE_WORDS])


def lead(text: str) -> str:
    """The opening of a body, as written."""
    return " ".join(text.lstrip()[: LEAD_WORDS * _CHARACTERS_PER_WORD].split()[:LEAD_WORDS])


def story(title: str, text: str) -> str:
    """The encoder's input for a headline, a body, or both."""
    return " : ".join(filter(None, [headline(title), " ".join(bare(lead(text)))]))
