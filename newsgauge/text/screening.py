"""Text that gets no verdict: empty, not English, or a notice that stands in for the story."""

import re
from collections import Counter

from .language import detect
from .sentences import split_sentences

EMPTY = "There is no text to judge."
CONSENT = "This is only a cookie or consent notice, not the story."
PAYWALL = "This is only a prompt to subscribe or sign in, not the story."
BLOCKED = "This is only an error or a check for robots, not the story."

_LONGEST_NOTICE = 10_000
_SHORTEST_NOTICE_BESIDE_STORY = 20
_FILLER_PER_NOTICE = 3
# With this much beside its notices, a text holds a story.
STORY_CHARACTERS = 250

# A notice speaks to the reader or gives an order. A story about cookies or paywalls does neither.
_NOTICES = {
    CONSENT: r"""
        \b(?:we|our\ (?:\w+\ )?partners|this\ (?:web)?site|our\ (?:web)?site)\ (?:\w+\ ){0,3}
            (?:uses?|stores?|sets?|places?|process|access)\b.{0,50}
            \b(?:cookies|personal\ data|information\ on\ (?:a|your)\ device|similar\ technologies)
        | \bwe\ (?:value|respect|care\ about)\ your\ privacy
        | \b(?:we|our)\b.{0,60}\byour\ consent | \bwith\ your\ (?:consent|permission),?\ we\b
        | ^\W*(?:manage\ )?your\ (?:cookie|privacy)\ (?:choices|preferences|settings)
        | \byou\b.{0,60}\b(?:agree|consent)\b.{0,60}\b(?:cookies|our\ (?:use|privacy|terms))
        | \b(?:our|manage)\ (?:cookies?|privacy)\ (?:policy|notice|settings|preferences)
        | \b(?:click\w*|select\w*|choos\w*)\ (?:on\ )?\W?(?:i\ )?(?:accept|reject|agree|manage)
        | \byou\ (?:can|may)\ (?:change|manage|withdraw)\ your\ (?:choices|preferences|consent)
        | ^\W*(?:accept|reject|allow|decline)\ (?:all\ cookies|cookies|all)\W*(?:$|reject|manage)
        | ^\W*(?:cookie|privacy)\ (?:settings|preferences|consent|notice|policy)\W*$
        | ^by\ (?:clicking|continuing|using|browsing)\b.{0,80}\byou\b
        | ^before\ you\ continue\ to\b | ^these\ cookies\b
        | ^your\ privacy\ (?:matters|is)\ .*\bus\b
        | (?:^|\bplease\ )(?:accept|allow)\ (?:\w+\ )?cookies\ to\b | \bplease\ accept\ cookies
        | ^we\b.{0,50}\bcookies\b.{0,30}\b(?:your|our)\b | ^we\b.{0,30}\buse\ \w+\ cookies
    """,
    PAYWALL: r"""
        (?:^\W*|\b(?:please|or)\ )(?:subscribe|sign\ (?:in|up)|log\ ?in|register
            |become\ a\ (?:member|subscriber)|create\ (?:a|an|your)\ (?:free\ )?account)\b
            (?:\ (?:now|today|here))?(?:\W*$|,?\ (?:to|for|or|and|with|in|as|at)\b.{0,50}
                (?:\b(?:read|reading|continue|access|unlock|view|save)\b|[$£€]\d))
        | (?:^\W*|\b(?:please|or)\ )subscribe\ (?:now|today|here)\b
        | ^\W*(?:unlock\ this|to\ (?:access|view|unlock)\ this)\ (?:article|story|content|post)
        | ^\W*this\ is\ an?\ (?:subscriber|member|premium)\S*\ (?:\w+\ )?(?:article|story|post)
        | \byou\ (?:must|need\ to)\ (?:be\ (?:logged|signed)|log|sign)\ in\ to\b
        | \byou\ have\ \w+\ free\ (?:articles?|stories)
        | ^\W*support\ (?:\w+,?\ ){0,3}journalism\b | ^\w+\ digital\ access\b
        | ^\W*(?:to\ (?:continue|keep)\ reading|to\ read\ (?:the\ (?:full|rest)|this))\b
        | ^\W*(?:continue|keep)\ reading\ (?:with\ an?|by|for|this|your)\b
        | \balready\ (?:an?\ (?:\w+\ )?(?:subscriber|member)|have\ an\ account|subscribed)\?
        | \bthis\ (?:\w+\ )?(?:article|story|content|post)\ is\b.{0,50}\b(?:subscri|members)
        | \byou(?:\ have|['’]ve)\ (?:\w+\ ){0,2}(?:reached|read|used|run\ out)\b.{0,40}
            \b(?:limit|free\ (?:articles?|stories))
        | \b(?:get|try|enjoy|unlock|for)\ (?:unlimited|full)\ (?:digital\ )?access\b
        | \bstart\ your\ (?:free\ )?(?:trial|subscription) | \bcancel\ (?:at\ )?any\ ?time
        | ^\W*(?:for\ )?subscribers?\ only\W*$ | ^\W*subscription\ required\W*$
    """,
    BLOCKED: r"""
        (?:^\W*|\b(?:please|to)\ )(?:enable|turn\ on)\ (?:javascript|js|cookies)\b
        | ^you\ (?:need\ to|must)\ enable\ javascript | ^javascript\ is\ (?:disabled|required)
        | ^(?:sorry,\ )?this\ (?:content|page|(?:web)?site)\ is\ (?:\w+\ )?(?:not\ |un)available
        | ^(?:sorry,\ )?we\ (?:could|can)\S*\ (?:not\ )?find\ (?:that|the|this)\ page
        | \b(?:disable|turn\ off)\ (?:your|any)\ ad.?block
        | \b(?:verify|verifying|confirm|prove|know)\ (?:that\ )?you(?:\ are|['’]re)
            \ (?:not\ )?(?:a\ )?(?:human|robot)
        | ^checking\ (?:if\ the\ site|your\ browser) | \bsecurity\ of\ your\ connection
        | \bpage\ you(?:\ are|\ were|['’]re)?\ (?:looking\ for|requested)
        | \byou\ (?:do\ not|don['’]t)\ have\ permission\ to\ access
        | ^\W*(?:(?:error\ )?40[34]\W*)?(?:access\ denied|(?:page\ )?not\ found|forbidden)\W*$
    """,
}
_PATTERNS = {reason: re.compile(pattern, re.VERBOSE) for reason, pattern in _NOTICES.items()}
# Every notice holds one of these, and few headlines do.
_HINTS = (
    "cookie", "consent", "privacy", "partners", "subscri", "sign ", "log in", "login", "register",
    "reading", "access", "accept", "reject", "free ", "limit", "javascript", "browser", "human",
    "robot", "not found", "page you", "forbidden", "block", "member", "journalism", "available",
    "that page", "this page", "the page", "logged", "unlock",
)  # fmt: skip
_REPORTED = re.compile(
    r"""\b(?:said|says|told|tells|urges|warns|according to)\b|(?<!\w)["“‘'](?:\w+ ){2}"""
)
# The rest of a notice: sales talk, prices and the labels of buttons.
_FILLER = re.compile(r"\b(?:you|your|we|our|cookies)\b|[$£€]\d|^\S+(?: \S+){0,3}$")
_ADDRESS = re.compile(r"\s*https?://\S+\s*")
_LETTER = re.compile(r"[^\W\d_]")


