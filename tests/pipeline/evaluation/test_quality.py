import pytest

from sentiglot.lexicons import Entry, Lexicon
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.evaluation.quality import quality_card


@pytest.mark.parametrize(("listed", "grade"), [(99, "weak"), (100, "fair")])
def test_only_a_long_word_list_lifts_the_grade_of_a_bible(listed, grade):
    entries = [
        Entry(f"w{n}", (-1) ** n * 0.6, sources=("wordlist" if n < listed else "bible",))
        for n in range(120)
    ]
    lexicon = Lexicon("aai", "combined", entries)
    about = {"sources": [{"kind": "bible"}, {"kind": "wordlist"}]}
    pairs = [(entry.term, entry.term) for entry in entries]
    card = quality_card(lexicon, about, pairs, Scorer(lexicon), Scorer(lexicon))
    assert (card["grade"], card["agreement"], card["polar_entries"]) == (grade, 1, 120)
