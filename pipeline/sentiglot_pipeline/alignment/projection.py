"""Polarity projection (alignment paper, 4): the most frequent translation of each seed."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from sentiglot.lexicons import Entry
from sentiglot_pipeline.alignment.links import Links
from sentiglot_pipeline.alignment.seeds import Seeds

# The paper had 20 million sentences. With thousands, a seed's commonest link may be an accident,
# so the default asks for this many links, and this share of the term's own for the seed's sign.
FEWEST = 0.5
PURITY = 0.4
_GLOSSES = 3


def project(links_list: Sequence[Links], seeds: Seeds, recipe: str = "default") -> list[Entry]:
    """The `projected` lexicon of one language. A term won by seeds of both signs is left out."""
    targets: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    linked: Counter[str] = Counter()
    signed: Counter[tuple[str, bool]] = Counter()
    sources: defaultdict[str, set[str]] = defaultdict(set)
    for corpus, links in enumerate(links_list):
        linked.update(dict(zip(links.terms, links.counts.sum(axis=1).tolist(), strict=True)))
        columns = np.flatnonzero([word in seeds for word in links.english])
        found = links.counts[:, columns].tocoo()
        for row, column, count in zip(
            found.row, columns[found.col], found.data.tolist(), strict=True
        ):
            term, word = links.terms[row], links.english[column]
            # The Bible's word for "happy" is not the newspaper's, and each is wanted.
            targets[word, 0 if recipe == "paper" else corpus][term] += count
            signed[term, seeds[word].score > 0] += count
            sources[term].update(source.kind for source in links.sources)

    won: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (word, _), counts in sorted(targets.items()):
        term, count = counts.most_common(1)[0]
        is_pure = signed[term, seeds[word].score > 0] >= PURITY * linked[term]
        if recipe == "paper" or (count >= FEWEST and is_pure):
            won[term][word] += count
    return [
        Entry(
            term,
            round(sum(seeds[word].score * n for word, n in words.items()) / words.total(), 2),
            "phrase" if " " in term else "word",
            confidence=round(min(signed[term, signs.pop()] / linked[term], 1.0), 2),
            support=max(round(words.total()), 1),
            strong=2 * sum(n for word, n in words.items() if seeds[word].strong) >= words.total(),
            glosses=tuple(word for word, _ in words.most_common(_GLOSSES)),
            sources=tuple(sorted(sources[term])),
        )
        for term, words in sorted(won.items())
        if len(signs := {seeds[word].score > 0 for word in words}) == 1
    ]
