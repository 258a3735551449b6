import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsgauge.text.language import detect
from newsgauge.text.screening import BLOCKED, CONSENT, EMPTY, PAYWALL, refusal

ENGLISH = [
    "Messi scores",
    "Djokovic beats Tsitsipas",
    "BORUSSIA DORTMUND 2 BAYERN MUNICH 1",
    "La Liga: Real Madrid v Las Palmas",
    "Mbappé joins Real Madrid",
    "Zelenskyy visits Zaporizhzhia",
    "Die Hard star dies",
    "Türkiye quake kills 40",
    "los-angeles-fires-force-evacuations",
    "elon musk x twitter",
    "War",
]
FOREIGN = {
    "de": "Zwei Tote bei schwerem Unfall auf der Autobahn",
    "fi": "Hallitus päätti uusista rajoituksista",
    "es": "El gobierno aprueba la nueva ley de vivienda",
    "fr": "Trois morts dans un incendie à Paris",
    "ru": "В Москве открылась новая станция метро",
    "zh": "北京今天发布了新的交通管理规定",
}


@pytest.mark.parametrize("headline", ENGLISH)
@pytest.mark.parametrize("case", [str, str.lower, str.upper, str.title])
def test_a_short_english_headline_gets_a_verdict(headline, case):
    assert refusal(case(headline), "") is None


@pytest.mark.parametrize(("language", "headline"), FOREIGN.items())
def test_a_foreign_headline_gets_none(language, headline):
    assert detect(headline) == language
    assert "not in English" in refusal(headline, "")
    assert "not in English" in refusal("", headline.upper())


@pytest.mark.parametrize("text", ["", " \n", "123 !!!", "https://post.example/bridge", "🙂"])
def test_text_without_words_is_empty(text):
    assert refusal(text, text) == EMPTY


@pytest.mark.parametrize(
    ("reason", "text"),
    [
        (CONSENT, "We use cookies to improve your experience."),
        (
            CONSENT,
            "We value your privacy\nWe and our 812 partners store and access information on your "
            "device. Data may be used for personalised adverts and audience research. By clicking "
            "“Accept all” you agree to our use of cookies.\nAccept all\nReject all",
        ),
        (
            CONSENT,
            "Before you continue\nWe use cookies and data to deliver and maintain our services. "
            "If you choose to “Accept all”, we will also show personalised adverts. Select “More "
            "options” to see details. You can withdraw your consent at any time.",
        ),
        (
            PAYWALL,
            "You have reached your limit of free articles this month. Support quality journalism "
            "and become a subscriber today. Plans start at £2. Log in to keep reading.",
        ),
        (PAYWALL, "Subscribe to continue reading."),
        (
            PAYWALL,
            "The minister arrived late on Monday and...\nThis article is for subscribers only. "
            "Independent journalism costs money. Get unlimited access for just $1 a week. "
            "Already a subscriber? Sign in.",
        ),
        (CONSENT, "Your privacy matters to us. Please accept cookies to continue."),
        (PAYWALL, "You must be logged in to view this content."),
        (PAYWALL, "This is a subscriber-only story. Join today to unlock it."),
        (PAYWALL, "Thanks for reading! You have 0 free articles remaining. Subscribe for $1."),
        (BLOCKED, "You need to enable JavaScript to run this app."),
        (BLOCKED, "Sorry, this content is not available in your region."),
        (BLOCKED, "Please enable JavaScript and disable any ad blocker."),
        (BLOCKED, "Sorry, the page you are looking for has moved. Try our home page."),
    ],
)
def test_a_notice_is_not_the_story(reason, text):
    assert refusal("Minister resigns over leak", text) == reason


@pytest.mark.parametrize(
    "text",
    [
        "Why we use cookies, and how to stop them",
        "Register now to vote, officials urge",
        "We respect your privacy, Meta tells MPs",
        "Register of offenders expands as police get access",
        "Regulator fines shop over cookie consent banner",
        "Newspaper passes a million subscribers as paywall pays off",
        "Cancel any time? Regulator sues gym chain over subscription traps",
        "Banners that read “We use cookies to improve your experience” mislead people, a court "
        "ruled. Sites must offer a button to reject all cookies.",
        "“Subscribe now to continue reading,” the prompt said. Few readers did, and the paper "
        "closed its paywall in March.",
        "Cookies are small files that sites leave on your computer. Sites need your consent before "
        "they set them. You can change your settings to block cookies. We use data from a survey.",
        "The council approved a new bridge over the river on Monday after ten years of delay. "
        "Work starts in May and should take two years. The crossing will carry buses, bicycles "
        "and pedestrians, but no cars. Shops on both banks expect trade to rise sharply once it "
        "opens. Subscribe now for unlimited access.",
    ],
)
def test_a_story_about_notices_or_beside_one_is_a_story(text):
    assert refusal("", text) is None


@given(st.text(st.characters()), st.text(st.characters()))
def test_any_text_gets_a_reason_or_none(title, text):
    reason = refusal(title, text)
    assert reason is None or reason.endswith(".")
