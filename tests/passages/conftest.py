import pytest

from sentiglot import Analyser
from sentiglot.formats.bundle import write_bundle
from sentiglot.lexicons import Model
from sentiglot.settings import Settings


@pytest.fixture(scope="module")
def analyser(tmp_path_factory, small_lexicon):
    concessions = {"although": "precedes", "notwithstanding": "follows"}
    grammar = {"negators": {"not": "precedes"}, "contrasts": ["but"], "concessions": concessions}
    rules = {"rules": Model(grammar)}
    scores = {"love": 0.8, "great": 0.7, "best": 0.7, "terrible": -0.8, "rude": -0.7, "cheap": 0.3}
    lexicons = [
        small_lexicon("eng", models=rules, **scores),
        small_lexicon("cmn", **{"好": 0.7, "差": -0.7}),
    ]
    write_bundle(folder := tmp_path_factory.mktemp("bundle"), lexicons, {})
    return Analyser(settings=Settings(bundle_dir=folder))
