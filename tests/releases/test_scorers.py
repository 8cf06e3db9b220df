from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.scorers import Scorers


def test_the_least_recently_used_scorer_makes_room(empty_store, small_lexicon):
    codes = ["deu", "fra", "ita"]
    catalogue = Catalogue(empty_store.publish([small_lexicon(code, a=1) for code in codes], {}))
    scorers = Scorers(empty_store, 5_000)
    for code in ("deu", "fra", "deu", "ita"):
        scorers.get(catalogue, code)
    assert [code for code in codes if scorers.peek(catalogue, code, "combined")] == ["deu", "ita"]


def test_a_scorer_is_compiled_again_only_if_it_or_its_lender_changed(empty_store, small_lexicon):
    scorers = Scorers(empty_store, 1_000_000)

    def german_after(*lexicons):
        return scorers.get(Catalogue(empty_store.publish(lexicons, {})), "deu")

    first = german_after(small_lexicon("deu", gut=1), small_lexicon("und", nice=0.5))
    assert german_after(small_lexicon("fra", bon=1)) is first
    assert german_after(small_lexicon("und", nice=-0.5)).method()("nice")["label"] == "negative"
