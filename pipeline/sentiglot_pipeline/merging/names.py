"""English names of people, peoples, places and faiths. Other languages' follow from these."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from sentiglot_pipeline.alignment.expansion import synsets, wordnet_folder
from sentiglot_pipeline.merging.english_concepts import IDENTITIES, PEOPLE

_MOSTLY = 0.7


def english_names(
    terms: Sequence[str], capitalised: Mapping[str, float], listed: Collection[str]
) -> NDArray[np.bool_]:
    """A name has a capital in WordNet, or mostly has one in running text.

    Running text alone cannot make a name of a listed seed, such as "God" or "Holy".
    """
    spelt = {lemma for _, lemmas in synsets(wordnet_folder()) for lemma in lemmas}
    common = {lemma for lemma in spelt if lemma.islower()}
    proper = {lemma.lower() for lemma in spelt if lemma.istitle()} - common | IDENTITIES | PEOPLE

    def is_name(term: str) -> bool:
        stem = term.removesuffix("'s")
        plural = stem not in common and stem not in listed and stem.removesuffix("s") in proper
        usually = capitalised.get(stem, 0) >= _MOSTLY and stem not in listed
        return stem in proper or plural or (usually and not term.startswith("i'") and len(stem) > 1)

    return np.array([is_name(term) for term in terms])