def refusal(title: str, text: str) -> str | None:
    """Why this headline and body get no verdict, or None if they can have one."""
    if not (_has_words(title) or _has_words(text)):
        return EMPTY
    language = detect(f"{title}\n{text}")
    if language not in ("en", None):
        return f"The text is not in English (it looks like '{language}')."
    return notice(text.strip() or title)


def notice(text: str) -> str | None:
    """The reason, if the text is little but a consent notice, a paywall stub or an error page."""
    if len(text) > _LONGEST_NOTICE or not any(map(text.lower().__contains__, _HINTS)):
        return None
    sentences = [sentence.lower() for sentence in split_sentences(text)]
    notices: Counter[str] = Counter()
    story = filler = 0
    for sentence in sentences:
        if reason := _kind(sentence, alone=len(sentences) == 1):
            notices[reason] += len(sentence)
        elif _REPORTED.search(sentence) or not _FILLER.search(sentence):
            story += len(sentence)
        else:
            filler += len(sentence)
        if story >= STORY_CHARACTERS:
            return None
    size = notices.total()
    story += max(filler - _FILLER_PER_NOTICE * size, 0)
    if not size or story >= STORY_CHARACTERS or (story and size < _SHORTEST_NOTICE_BESIDE_STORY):
        return None
    return notices.most_common(1)[0][0]


def _has_words(text: str) -> bool:
    return _LETTER.search(text) is not None and not _ADDRESS.fullmatch(text)


def _kind(sentence: str, *, alone: bool) -> str | None:
    """A sentence on its own may be a headline about notices, so it must open as one."""
    if _REPORTED.search(sentence):
        return None
    for reason, pattern in _PATTERNS.items():
        if pattern.match(sentence.removeprefix("please ")) if alone else pattern.search(sentence):
            return reason
    return None
