import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.store.titles import plain_title

PIECES = st.sampled_from(["&", "amp;", "lt;", "#60;", "<", ">", "b", "/", " ", "\n", "e", "\u0301"])


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Fish &amp;amp;amp; chips", "Fish & chips"),
        ("It&amp;#8217;s &lt;em&gt;big&lt;/em&gt;", "It’s big"),
        ('<a href="x">Vote</a><br/>today<script>alert(1)</script>', "Vote today"),
        ("<![CDATA[Vote\n today]]>", "Vote today"),
        ("\x1b[31mRed\x1b[0m\0", "Red"),
        ("If a<b and c>d, <Untitled> wins", "If a<b and c>d, <Untitled> wins"),
        ("R&D&copy; AT&T; a&not=b", "R&D© AT&T; a&not=b"),
    ],
)
def test_titles_are_plain_text(written, plain):
    assert plain_title(written) == plain


@given(st.text() | st.lists(PIECES).map("".join))
def test_escaping_or_a_second_pass_changes_nothing(text):
    plain = plain_title(text)
    assert plain_title(plain) == plain
    assert plain_title(html.escape(html.escape(plain))) == plain
