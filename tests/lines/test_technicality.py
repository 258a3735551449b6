from newsgauge.lines import technicality
from newsgauge.lines.base import Document
from newsgauge.text.article import Article


def measure(text):
    return technicality.measure(Document(Article(text=text)))


def test_specialist_writing_scores_far_above_everyday_writing():
    technical = measure(
        "The kinase phosphorylates a cytoplasmic receptor, and the ligand then triggers apoptosis."
    )
    everyday = measure("The team won the match on Saturday, and the fans sang all the way home.")
    assert technical.value > 0.3
    assert {"kinase", "ligand", "apoptosis"} <= {item["text"] for item in technical.evidence}
    assert (everyday.value, everyday.evidence) == (0, [])


def test_names_numbers_endings_and_british_spelling_are_not_jargon():
    text = "Oluwaseun Kowalczyk apologised to neighbours in Llandudno, happily paying 1,250,000."
    assert measure(text).value == 0
