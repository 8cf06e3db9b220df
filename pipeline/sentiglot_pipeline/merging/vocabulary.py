"""Which words of a language are put to the encoder."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from sentiglot.text.tokens import is_unspaced, scan, term_of, words
from sentiglot_pipeline.alignment.links import Links
from sentiglot_pipeline.classifiers.design import FEWEST_TEXTS
from sentiglot_pipeline.corpora.frequent import words_among

_MOST_ATTESTED = 5_000


def attested_words(links: Sequence[Links]) -> list[str]:
    """The commonest words of the parallel texts, in which the Bible counts for little."""
    counts: Counter[str] = Counter()
    for one in links:
        weight = 0.25 if one.sources[0].kind == "bible" else 1.0
        counts.update(dict(zip(one.terms, (one.support * weight).tolist(), strict=True)))
    return words_among(term for term, _ in counts.most_common())[:_MOST_ATTESTED]


def own_words(language: str, attested: Sequence[str], pieces: Callable[[], list[str]]) -> list[str]:
    """The encoder's own words, for a script without spaces that no other language of its has."""
    letters = set("".join(filter(is_unspaced, attested)))
    if len(letters) < 30:
        return []
    return words_among(term_of(piece, language) for piece in pieces() if letters >= set(piece))


def pool_words(pool: Iterable[str], language: str) -> list[str]:
    """The words that stand in several texts, outside links, handles and hashtags."""
    counts = Counter(
        word
        for text in dict.fromkeys(pool)
        for word in dict.fromkeys(
            words(" ".join([t.text for t in scan(text, language) if t.kind == "word"]), language)
        )
    )
    return words_among(word for word, count in counts.most_common() if count >= FEWEST_TEXTS)
